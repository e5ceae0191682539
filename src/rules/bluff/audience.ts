import { checkDice } from "../dice/faces.ts";
import { refuse } from "../refusal.ts";
import { oneOf, whole } from "../guards.ts";
import { addends, totalOf, type Addend } from "../sum.ts";
import { crowdPenalty } from "./crowd.ts";
import { PACES, type Pace } from "./pace.ts";

/** The most people who can be addressed at one time without mass communication. */
export const UNAIDED_HEADCOUNT = 250;

/** Ruling: every audience has this minimum, or a crowd would be easier than one guard. */
const LEAST_SHARED = 2;

/** `split` halves the dice, as the article does. `whole` is our house rule: only the pace's cost comes off. */
export const OPENINGS = ["split", "whole"] as const;
export type OpeningRule = (typeof OPENINGS)[number];

export type SharePart = "halved" | "crowd" | "people" | "minimum";

export interface OpeningAudience {
  /** The skill roll's margin plus the modifiers. */
  readonly dice: number;
  readonly headcount: number;
  readonly massCommunication?: boolean;
  readonly pace?: Pace;
  readonly opening?: OpeningRule;
}

export interface Share {
  /** The pool's dice. */
  readonly shared: number;
  /** 1 if an odd die is left over: it is the second observer's own. */
  readonly extra: number;
  /** Points off the pool's total. */
  readonly points: number;
}

/** Divides a successful bluff's dice among its audience: docs/bluff.md#the-audience */
export function share(audience: OpeningAudience): Share {
  const result = split(audience);
  const { headcount, massCommunication = false } = audience;
  if (headcount > UNAIDED_HEADCOUNT && !massCommunication) {
    refuse("needsMassCommunication", { headcount, limit: UNAIDED_HEADCOUNT });
  }
  checkDice(result.shared);
  return result;
}

/** `share` without its limits, which the odds must not trip. */
export function split(audience: OpeningAudience): Share {
  const { dice, headcount, pace } = audience;
  const parts = shareParts(audience);
  const has = (id: SharePart): boolean => parts.some((part) => part.id === id);
  return {
    shared: dice + totalOf(parts),
    extra: has("halved") && !has("minimum") ? dice % 2 : 0,
    points: pace === "direct" && headcount > 1 ? 1 : 0,
  };
}

/** What the audience does to the dice. Added to `dice`, these parts give `shared`. */
export function shareParts(audience: OpeningAudience): Addend<SharePart>[] {
  const { dice, headcount, pace = "doubling", opening = "split" } = audience;
  whole("dice", dice);
  if (whole("headcount", headcount) < 1) refuse("noAudience");
  const splits = oneOf("opening", opening, OPENINGS) === "split";
  const halves = oneOf("pace", pace, PACES) !== "direct" && splits && headcount > 1;
  // Ruling: split first, then the penalty.
  const costs = addends<SharePart>(
    ["halved", halves ? -Math.ceil(Math.max(0, dice) / 2) : 0],
    ["crowd", halves || pace === "doubling" ? -crowdPenalty(headcount) : 0],
    ["people", !splits && pace === "perPerson" ? 1 - headcount : 0],
  );
  return [...costs, ...addends(["minimum", Math.max(0, LEAST_SHARED - dice - totalOf(costs))])];
}
