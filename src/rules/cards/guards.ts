import { refuse } from "../refusal.ts";

/** Far beyond any table's numbers, and small enough that sums stay exact. */
export const LARGEST = 10_000;

export function whole(field: string, value: unknown, min = -LARGEST, max = LARGEST): number {
  if (typeof value === "number" && Number.isInteger(value) && value >= min && value <= max) return value;
  return refuse("cardsWholeNumber", { field, value: String(value), min, max });
}

export function measure(field: string, value: unknown, min = 0, max = LARGEST): number {
  if (typeof value === "number" && value >= min && value <= max) return value;
  return refuse("cardsNumber", { field, value: String(value), min, max });
}

export function oneOf<T extends string | boolean>(field: string, value: unknown, options: readonly T[]): T {
  return (
    options.find((option) => option === value) ??
    refuse("cardsChoice", { field, value: String(value), options: options.join(", ") })
  );
}

export function flag(field: string, value: unknown): boolean {
  return oneOf(field, value, [true, false]);
}
