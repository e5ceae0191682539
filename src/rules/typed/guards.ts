import { refuse } from "../refusal.ts";

/** Far past any game, and small enough that sums and products of such numbers stay exact. */
const LARGEST = 1_000_000_000_000;

const QUOTED_LENGTH = 24;

export interface Range {
  readonly min?: number;
  readonly max?: number;
}

/** A short piece of any value, for a refusal to show. It runs none of the value's own code. */
export function quote(value: unknown): string {
  if (typeof value === "number" || typeof value === "boolean") return String(value);
  if (typeof value !== "string") return value === null ? "null" : typeof value;
  const piece = value.slice(0, QUOTED_LENGTH).replace(/\p{Cc}|\p{Bidi_Control}|\p{Cs}/gu, " ");
  return piece.trim() + (value.length > QUOTED_LENGTH ? "…" : "");
}

/** The argument called `name`, if it is a whole number within the range. */
export function whole(name: string, value: unknown, { min = -LARGEST, max = LARGEST }: Range = {}): number {
  if (typeof value !== "number" || !Number.isInteger(value)) {
    refuse("argumentNotWhole", { name, value: quote(value) });
  }
  if (value < min) refuse("argumentTooLow", { name, value, min });
  if (value > max) refuse("argumentTooHigh", { name, value, max });
  return value + 0; // Turns -0 into 0.
}

export function count(name: string, value: unknown): number {
  return whole(name, value, { min: 0 });
}

export function oneOf<const Id extends string>(name: string, value: unknown, ids: readonly Id[]): Id {
  return (
    ids.find((id) => id === value) ??
    refuse("argumentUnknown", { name, value: quote(value), choices: ids.join(", ") })
  );
}

/** A copy of the list, in which a hole is `undefined` and so cannot slip past a check. */
export function list<Entry>(name: string, value: readonly Entry[]): Entry[] {
  const given: unknown = value;
  if (!Array.isArray(given)) refuse("argumentNotList", { name, value: quote(value) });
  return Array.from(value);
}

export function record<Fields extends object>(name: string, value: Fields): Fields {
  const given: unknown = value;
  if (typeof given !== "object" || given === null) refuse("argumentNotRecord", { name, value: quote(value) });
  return value;
}
