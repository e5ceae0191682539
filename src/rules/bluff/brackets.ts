import { count, oneOf, whole } from "../guards.ts";
import { characteristicRoll } from "./skill.ts";

/** From least belief to most. */
export const BRACKETS = ["exposed", "doubtful", "accepting", "convinced", "certain"] as const;
export type Bracket = (typeof BRACKETS)[number];

/** A lower margin is `exposed`: docs/bluff.md#brackets */
export const LEAST_MARGIN = { doubtful: 0, accepting: 10, convinced: 20, certain: 30 } as const;

export interface Wits {
  readonly int: number;
  /** The Perception roll, where the sheet has one. */
  readonly perception?: number | null;
}

export interface Belief {
  readonly poolTotal: number;
  /** The sum of the observer's own dice; negative if they count against the bluff. */
  readonly own?: number;
  readonly threshold: number;
}

export interface Judgement {
  readonly total: number;
  readonly margin: number;
  readonly bracket: Bracket;
}

/** The lower of INT and the Perception roll. */
export function threshold({ int, perception }: Wits): number {
  return Math.min(whole("int", int), whole("perception", perception ?? characteristicRoll(int)));
}

/** The least pool total that puts an observer in this bracket or a better one. */
export function leastPoolTotal(bracket: keyof typeof LEAST_MARGIN, threshold: number, own: number): number {
  // A total of 0 exposes whatever the threshold. Ruling: so does a pool total of 0, whatever the own dice.
  return Math.max(1, Math.max(1, threshold + LEAST_MARGIN[bracket]) - own);
}

/** The bracket of an observer who is not already exposed. */
export function judge({ poolTotal, own = 0, threshold }: Belief): Judgement {
  whole("own", own);
  const total = count("poolTotal", poolTotal) === 0 ? 0 : Math.max(0, poolTotal + own);
  const margin = total - whole("threshold", threshold);
  // Each bracket spans ten points, and a total of 0 exposes whatever the threshold.
  const rank = total === 0 || margin < 0 ? 0 : 1 + Math.floor(margin / 10);
  return { total, margin, bracket: BRACKETS[rank] ?? "certain" };
}

/** The points that the pool can lose with the observer's bracket unchanged; 0 for the exposed. */
export function pointsLeft(belief: Belief): number {
  const { bracket } = judge(belief);
  const { poolTotal, own = 0, threshold } = belief;
  return bracket === "exposed" ? 0 : poolTotal - leastPoolTotal(bracket, threshold, own);
}

/** A listener's INT against being talked out of the bluff: +10 from `convinced` up. */
export function resistance({ int, bracket }: { readonly int: number; readonly bracket: Bracket }): number {
  const firm = ["convinced", "certain"].includes(oneOf("bracket", bracket, BRACKETS));
  return whole("int", int) + (firm ? 10 : 0);
}
