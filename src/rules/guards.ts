import { refuse } from "./refusal.ts";

/** Small enough that sums stay exact. */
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

/** Copies the list, so that `map` visits the holes of a sparse one. */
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

export interface FieldGuards {
  whole: (field: string, value: unknown, min?: number, max?: number) => number;
  measure: (field: string, value: unknown, min?: number, max?: number) => number;
  oneOf: <T extends string | boolean>(field: string, value: unknown, options: readonly T[]) => T;
  flag: (field: string, value: unknown) => boolean;
}

/** Guards for a rule set that has its own refusal reasons, which macros may test for. */
export function fieldGuards(
  largest: number,
  reasons: Readonly<{ whole: string; measure?: string; oneOf: string }>,
): FieldGuards {
  const number =
    (reason: string, least: number, fits: (value: number) => boolean): FieldGuards["whole"] =>
    (field, value, min = least, max = largest) =>
      typeof value === "number" && fits(value) && value >= min && value <= max
        ? value
        : refuse(reason, { field, value: String(value), min, max });
  const choice: FieldGuards["oneOf"] = (field, value, options) =>
    options.find((option) => option === value) ??
    refuse(reasons.oneOf, { field, value: String(value), options: options.join(", ") });
  return {
    whole: number(reasons.whole, -largest, Number.isInteger),
    measure: number(reasons.measure ?? reasons.whole, 0, Number.isFinite),
    oneOf: choice,
    flag: (field, value) => choice(field, value, [true, false]),
  };
}
