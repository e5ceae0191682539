import { counted, deferring, listed, t } from "../../foundry/i18n.ts";
import type { Details } from "../../rules/refusal.ts";

// Unicode keeps these three for a program's own use, so no name or claim holds them.
const [OPEN, NEXT, CLOSE] = ["\ufdd0", "\ufdd1", "\ufdd2"];
const INNERMOST = /\ufdd0([^\ufdd0\ufdd2]*)\ufdd2/g;

const RIGHT_TO_LEFT = /[\p{Script=Hebrew}\p{Script=Arabic}\p{Script=Syriac}\p{Script=Thaana}]/u;

/** A list has no key, and a count is called "#". A detail that the sentence does not show is not sent either. */
function phraseOf(key: string, details: Details): string {
  const sentence = key && game.i18n.localize(`BRAZEN.${key}${"#" in details ? ".other" : ""}`);
  const shown = Object.entries(details).filter(
    ([name]) => !key || name === "#" || sentence.includes(`{${name}}`),
  );
  return OPEN + [key, ...shown.flat()].join(NEXT) + CLOSE;
}

/** What `work` puts into words comes out as phrases: language keys with their details. */
export function asPhrases<T>(work: () => T): T {
  deferring.phrase = phraseOf;
  try {
    return work();
  } finally {
    deferring.phrase = undefined;
  }
}

function sentenceOf(phrase: string): string {
  const [key = "", ...parts] = phrase.split(NEXT);
  // Isolated, a Hebrew name cannot turn the words around it.
  const values = parts.map((part) => (RIGHT_TO_LEFT.test(part) ? `\u2068${part}\u2069` : part));
  const details: Record<string, string> = {};
  for (let at = 0; at < values.length; at += 2) details[values[at] ?? ""] = values[at + 1] ?? "";
  if (!key) return listed(Object.values(details));
  return "#" in details ? counted(key, Number(details["#"]), details) : t(key, details);
}

/** A text with its phrases in this user's language. */
export function inOwnWords(text: string): string {
  const worded = text.replace(INNERMOST, (_, phrase: string) => sentenceOf(phrase));
  return worded === text ? text : inOwnWords(worded);
}

/** Parses JSON, with every text in this user's language. */
export function parseInOwnWords(json: string): unknown {
  return JSON.parse(json, (_, value: unknown) => (typeof value === "string" ? inOwnWords(value) : value));
}
