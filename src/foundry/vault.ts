import { saltOf, type Key } from "../engine/keys.ts";
import type { Ledger } from "../engine/ledger.ts";
import { once } from "../engine/once.ts";
import { refuse } from "../rules/refusal.ts";
import { patiently, readKeyFiles } from "./key-files.ts";
import {
  KEYS,
  LOCK,
  READER_KEYS,
  SEALED,
  WORLD_KEY,
  hasPassphrase,
  keyCount,
  keyNamed,
  loadKeys,
  presentName,
  storedSecrets,
  unopened,
  worldKeys,
} from "./keyring.ts";
import { HEADS } from "./options.ts";
import { readOption, registerOption } from "./settings.ts";

let cipher: typeof import("./unsealing.ts") | undefined;
/** The key that this tab seals with. */
let present: Key | undefined;
let started = false;
let start: () => void;
const whenStarted = new Promise<void>((resolve) => (start = resolve));
let queue = Promise.resolve();
const listeners: (() => void)[] = [];

/** What this tab could do when the listeners last heard. Each telling has the whole world read again. */
let told = "";

function tellListeners(): void {
  const now = [!!cipher, present?.salt, keyCount(), readOption(SEALED), hasPassphrase()].join();
  const changed = now !== told;
  told = now;
  if (started && changed) for (const listener of listeners) listener();
}

const loadCipher = once(async (): Promise<void> => {
  cipher = await import("./unsealing.ts");
  tellListeners();
});

/** Makes this browser and the world's folder hold the same keys, and makes one where the world needs it. */
async function syncFiles(): Promise<void> {
  const name = readOption(WORLD_KEY);
  const needsKey = (): boolean => readOption(SEALED) && !hasPassphrase() && !keyNamed(name);
  if (name === "" && !needsKey()) return;
  const { secrets, hidden } = await readKeyFiles(keyNamed(presentName()) && patiently);
  const mending = (): Promise<typeof import("./key-making.ts")> => import("./key-making.ts");
  const isNew = (secret: string): boolean => !worldKeys().some((key) => key.secret === secret);
  if (secrets.some(isNew)) await (await mending()).takeKeys(secrets);
  const gone = !hidden || worldKeys().some(({ secret }) => !secrets.includes(secret));
  // Settings and notifications are there only from `ready` on.
  if (gone && !hasPassphrase())
    whenStarted.then(async () => (await mending()).putBack()).catch(console.error);
  if (needsKey()) await whenStarted.then(async () => (await mending()).makeKey(name));
}

async function takeUpKeys(): Promise<void> {
  loadKeys();
  const loading = storedSecrets().length > 0 ? loadCipher() : undefined;
  const count = keyCount();
  // A tab that has the key does not wait for the server, and looks again only if that had more.
  if (!keyNamed(presentName())) await syncFiles();
  else syncFiles().then(() => (keyCount() > count ? vault.refresh() : undefined), console.error);
  present = keyNamed(presentName());
  await loading;
}

/** Whether the record names a ledger on an actor. It can be read before the actors can. */
export const hasHeads = (): boolean => readOption(HEADS).length > "{}".length;

/** Seals the GMs' facts, unless the world has that switched off. */
export const vault = {
  /** In `init`. */
  register(): void {
    const onChange = (): void => void vault.refresh();
    registerOption(SEALED, { onChange });
    for (const option of [LOCK, WORLD_KEY]) registerOption(option, { listed: false, onChange });
    for (const option of [KEYS, READER_KEYS]) registerOption(option, { listed: false, scope: "client" });
    // Early, so that the first cards are drawn with the keys at hand. Users and documents are there from `setup` on.
    if (hasHeads() && readOption(KEYS).length > 0) loadCipher().catch(console.error);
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
    const sealing = readOption(SEALED) && keyNamed(presentName()) !== undefined;
    return cipher?.isAltered(ledger, cipher.parseHeads(readOption(HEADS)), sealing) ?? false;
  },
};
