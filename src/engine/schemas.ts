import * as v from "valibot";
import { LIMITS } from "../rules/limits.ts";
import { refuse } from "../rules/refusal.ts";
import { parseWhole } from "../rules/typed/numbers.ts";

/** As `foundry.utils.randomID()` makes them. With no dot in it, an id is safe as the key of a flag. */
export const Id = v.pipe(v.string(), v.regex(/^[A-Za-z0-9]{1,32}$/));

export const Uuid = v.pipe(v.string(), v.maxLength(200));

export const Whole = v.pipe(v.number(), v.safeInteger());

export function checkText(text: string): string {
  const max = LIMITS.text;
  // An emoji is two code units, and one character to whoever typed it.
  if (text.length > 2 * max || Array.from(text).length > max) refuse("textTooLong", { max });
  return text.trim();
}

/** What a user wrote. */
export const Text = v.pipe(v.string(), v.transform(checkText));

/** A field that takes a value as people type it, through one of the parsers in `rules/typed`. */
export function typed<T, Given = number | string>(parse: (value: unknown) => T): v.GenericSchema<Given, T> {
  return v.pipe(
    v.custom<Given>(() => true),
    v.transform<Given, T>(parse),
  );
}

/** A rating, or a modifier to a roll. */
export const parseModifier = (value: unknown): number => parseWhole(value, { min: -99, max: 99 });

/** A list of observers. The length is checked first, so that a huge list is refused at once. */
export function observerList<I, T>(item: v.GenericSchema<I, T>): v.GenericSchema<unknown, T[]> {
  const counted = typed<unknown, unknown>((list) =>
    Array.isArray(list) && list.length > LIMITS.observers
      ? refuse("tooManyObservers", { max: LIMITS.observers })
      : list,
  );
  return v.pipe(counted, v.array(item));
}

/** One member of a `v.variant("type", …)` of commands. */
export function command<const Type extends string, const Entries extends v.ObjectEntries>(
  type: Type,
  entries: Entries,
): v.ObjectSchema<Entries & { type: v.LiteralSchema<Type, undefined> }, undefined> {
  return v.object({ ...entries, type: v.literal(type) });
}

/** Parses what someone sent, and refuses it by the name of the first field that is wrong. */
export function parseOrRefuse<T>(schema: v.GenericSchema<unknown, T>, data: unknown): T {
  const result = v.safeParse(schema, data, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  if (v.getDotPath(issue) === "type") refuse("wrongKind");
  return refuse("malformed", {
    field: v.getDotPath(issue)?.slice(0, 80) ?? "request",
    expected: issue.expected ?? issue.type,
  });
}
