import { whole } from "../guards.ts";

/** From worst to best. */
export const DEGREES = ["botch", "failure", "success", "strong"] as const;
export type Degree = (typeof DEGREES)[number];

/** A d20 total must beat a difficulty by this much, since difficulties are on the scale of thresholds. */
const D20_OFFSET = 2;

/** The difficulty at which a 3d6 roll is made against the skill itself. */
const HERO_EVEN = 11;

export interface D20Attempt {
  /** Only `pf2e` differs from the rest. */
  readonly system?: string | undefined;
  /** The speaker's level, which counts in `pf2e` only. */
  readonly level?: number | null | undefined;
  readonly total: number;
  /** The d20 that was kept. A substituted roll has none. */
  readonly natural?: number | null | undefined;
}

export interface HeroAttempt {
  /** The number to roll under: 13 for 13-. */
  readonly skill: number;
  /** The sum of the 3d6. */
  readonly roll: number;
}

export type Attempt = D20Attempt | HeroAttempt;

export const succeeds = (degree: Degree): boolean => degree === "success" || degree === "strong";

const rankOf = (madeBy: number, span: number): number =>
  Number(madeBy > -span) + Number(madeBy >= 0) + Number(madeBy >= span);

function totalNeeded({ system, level }: Pick<D20Attempt, "system" | "level">, difficulty: number): number {
  return difficulty + D20_OFFSET + (system === "pf2e" ? whole("level", level ?? 0) : 0);
}

function rollAllowed(skill: number, difficulty: number): number {
  return whole("skill", skill) - Math.floor((difficulty - HERO_EVEN) / 2);
}

function d20Rank(attempt: D20Attempt, difficulty: number): number {
  const { system, total, natural } = attempt;
  const rank = rankOf(whole("total", total) - totalNeeded(attempt, difficulty), 10);
  return system === "pf2e" ? rank + Number(natural === 20) - Number(natural === 1) : rank;
}

function heroRank({ skill, roll }: HeroAttempt, difficulty: number): number {
  if (whole("roll", roll, { min: 3, max: 18 }) === 18) return 0;
  const rank = rankOf(rollAllowed(skill, difficulty) - roll, 4);
  return roll === 3 ? Math.max(rank, DEGREES.indexOf("success")) : rank;
}

/** The total that a d20 must reach, or the number to roll under on 3d6. */
export function neededFor(attempt: Attempt, difficulty: number): number {
  return "roll" in attempt ? rollAllowed(attempt.skill, difficulty) : totalNeeded(attempt, difficulty);
}

export function degreeOf(attempt: Attempt, difficulty: number): Degree {
  whole("difficulty", difficulty);
  const rank = "roll" in attempt ? heroRank(attempt, difficulty) : d20Rank(attempt, difficulty);
  return DEGREES[Math.max(0, rank)] ?? "strong";
}
