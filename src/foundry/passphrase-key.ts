import { bytesToHex, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { scryptAsync } from "@noble/hashes/scrypt.js";
import type { Key } from "../engine/keys.ts";
import { randomHex } from "./cipher.ts";

/** Players hold the sealed text and can guess at leisure, so each guess costs 128 MB and some time. */
const SCRYPT = { N: 2 ** 17, r: 8, p: 1, dkLen: 32 };

export async function deriveKey(passphrase: string, salt = randomHex(16)): Promise<Key> {
  // Two keyboards can spell one accent in two ways.
  const secret = await scryptAsync(
    utf8ToBytes(passphrase.normalize("NFKC").trim()),
    hexToBytes(salt),
    SCRYPT,
  );
  return { salt, secret: bytesToHex(secret) };
}
