import * as v from "valibot";

/** Both in hex. `salt` is the public name of the key: the salt of a passphrase, or a digest of a random key. */
const KeySchema = v.object({
  salt: v.string(),
  secret: v.string(),
  /** For a key that belongs in a file: the id of its world. */
  world: v.optional(v.string()),
});
export type Key = v.InferOutput<typeof KeySchema>;

export const KeysSchema = v.array(KeySchema);

/** The name of the key that a text was sealed with. Undefined for anything else. */
export function saltOf(sealed: string): string | undefined {
  return /^1\.([0-9a-f]{32})\./.exec(sealed)?.[1];
}

export const isClear = (stored: unknown): stored is string =>
  typeof stored === "string" && stored !== "" && saltOf(stored) === undefined;
