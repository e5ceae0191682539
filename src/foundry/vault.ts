import * as v from "valibot";
import { KeysSchema, saltOf, type Key } from "../engine/keys.ts";
import type { Ledger } from "../engine/ledger.ts";
import { once } from "../engine/once.ts";
import { jsonOption, textOption, toggle, type Option } from "../engine/option.ts";
import { refuse } from "../rules/refusal.ts";
import { flagOf } from "./documents.ts";
import { t } from "./i18n.ts";
import { patiently, readKeyFiles } from "./key-files.ts";
import { HEADS } from "./options.ts";
import { readOption, registerOption, writeOption } from "./settings.ts";

const SEALED = toggle("sealed", true);
/** The name of the key in the world's folder that seals today, unless there is a passphrase. */
export const WORLD_KEY = textOption("worldKey");
/** The world's earlier keys, sealed with its passphrase. It names that key, and proves the passphrase. */
export const LOCK = textOption("lock");
/** In this browser only. Each key goes by its name, so two worlds on one address do not mix theirs. */
const KEYS = jsonOption("keys", KeysSchema, []);
/** In this browser only, by user: the pair that a player reads sealed whispers with. */
export const READER_KEYS = jsonOption(
  "readerKeys",
  v.record(v.string(), v.object({ publicKey: v.string(), secretKey: v.string() })),
  {},
);

let cipher: typeof import("./unsealing.ts") | undefined;
let keys: Key[] = [];
/** The key that this tab seals with. */
let present: Key | undefined;
let started = false;
let start: () => void;
const whenStarted = new Promise<void>((resolve) => (start = resolve));
let queue = Promise.resolve();
const listeners: (() => void)[] = [];

/** By the name of its key: a text that this tab met and could not open. */
export const unopened = new Map<string, string>();

const presentName = (): string => saltOf(readOption(LOCK)) ?? readOption(WORLD_KEY);

export const keyNamed = (name: string | undefined): Key | undefined => keys.find(({ salt }) => salt === name);

/** The keys that belong in this world's folder. */
export const worldKeys = (): Key[] =>
  keys.filter(({ salt, world }) => world === game.world.id || salt === readOption(WORLD_KEY));

export async function keepKeys(found: readonly Key[]): Promise<void> {
  keys = [...new Map([...readOption(KEYS), ...found].map((key) => [key.salt, key])).values()];
  await writeOption(KEYS, JSON.stringify(keys));
}

/** The world settings that are sealed, where they hold anything. */
export function secretSettings(): Option<string>[] {
  return ["presets", "plans"]
    .filter((key) => game.settings.settings.has(`brazen.${key}`))
    .map(textOption)
    .filter((option) => !["", "[]", "{}"].includes(readOption(option)));
}

/** Everything of ours that may be sealed, by the name that a GM knows it by. */
export function storedSecrets(): { name: string; data: unknown }[] {
  const tokens = game.scenes.contents.flatMap((scene) => scene.tokens.contents);
  return [
    ...[...game.actors, ...game.journal].map((document) => ({ name: document.name, data: flagOf(document) })),
    ...tokens.map(({ name, _source }) => ({ name, data: flagOf(_source.delta ?? {}) })),
    ...secretSettings().map((option) => ({ name: t(`Sealing.${option.key}`), data: readOption(option) })),
  ].filter(({ data }) => data !== undefined);
}

function tellListeners(): void {
  if (started) for (const listener of listeners) listener();
}

const loadCipher = once(async (): Promise<void> => {
  cipher = await import("./unsealing.ts");
  tellListeners();
});

/** Makes this browser and the world's folder hold the same keys, and makes one where the world needs it. */
async function syncFiles(): Promise<void> {
  const name = readOption(WORLD_KEY);
  const needsKey = (): boolean => readOption(SEALED) && !vault.hasPassphrase() && !keyNamed(name);
  if (name === "" && !needsKey()) return;
  const { secrets, hidden } = await readKeyFiles(keyNamed(presentName()) && patiently);
  const mending = (): Promise<typeof import("./key-making.ts")> => import("./key-making.ts");
  const isNew = (secret: string): boolean => !worldKeys().some((key) => key.secret === secret);
  if (secrets.some(isNew)) await (await mending()).takeKeys(secrets);
  const gone = !hidden || worldKeys().some(({ secret }) => !secrets.includes(secret));
  // Settings and notifications are there only from `ready` on.
  if (gone && !vault.hasPassphrase())
    whenStarted.then(async () => (await mending()).putBack()).catch(console.error);
  if (needsKey()) await whenStarted.then(async () => (await mending()).makeKey(name));
}

async function takeUpKeys(): Promise<void> {
  keys = readOption(KEYS);
  const loading = storedSecrets().length > 0 ? loadCipher() : undefined;
  const count = keys.length;
  // A tab that has the key does not wait for the server, and looks again only if that had more.
  if (!keyNamed(presentName())) await syncFiles();
  else syncFiles().then(() => (keys.length > count ? vault.refresh() : undefined), console.error);
  present = keyNamed(presentName());
  await loading;
}

/** Seals the GMs' facts, unless the world has that switched off. */
export const vault = {
  /** In `init`. */
  register(): void {
    const onChange = (): void => void vault.refresh();
    registerOption(SEALED, { onChange });
    for (const option of [LOCK, WORLD_KEY]) registerOption(option, { listed: false, onChange });
    for (const option of [KEYS, READER_KEYS]) registerOption(option, { listed: false, scope: "client" });
    // Early, so that the first cards are drawn with the keys at hand.
    Hooks.once("setup", onChange);
    Hooks.once("ready", () => {
      started = true;
      start();
    });
    // The passphrase was entered in another tab of this browser.
    window.addEventListener("storage", ({ key }) => key?.endsWith(`brazen.${KEYS.key}`) && onChange());
  },

  /** A player's tab leaves the keys alone, even in a GM's browser. */
  refresh(): Promise<void> {
    queue = queue
      .then(() => (game.user.isGM ? takeUpKeys() : undefined))
      .then(tellListeners)
      .catch(console.error);
    return vault.found();
  },

  /** Calls back whenever this tab may be able to read more or less than before. */
  listen(listener: () => void): void {
    listeners.push(listener);
  },

  /** Resolves once this tab can read all that it has keys for. A world with no secret yet fetches no cipher. */
  async found(): Promise<void> {
    for (let last; last !== queue;) await (last = queue);
  },

  /** Resolves once this tab can also seal, if it has the key. */
  async ready(): Promise<void> {
    await vault.found();
    if (game.user.isGM) await loadCipher();
  },

  sealing: (): boolean => readOption(SEALED),

  /** The world seals its secrets, and this tab cannot. */
  locked: (): boolean => readOption(SEALED) && !present,

  /** The world has a key, whether or not it seals today, and this tab does not. */
  lacksKey: (): boolean => !present && (readOption(SEALED) || presentName() !== ""),

  hasPassphrase: (): boolean => readOption(LOCK) !== "",

  /** Undefined while the world does not seal. A tab that cannot seal refuses: it never falls back to clear text. */
  seal(text: string): string | undefined {
    if (!readOption(SEALED)) return undefined;
    return cipher && present ? cipher.seal(text, present) : refuse("locked");
  },

  /** Undefined without its key. */
  unseal(sealed: string): string | undefined {
    const name = saltOf(sealed);
    const key = keyNamed(name);
    if (!key && name !== undefined) unopened.set(name, unopened.get(name) ?? sealed);
    if (key && !cipher) loadCipher().catch(console.error);
    return key && cipher?.unseal(sealed, key);
  },

  isAltered(ledger: Ledger): boolean {
    return cipher?.isAltered(ledger, cipher.parseHeads(readOption(HEADS)), readOption(SEALED)) ?? false;
  },
};
