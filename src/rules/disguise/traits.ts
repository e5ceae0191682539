import { TRAIT_SIDES } from "../dice/faces.ts";
import { refuse } from "../refusal.ts";
import { oneOf, whole } from "./guards.ts";
import { DEFAULT_EDITION, EDITIONS } from "./ids.ts";

export { DEFAULT_EDITION, EDITIONS };
export type Edition = (typeof EDITIONS)[number];

export { TRAIT_SIDES };
export const WILD_SIDES = 6;
export const CONVICTION_SIDES = 6;
export const UNSKILLED = { sides: 4, modifier: -2 } as const;

export interface Trait {
  readonly sides: number;
  readonly modifier?: number;
  readonly wildCard?: boolean;
  readonly wildSides?: number;
}

/** A trait as it is rolled now. */
export interface RolledTrait extends Trait {
  /** Conviction adds an acing d6 to the total. */
  readonly conviction?: boolean;
}

/** Each die's rolls in order, aces included. An Extra has no `wild`. */
export interface TraitFaces {
  readonly trait: readonly number[];
  readonly wild?: readonly number[];
  readonly conviction?: readonly number[];
}

export interface TraitRoll {
  readonly total: number;
  readonly criticalFailure?: boolean;
}

export function checkEdition(edition: string = DEFAULT_EDITION): Edition {
  return oneOf("edition", edition, EDITIONS);
}

/** The trait with its defaults filled in. */
export function checkTrait(trait: Trait): Required<Trait> {
  const { sides, modifier = 0, wildCard = false, wildSides = WILD_SIDES } = trait;
  for (const die of sides === 1 ? [wildSides] : [sides, wildSides]) {
    if (!TRAIT_SIDES.includes(die)) refuse("traitDie", { sides: String(die) });
  }
  return { sides, modifier: whole("modifier", modifier), wildCard, wildSides };
}

/** A sheet can lower a skill to a d1, which never aces. */
export function canAce(sides: number): boolean {
  return sides > 1;
}

/** One die's rolls must be some aces and then one lower face. */
function acedSum(sides: number, faces: readonly number[]): number {
  const last = faces.at(-1) ?? 0;
  const closed =
    Number.isInteger(last) && last >= 1 && (canAce(sides) ? last < sides : last === 1 && faces.length === 1);
  if (!closed || faces.slice(0, -1).some((face) => face !== sides)) {
    refuse("traitFaces", { sides, faces: faces.join(", ") });
  }
  return (faces.length - 1) * sides + last;
}

/** The better die, plus Conviction's and the modifier. Where `wildCard` is not given, a wild die implies it. */
export function traitRoll(trait: Trait, faces: TraitFaces): Required<TraitRoll> {
  const { sides, modifier, wildSides } = checkTrait(trait);
  const hasWild = faces.wild !== undefined;
  if (hasWild !== (trait.wildCard ?? hasWild)) refuse("wildDie");
  const own = acedSum(sides, faces.trait);
  const best = faces.wild ? Math.max(own, acedSum(wildSides, faces.wild)) : own;
  const conviction = faces.conviction ? acedSum(CONVICTION_SIDES, faces.conviction) : 0;
  return { total: best + conviction + modifier, criticalFailure: hasWild && best === 1 };
}

/** Whether a critical failure has consequences. In Deluxe it is only shown. */
export function isBotched(roll: TraitRoll, edition?: Edition): boolean {
  whole("total", roll.total, -Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);
  return checkEdition(edition) === "adventure" && roll.criticalFailure === true;
}

/** What the deceiver's roll counts as. */
export function countedTotal(roll: TraitRoll, edition?: Edition): number {
  return isBotched(roll, edition) ? 0 : roll.total;
}

export type BennyBar = "bennyAfterCriticalFailure" | "bennyNoneLeft";

/** The reason that a Benny cannot be spent on this roll, or null when it can. */
export function bennyBar(roll: TraitRoll, bennies: number, edition?: Edition): BennyBar | null {
  if (isBotched(roll, edition)) return "bennyAfterCriticalFailure";
  return whole("bennies", bennies, 0) === 0 ? "bennyNoneLeft" : null;
}

export function requireBenny(roll: TraitRoll, bennies: number, edition?: Edition): void {
  const bar = bennyBar(roll, bennies, edition);
  if (bar) refuse(bar);
}

/** The better total stands. Ruling: a tie keeps the first roll, and so does a botched reroll. */
export function afterBenny<T extends TraitRoll>(first: T, reroll: T, edition?: Edition): T {
  if (isBotched(first, edition)) refuse("bennyAfterCriticalFailure");
  return !isBotched(reroll, edition) && reroll.total > first.total ? reroll : first;
}
