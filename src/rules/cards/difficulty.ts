import { whole } from "./guards.ts";

export const CATEGORIES = ["beginner", "intermediate", "professional", "expert"] as const;
export type Category = (typeof CATEGORIES)[number];

export const DIFFICULTIES = { beginner: 5, intermediate: 10, professional: 15, expert: 20 } as const;

const CATEGORY_STEP = 5;

/** Moves a difficulty by whole categories: also past the ends, but never below 0. */
export function shift(difficulty: number, categories: number): number {
  return Math.max(0, whole("difficulty", difficulty, 0) + CATEGORY_STEP * whole("categories", categories));
}

/** The highest category that a total reaches, if any. */
export function categoryReached(total: number): Category | null {
  whole("result", total);
  return CATEGORIES.findLast((category) => total >= DIFFICULTIES[category]) ?? null;
}
