import * as v from "valibot";
import { KeysSchema, saltOf, type Key } from "../engine/keys.ts";
import { jsonOption, toggle, typedOption } from "../engine/option.ts";
import { refuse } from "../rules/refusal.ts";
import { readOption, registerOption, writeOption } from "./settings.ts";

type Cipher = typeof import("./cipher.ts");

const SEALED = toggle("sealed", false);
/** The world's earlier keys, sealed with its present one. It names that key, and proves a passphrase. */
const LOCK = typedOption("lock", "", String);
/** In this browser only. Each key goes by its salt, so two worlds on one address do not mix theirs. */
const KEYS = jsonOption("keys", KeysSchema, []);
/** In this browser only, by user: the pair that a player reads sealed whispers with. */
export const READER_KEYS = jsonOption(
  "readerKeys",
  v.record(v.string(), v.object({ publicKey: v.string(), secretKey: v.string() })),
  {},
);

export const SHORTEST_PASSPHRASE = 12;
/** Each takes a second to try, and a player can store made-up ones. */
const MOST_TRIED = 8;

let cipher: Cipher | undefined;
let keys: Key[] = [];
let started = false;
let settled = Promise.resolve();
/** By salt: a text that this tab met and has no key for. */
const unopened = new Map<string, string>();
const listeners: (() => void)[] = [];

const keyFor = (sealed: string): Key | undefined => keys.find(({ salt }) => salt === saltOf(sealed));
const loadCipher = async (): Promise<Cipher> => (cipher ??= await import("./cipher.ts"));

/** Takes up the keys that this browser keeps. A player's tab leaves them alone, even in a GM's browser. */
function refresh(): void {
  settled = settled
    .then(async () => {
      const kept = game.user.isGM && (readOption(SEALED) || readOption(LOCK)) ? readOption(KEYS) : [];
      if (kept.length > 0) await loadCipher();
      keys = kept;
      if (started) for (const listener of listeners) listener();
    })
    .catch(console.error);
}

async function keep(found: readonly Key[]): Promise<void> {
  const others = readOption(KEYS).filter(({ salt }) => !found.some((key) => key.salt === salt));
  await writeOption(KEYS, JSON.stringify([...others, ...found]));
  refresh();
  await settled;
}

/** Seals the GMs' facts where the world asks for it. */
export const vault = {
  /** In `init`. */
  register(onChange: () => void): void {
    registerOption(SEALED, { onChange: refresh });
    registerOption(LOCK, { listed: false, onChange: refresh });
    for (const option of [KEYS, READER_KEYS]) registerOption(option, { listed: false, scope: "client" });
    vault.listen(onChange);
    // Early, so that the first cards are drawn with the keys at hand.
    Hooks.once("setup", refresh);
    Hooks.once("ready", () => (started = true));
    // The passphrase was entered in another tab of this browser.
    window.addEventListener("storage", ({ key }) => key?.endsWith(`brazen.${KEYS.key}`) && refresh());
  },

  /** Calls back whenever this tab may be able to read more or less than before. */
  listen(listener: () => void): void {
    listeners.push(listener);
  },

  /** Resolves once this tab has taken up the keys that its browser keeps, if any. */
  ready: (): Promise<void> => settled,

  sealing: (): boolean => readOption(SEALED),

  /** The world seals its secrets, and this tab cannot. */
  locked: (): boolean => readOption(SEALED) && !keyFor(readOption(LOCK)),

  /** The world has a passphrase, whether or not it seals today, and this tab does not. */
  lacksPassphrase: (): boolean => vault.locked() || (vault.hasPassphrase() && !keyFor(readOption(LOCK))),

  hasPassphrase: (): boolean => readOption(LOCK) !== "",

  /** Undefined while the world does not seal. A tab that cannot seal refuses: it never falls back to clear text. */
  seal(text: string): string | undefined {
    if (!readOption(SEALED)) return undefined;
    const key = keyFor(readOption(LOCK));
    return cipher && key ? cipher.seal(text, key) : refuse("locked");
  },

  /** Undefined without the passphrase. */
  unseal(sealed: string): string | undefined {
    const [key, salt] = [keyFor(sealed), saltOf(sealed)];
    if (!key && salt !== undefined && !unopened.has(salt)) unopened.set(salt, sealed);
    return key && cipher?.unseal(sealed, key);
  },

  /** Keeps the key for whatever this passphrase opens. Refuses one that opens nothing. */
  async unlock(passphrase: string): Promise<void> {
    const { deriveKey, unseal } = await loadCipher();
    const lock = readOption(LOCK);
    const shut = [...unopened.values()].filter((text) => !keyFor(text) && saltOf(text) !== saltOf(lock));
    const found: Key[] = [];
    for (const sealed of [lock, ...shut].slice(0, MOST_TRIED)) {
      const salt = saltOf(sealed);
      if (salt === undefined || found.some((key) => key.salt === salt)) continue;
      const key = await deriveKey(passphrase, salt);
      const text = unseal(sealed, key);
      if (text === undefined) continue;
      found.push(key, ...(sealed === lock ? v.parse(KeysSchema, JSON.parse(text)) : []));
    }
    if (found.length === 0) refuse("wrongPassphrase");
    await keep(found);
  },

  /** For all that is sealed from now on. It also opens whatever this tab can open today. */
  async setPassphrase(passphrase: string): Promise<void> {
    if (passphrase.trim().length < SHORTEST_PASSPHRASE) {
      refuse("shortPassphrase", { min: SHORTEST_PASSPHRASE });
    }
    const { deriveKey, seal } = await loadCipher();
    const key = await deriveKey(passphrase);
    const lock = readOption(LOCK);
    // Only this world's keys: the browser may hold those of another, whose GMs are other people.
    const present = keyFor(lock);
    const earlier = present ? [present, ...v.parse(KeysSchema, JSON.parse(vault.unseal(lock) ?? "[]"))] : [];
    await keep([key]);
    await writeOption(LOCK, seal(JSON.stringify(earlier), key));
    await settled;
  },
};
