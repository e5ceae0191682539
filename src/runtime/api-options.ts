import type * as v from "valibot";
import { isRecord } from "../engine/patch.ts";
import { parseOrRefuse } from "../engine/schemas.ts";
import { refuse } from "../rules/refusal.ts";

/** Words that a macro's author may expect to keep something from the players. */
const SECRECY = /hid(e|den)|private|whisper|secret|blind|gm_?only|roll_?mode|message_?mode|silent|veil/i;

/** How many letters must be added, removed, changed or swapped to turn one word into the other. */
function distance(a: string, b: string, most: number): number {
  if (a === b) return 0;
  if (most === 0) return 1;
  if (a[0] === b[0]) return distance(a.slice(1), b.slice(1), most);
  const swapped = a[0] === b[1] && a[1] === b[0] ? [[2, 2]] : [];
  const edits = [[1, 0], [0, 1], [1, 1], ...swapped];
  return 1 + Math.min(...edits.map(([i, j]) => distance(a.slice(i), b.slice(j), most - 1)));
}

function misspelt(option: string, known: readonly string[]): string | undefined {
  const plain = (word: string): string => word.toLowerCase().replace(/[-_ ]/g, "");
  const most = option.length > 7 ? 2 : 1;
  return known.find((name) => distance(plain(option), plain(name), most) <= most);
}

function checkNames(given: Record<string, unknown>, known: readonly string[]): void {
  for (const [option, value] of Object.entries(given)) {
    if (known.includes(option) || value === undefined) continue;
    const secret = SECRECY.test(option) ? known.find((name) => /^(secret|blind)$/.test(name)) : undefined;
    const meant = misspelt(option, known) ?? secret;
    if (meant !== undefined) refuse("unknownOption", { option, meant });
    refuse("noSuchOption", { option, known: known.join(", ") });
  }
}

/** An object schema that names the options of one call. */
export type OptionsSchema = v.GenericSchema<unknown, object> & { readonly entries: v.ObjectEntries };

/** Parses what a macro passed. A sheet gives null for what it lacks, so null is left out unless the option takes it. */
export function optionsOf<Schema extends OptionsSchema>(
  schema: Schema,
  given: unknown = {},
): v.InferOutput<Schema> {
  if (!isRecord(given)) refuse("malformed", { field: "options", expected: "Object" });
  checkNames(given, Object.keys(schema.entries));
  const kept = Object.entries(given).filter(
    ([name, value]) => value !== null || schema.entries[name]?.type === "nullish",
  );
  return parseOrRefuse(schema, Object.fromEntries(kept));
}
