import { addInto, d6Totals, sumBetween, zeros } from "../dice/distribution.ts";
import type { Distribution } from "../dice/distribution.ts";
import { checkDice, round } from "../dice/faces.ts";
import { keepHighest, keepLowest } from "../dice/keep.ts";
import { count, oneOf, whole } from "../guards.ts";
import { BRACKETS, leastPoolTotal, type Bracket } from "./brackets.ts";
import { middleTotals } from "./odds-middle.ts";
import { leastOwn, poolSizes, poolTotals, type UnrolledBluff, type UnrolledObserver } from "./pool-odds.ts";
import { METHODS, checkPool, deplete, type Method, type Pool } from "./pool.ts";

/** The exact chance of each bracket, from 0 to 1. */
export type Odds = Record<Bracket, number>;

export interface Opening extends UnrolledBluff, UnrolledObserver {}

export interface Outlook {
  readonly dice: number;
  readonly lose: number;
  readonly method: Method;
  readonly threshold: number;
}

export interface TableLoss {
  readonly pool: Pool;
  readonly lose: number;
  readonly method: Method;
}

export interface Observer {
  readonly threshold: number;
  /** The sum of the observer's own dice. */
  readonly own?: number;
}

const SPENT: Distribution = { least: 0, chances: [1] };

/** One observer's odds, given the chance of each pool total. */
export function bracketOdds(
  { least, chances, beyond = 0 }: Distribution,
  { threshold, own = 0 }: Observer,
): Odds {
  whole("threshold", threshold);
  whole("own", own);
  const doubtful = leastPoolTotal("doubtful", threshold, own) - least;
  const accepting = leastPoolTotal("accepting", threshold, own) - least;
  const convinced = leastPoolTotal("convinced", threshold, own) - least;
  const certain = leastPoolTotal("certain", threshold, own) - least;
  // Rounding can carry a sum just past 1.
  return {
    exposed: Math.min(1, sumBetween(chances, 0, doubtful)),
    doubtful: Math.min(1, sumBetween(chances, doubtful, accepting)),
    accepting: Math.min(1, sumBetween(chances, accepting, convinced)),
    convinced: Math.min(1, sumBetween(chances, convinced, certain)),
    certain: Math.min(1, sumBetween(chances, certain, Infinity) + beyond),
  };
}

/** The odds for a pool that is not yet rolled, and then loses some dice. */
export function outlookOdds({ dice, lose, method, threshold }: Outlook): Odds {
  oneOf("method", method, METHODS);
  const ceiling = leastPoolTotal("certain", whole("threshold", threshold), 0);
  const spent = count("lose", lose) >= checkDice(dice);
  return bracketOdds(spent ? SPENT : outlookTotals(dice, lose, method, ceiling), { threshold });
}

/** Every total from `ceiling` up is `certain`, so those need not be told apart. */
function outlookTotals(dice: number, lose: number, method: Method, ceiling: number): Distribution {
  const keep = dice - lose;
  switch (method) {
    case "lowest":
      return keepHighest(dice, keep, ceiling);
    case "highest":
      return keepLowest(dice, keep);
    case "middle":
      return middleTotals(dice, lose);
    case "proportionate": {
      const chances = zeros(6 * keep + 1);
      d6Totals(dice).chances.forEach((chance, index) => {
        addInto(chances, round(((dice + index) * keep) / dice), [chance]);
      });
      return { least: 0, chances };
    }
    case "rolled":
      // Taking a d6 away is the same as adding a d6 and taking 7.
      return { least: dice - 6 * lose, chances: d6Totals(dice + lose).chances };
  }
}

/** The chance of each total after a rolled pool loses dice. Pass it to `bracketOdds`. */
export function tableTotals({ pool, lose, method }: TableLoss): Distribution {
  const { held, total } = checkPool(pool);
  if (count("lose", lose) < held && method === "rolled") {
    return { least: total - 6 * lose, chances: d6Totals(lose).chances };
  }
  return { least: deplete(pool, { method, dice: lose }).total, chances: [1] };
}

/** The odds before the skill roll, for an observer who does not get the extra die. */
export function openingOdds(opening: Opening): Odds & { failed: number } {
  const { threshold, ownDice = 0 } = opening;
  const own = leastOwn(opening);
  const { failed, sizes, points } = poolSizes(opening);
  const totals = poolTotals(sizes, points, leastPoolTotal("certain", threshold, own));
  const odds = { failed, exposed: 0, doubtful: 0, accepting: 0, convinced: 0, certain: 0 };
  d6Totals(Math.abs(ownDice)).chances.forEach((chance, index) => {
    const given = bracketOdds(totals, { threshold, own: own + index });
    for (const bracket of BRACKETS) odds[bracket] += chance * given[bracket];
  });
  return odds;
}
