import { isClear } from "../engine/keys.ts";
import { isRecord } from "../engine/patch.ts";
import { flagOf } from "../foundry/documents.ts";
import { notify, runInBackground, t } from "../foundry/i18n.ts";
import { role } from "../foundry/role.ts";
import { readOption } from "../foundry/settings.ts";
import { READER_KEYS, hasPassphrase, storedSecrets } from "../foundry/keyring.ts";
import { vault } from "../foundry/vault.ts";
import { registerMenu } from "./menu.ts";

const prompts = (): Promise<typeof import("./passphrase.ts")> => import("./passphrase.ts");
const whispers = (): Promise<typeof import("../foundry/whispers.ts")> => import("../foundry/whispers.ts");

let wasLocked = false;
/** The lease under which this tab has done a referee's work for sealing. */
let doneFor: string | undefined;

/** Once each time that this tab is locked out. */
function sayIfLocked(): void {
  const locked = vault.locked();
  if (hasPassphrase())
    registerMenu("enterPassphrase", "fa-unlock", async () => (await prompts()).askToEnter());
  if (locked && !wasLocked) {
    if (hasPassphrase()) notify("warning", t("Sealing.lockedOut"));
    runInBackground(prompts().then(({ askToEnter }) => askToEnter()));
  }
  if (!locked && wasLocked) runInBackground(prompts().then(({ dismiss }) => dismiss()));
  wasLocked = locked;
}

function readdressWhispers(): void {
  if (role.holder() === "this" && game.messages.some((message) => flagOf(message, "whisper") !== undefined))
    runInBackground(whispers().then(({ sealForNewReaders }) => sealForNewReaders()));
}

/** A quick look at a setting or a document's flags, so that most starts fetch no code for sealing in place. */
function mayBeClear(data: unknown): boolean {
  const valuesOf = (record: unknown): unknown[] => Object.values(isRecord(record) ? record : {});
  // A setting is a list, or a record of texts.
  if (!isRecord(data)) return /^\[|":"[[{]/.test(String(data));
  const texts = [data.dossier, data.knows, ...valuesOf(data.memories)];
  return texts.some(isClear) || valuesOf(data.typed).some((value) => value !== null);
}

/** Once for each referee of a world that seals. */
function catchUp(): void {
  const lease = role.holder() === "this" && vault.sealing() && !vault.locked() ? role.lease() : undefined;
  if (lease !== undefined && lease !== doneFor) {
    if (storedSecrets().some(({ data }) => mayBeClear(data)))
      runInBackground(import("../foundry/seal-in-place.ts").then(({ sealWorld }) => sealWorld()));
    readdressWhispers();
  }
  doneFor = lease;
}

function publishReaderKey(): void {
  const [own, published] = [readOption(READER_KEYS)[game.user.id], flagOf(game.user, "readers")];
  if (vault.sealing() && !(own && Array.isArray(published) && published.includes(own.publicKey)))
    runInBackground(whispers().then((loaded) => loaded.publishReaderKey()));
}

async function onSealingChange(): Promise<void> {
  await vault.found();
  if (game.user.isGM) sayIfLocked();
  else publishReaderKey();
  catchUp();
}

/** In `init`. */
export function registerSealing(): void {
  registerMenu("setPassphrase", "fa-key", async () => (await prompts()).askToSet());
  vault.listen(() => runInBackground(onSealingChange()));
  role.listen(catchUp);
  Hooks.once("ready", () => runInBackground(onSealingChange()));
  // An actor may come from a world that did not seal.
  Hooks.on("createActor", (actor) => {
    if (!mayBeClear(flagOf(actor) ?? {})) return;
    doneFor = undefined;
    catchUp();
  });
  Hooks.on("updateUser", (_user, changes) => {
    if (flagOf(changes, "readers") !== undefined) readdressWhispers();
  });
  Hooks.on("renderChatMessageHTML", (message, html) => {
    const content = flagOf(message, "whisper") === undefined ? null : html.querySelector(".message-content");
    if (content && message.visible)
      runInBackground(whispers().then(({ drawWhisper }) => drawWhisper(message, content)));
  });
}
