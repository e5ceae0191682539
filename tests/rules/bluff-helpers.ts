import { Refusal } from "../../src/rules/refusal.ts";

export const SEEDED = { seed: 6, numRuns: 300 };

/** The reason that `act` is refused with. Any other error is rethrown. */
export function reasonOf(act) {
  try {
    act();
  } catch (error) {
    if (error instanceof Refusal) return error.reason;
    throw error;
  }
  return "not refused";
}

/** Every roll of some d6. */
export function everyRoll(dice) {
  if (dice === 0) return [[]];
  return everyRoll(dice - 1).flatMap((faces) => [1, 2, 3, 4, 5, 6].map((face) => [...faces, face]));
}
