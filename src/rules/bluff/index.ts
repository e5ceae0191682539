export { OPENINGS, UNAIDED_HEADCOUNT, share, shareParts } from "./audience.ts";
export type { OpeningAudience, OpeningRule, Share, SharePart } from "./audience.ts";
export { BRACKETS, LEAST_MARGIN, judge, pointsLeft, resistance, threshold } from "./brackets.ts";
export type { Bracket, Judgement, Belief, Wits } from "./brackets.ts";
export * from "./crew.ts";
export * from "./crowd.ts";
export * from "./margins.ts";
export * from "./modifiers.ts";
export * from "./moves.ts";
export * from "./odds.ts";
export * from "./odds-audience.ts";
export * from "./pace.ts";
export {
  METHODS,
  changeFace,
  deplete,
  dismiss,
  leavingIndexes,
  losePoints,
  poolOf,
  reinforce,
} from "./pool.ts";
export type { UnrolledBluff, UnrolledObserver } from "./pool-odds.ts";
export type { Loss, Method, Pool } from "./pool.ts";
export * from "./skill.ts";
export * from "./styles.ts";
export * from "./time.ts";
