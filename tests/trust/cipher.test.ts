import fc from "fast-check";
import { expect, test } from "vitest";
import { deriveKey, seal, unseal } from "../../src/foundry/cipher.ts";

const key = await deriveKey("café au lait, no sugar");

test("any text comes back from its seal", () => {
  const texts = fc.string({ unit: "grapheme", maxLength: 2000, size: "max" });
  const property = fc.property(texts, (text) => unseal(seal(`{${text}`, key), key) === `{${text}`);
  fc.assert(property, { seed: 1, numRuns: 50 });
});

test("sealed texts come in coarse sizes, and no two look alike", () => {
  const size = (bytes: number) => seal("x".repeat(bytes), key).length;
  expect(size(0)).toBe(size(1023));
  expect(size(1024)).toBeGreaterThan(size(1023));
  expect(size(1024)).toBe(size(4095));
  expect(seal("6 and 5", key)).not.toBe(seal("6 and 5", key));
});

test("a passphrase opens its text however an accent is typed, and no other passphrase does", async () => {
  const sealed = seal("6 and 5", key);
  expect(unseal(sealed, await deriveKey("cafe\u0301 au lait, no sugar", key.salt))).toBe("6 and 5");
  expect(unseal(sealed, await deriveKey("cafe au lait, no sugar", key.salt))).toBeUndefined();
});

test("a sealed text that was changed or cut opens to nothing", () => {
  const sealed = seal("6 and 5", key);
  const changed = sealed.slice(0, 200) + (sealed[200] === "A" ? "B" : "A") + sealed.slice(201);
  for (const text of [changed, sealed.slice(0, -8), "", "1.x.y"]) expect(unseal(text, key)).toBeUndefined();
});
