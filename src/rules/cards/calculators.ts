import { DIFFICULTIES, shift } from "./difficulty.ts";
import { measure, oneOf } from "./guards.ts";

/** Ruling: a fraction of difficulty is rounded up. */
export function jumpDifficulty({ length = 0, height = 0, standing = false }): number {
  const running = measure("length", length) + 2 * measure("height", height);
  // toFixed stops floating-point error from rounding a whole number up.
  return Math.ceil(Number((standing ? 2 * running : running).toFixed(6)));
}

export function balanceDifficulty(base: number, { badFooting = false, landing = false }): number {
  return shift(base, Number(badFooting) + Number(landing));
}

export function huntDifficulty(base: number, { unarmed = false, chosenPrey = false }): number {
  return shift(base, (unarmed ? 2 : 0) + Number(chosenPrey));
}

export function climbDifficulty(base: number, { rope = false }): number {
  return shift(base, rope ? -1 : 0);
}

const PATHFINDING = { direction: DIFFICULTIES.intermediate, roughGround: DIFFICULTIES.professional };

/** Ruling: darkness and a winding route are a category each. */
export function pathfindingDifficulty(
  task: keyof typeof PATHFINDING,
  { darkness = false, winding = false },
): number {
  return shift(
    PATHFINDING[oneOf("task", task, ["direction", "roughGround"])],
    Number(darkness) + Number(winding),
  );
}

/** The chapter gives climbing two intervals, so both are offered. */
export const ACTIVITIES = [
  "walk",
  "fastWalk",
  "run",
  "climb",
  "climbWithoutRest",
  "swim",
  "underwater",
] as const;
export type Activity = (typeof ACTIVITIES)[number];

export interface Endurance {
  readonly difficulty: number;
  /** Seconds between tests. */
  readonly interval: number;
}

const MINUTE = 60;
const HOUR = 60 * MINUTE;

const ENDURANCE: Readonly<Record<Activity, Endurance>> = {
  walk: { difficulty: 5, interval: 24 * HOUR },
  fastWalk: { difficulty: 10, interval: 12 * HOUR },
  run: { difficulty: 15, interval: HOUR },
  climb: { difficulty: 15, interval: 30 * MINUTE },
  climbWithoutRest: { difficulty: 15, interval: MINUTE },
  swim: { difficulty: 15, interval: 30 * MINUTE },
  underwater: { difficulty: 20, interval: MINUTE },
};

export function endurance(activity: string): Endurance {
  return ENDURANCE[oneOf("activity", activity, ACTIVITIES)];
}

/** The highest difficulty that the skill can meet, or null. Only Lore and Research have one. */
export function skillCap(skill: string, specialized = false): number | null {
  return (skill === "lore" || skill === "research") && !specialized ? DIFFICULTIES.intermediate : null;
}
