import { flagOf } from "../foundry/documents.ts";
import { notify, runInBackground, t } from "../foundry/i18n.ts";
import { vault } from "../foundry/vault.ts";
import { registerMenu } from "./menu.ts";

const prompts = (): Promise<typeof import("./passphrase.ts")> => import("./passphrase.ts");
const whispers = (): Promise<typeof import("../foundry/whispers.ts")> => import("../foundry/whispers.ts");

let wasLocked = false;

/** Once each time that this tab is locked out. */
function sayIfLocked(): void {
  const locked = vault.locked();
  if (locked && !wasLocked) {
    if (vault.hasPassphrase()) notify("warning", t("Sealing.lockedOut"));
    runInBackground(prompts().then(({ askToEnter }) => askToEnter()));
  }
  if (!locked && wasLocked) runInBackground(prompts().then(({ dismiss }) => dismiss()));
  wasLocked = locked;
}

function onSealingChange(): void {
  if (game.user.isGM) sayIfLocked();
  else if (vault.sealing()) runInBackground(whispers().then(({ publishReaderKey }) => publishReaderKey()));
}

/** In `init`. */
export function registerSealing(): void {
  registerMenu("enterPassphrase", "fa-unlock", async () => (await prompts()).askToEnter());
  registerMenu("setPassphrase", "fa-key", async () => (await prompts()).askToSet());
  vault.listen(onSealingChange);
  Hooks.once("ready", () => runInBackground(vault.ready().then(onSealingChange)));
  Hooks.on("renderChatMessageHTML", (message, html) => {
    const content = flagOf(message, "whisper") === undefined ? null : html.querySelector(".message-content");
    if (content && message.visible)
      runInBackground(whispers().then(({ drawWhisper }) => drawWhisper(message, content)));
  });
}
