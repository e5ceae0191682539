import { xchacha20poly1305 } from "@noble/ciphers/chacha.js";
import { bytesToHex, concatBytes, hexToBytes, randomBytes } from "@noble/ciphers/utils.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { saltOf, type Key } from "../engine/keys.ts";

const NONCE_BYTES = 24;
const KB = 1024;
const END_OF_TEXT = 0x80;

export const randomHex = (bytes: number): string => bytesToHex(randomBytes(bytes));

/** A random key is named by its digest, so a file that was damaged or planted cannot pass for it. */
export function keyFrom(secret: string): Key {
  return { salt: bytesToHex(sha256(hexToBytes(secret)).subarray(0, 16)), secret };
}

/** To 1 or 4 KB, or a multiple of 16, so that a step's size says next to nothing about it. */
function padded(bytes: Uint8Array): Uint8Array {
  const unit = [KB, 4 * KB].find((size) => bytes.length < size) ?? 16 * KB;
  const block = new Uint8Array(unit * Math.ceil((bytes.length + 1) / unit));
  block.set(bytes);
  block[bytes.length] = END_OF_TEXT;
  return block;
}

function toBase64(bytes: Uint8Array): string {
  let text = "";
  for (let at = 0; at < bytes.length; at += KB) text += String.fromCharCode(...bytes.subarray(at, at + KB));
  return btoa(text);
}

function fromBase64(base64: string): Uint8Array {
  const text = atob(base64);
  return new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
}

/** The text names its key. */
export function seal(text: string, { salt, secret }: Key): string {
  const nonce = randomBytes(NONCE_BYTES);
  const box = xchacha20poly1305(hexToBytes(secret), nonce).encrypt(padded(new TextEncoder().encode(text)));
  return `1.${salt}.${toBase64(concatBytes(nonce, box))}`;
}

/** Undefined for the wrong key, and for text that was changed. */
export function unseal(sealed: string, { salt, secret }: Key): string | undefined {
  if (saltOf(sealed) !== salt) return undefined;
  try {
    const box = fromBase64(sealed.slice(sealed.lastIndexOf(".") + 1));
    const cipher = xchacha20poly1305(hexToBytes(secret), box.subarray(0, NONCE_BYTES));
    const block = cipher.decrypt(box.subarray(NONCE_BYTES));
    return new TextDecoder().decode(block.subarray(0, block.lastIndexOf(END_OF_TEXT)));
  } catch {
    return undefined;
  }
}
