import { quote } from "../guards.ts";
import { LIMITS } from "../limits.ts";
import { refuse } from "../refusal.ts";

const DIGIT = /\p{Nd}/u;

/** Unicode lays out every script's digits in runs of ten, from zero up. */
function asciiDigit(digit: string): string {
  const code = digit.codePointAt(0) ?? 0;
  let first = code;
  while (DIGIT.test(String.fromCodePoint(first - 1))) first--;
  return String((code - first) % 10);
}

/** Words are matched without their accents, which people often leave out. */
const unaccented = (letter: string): string => letter.normalize("NFD").charAt(0);

/**
 * Lower case, with ASCII digits and signs, no accents and single spaces. NFKC would not do: it reads "1²" as 12.
 * The Japanese long vowel mark is what the minus key types, so it becomes "-" inside words too.
 */
function plainText(text: string): string {
  return text
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    .replace(/[！-～]/g, (wide) => wide.normalize("NFKC"))
    .replace(/\p{Nd}/gu, asciiDigit)
    .replace(/[\p{Dash}ーｰ˗➖]/gu, "-")
    .replace(/[﹢➕]/g, "+")
    .replace(/[‘’ʼ`´′٬]/g, "'")
    .replace(/[“”″]/g, '"')
    .replace(/[٫。]/g, ".")
    .replace(/[،、]/g, ",")
    .replace(/\s+/g, " ")
    .trim()
    .toLowerCase()
    .replace(/[à-ÿ]/g, unaccented)
    .replace(/(?<=[a-z])\p{Mn}/gu, "")
    .replaceAll("ß", "ss");
}

/** A field's value as plain text. No value is an empty field; anything but text or a number is refused. */
export function textOf(value: unknown, reason: string): string {
  if (value === undefined || value === null) return "";
  if (typeof value === "number") return String(value);
  if (typeof value !== "string") return refuseValue(value, reason);
  if (value.length > LIMITS.text) refuse("typedTooLong", { text: quote(value), limit: LIMITS.text });
  return plainText(value);
}

export function refuseValue(value: unknown, reason: string): never {
  refuse(reason, { text: quote(value ?? "") });
}

/** The named groups of `pattern` in a field's value. */
export function match(value: unknown, pattern: RegExp, reason: string): Partial<Record<string, string>> {
  return pattern.exec(textOf(value, reason))?.groups ?? refuseValue(value, reason);
}

/** Never -0. */
export function signed(sign: string | undefined, digits: string | undefined): number {
  return sign === "-" ? 0 - Number(digits) : Number(digits);
}

export function within(value: unknown, number: number, min: number, max: number): number {
  return number >= min && number <= max
    ? number
    : refuse("typedOutOfRange", { text: quote(value), min, max });
}
