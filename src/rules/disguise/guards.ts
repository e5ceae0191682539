import { refuse } from "../refusal.ts";

/** Far beyond any sheet, and small enough that sums stay exact. */
const LARGEST = 1000;

export function whole(field: string, value: number, min = -LARGEST, max = LARGEST): number {
  if (Number.isInteger(value) && value >= min && value <= max) return value;
  return refuse("disguiseNumber", { field, value: String(value), min, max });
}

export function oneOf<T extends string>(field: string, value: string, options: readonly T[]): T {
  return (
    options.find((option) => option === value) ??
    refuse("disguiseChoice", { field, value, options: options.join(", ") })
  );
}
