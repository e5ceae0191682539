import * as v from "valibot";
import { KeysSchema, saltOf, type Key } from "../engine/keys.ts";
import { refuse } from "../rules/refusal.ts";
import { seal, unseal } from "./cipher.ts";
import { deriveKey } from "./passphrase-key.ts";
import { readOption, writeOption } from "./settings.ts";
import { LOCK, keepKeys, keyNamed, unopened, worldKeys } from "./keyring.ts";
import { vault } from "./vault.ts";

export const SHORTEST_PASSPHRASE = 12;
/** Each takes a second to try, and a player can store made-up ones. */
const MOST_TRIED = 8;

const keysIn = (text = "[]"): Key[] => v.parse(KeysSchema, JSON.parse(text));

/** Keeps the key for whatever this passphrase opens. Refuses one that opens nothing. */
export async function unlock(passphrase: string): Promise<void> {
  const lock = readOption(LOCK);
  const shut = [...unopened].filter(([salt]) => !keyNamed(salt) && salt !== saltOf(lock));
  const found: Key[] = [];
  for (const sealed of [lock, ...shut.map(([, text]) => text)].slice(0, MOST_TRIED)) {
    const salt = saltOf(sealed);
    if (salt === undefined || found.some((key) => key.salt === salt)) continue;
    const key = await deriveKey(passphrase, salt);
    const text = unseal(sealed, key);
    if (text !== undefined) found.push(key, ...(sealed === lock ? keysIn(text) : []));
  }
  if (found.length === 0) refuse("wrongPassphrase");
  await keepKeys(found);
  await vault.refresh();
}

/** For all that is sealed from now on. It also opens whatever this tab can open today. */
export async function setPassphrase(passphrase: string): Promise<void> {
  if (passphrase.trim().length < SHORTEST_PASSPHRASE) refuse("shortPassphrase", { min: SHORTEST_PASSPHRASE });
  const key = await deriveKey(passphrase);
  const lock = readOption(LOCK);
  // Only this world's keys: the browser may hold those of another, whose GMs are other people.
  const present = keyNamed(saltOf(lock));
  const earlier = [...worldKeys(), ...(present ? [present, ...keysIn(unseal(lock, present))] : [])];
  await keepKeys([key]);
  await writeOption(
    LOCK,
    seal(JSON.stringify([...new Map(earlier.map((each) => [each.salt, each])).values()]), key),
  );
  await vault.refresh();
}
