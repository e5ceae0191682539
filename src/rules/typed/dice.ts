import { TRAIT_SIDES } from "../dice/faces.ts";
import { LIMITS } from "../limits.ts";
import { match, refuseValue, signed, textOf, within } from "./text.ts";

export interface Die {
  readonly sides: number;
  readonly modifier: number;
}

const ROLL =
  /^(?:(?:<=|≤|≦) ?)?(?<roll>\d+) ?(?:-|\/ ?-|or (?:less|under|lower|below)|oder weniger|ou moins|ou? menos|以下)?$/;

// German tables write W for D, and Polish ones K.
const DICE =
  /^(?<sign>[+-])? ?(?:(?<dice>\d+) ?(?:[dwk] ?6|d6s|[dw]|die|dice|w(?:u|ue)rfel|des?|dados?|個|ダイス)?|[dwk] ?6)$/;
const DIE = /^(?:(?:1 ?)?[dwk] ?)?(?<sides>\d+)(?: ?(?<sign>[+-]) ?(?<modifier>\d+))?$/;
const BONUS = /^(?<die>(?:1 ?)?[dwk] ?20(?= ?[+-]|$))? ?(?:(?<sign>[+-])? ?(?<bonus>\d+))?$/;

const LOWEST_BARE_BONUS = -5;

/** A Hero skill roll, as the number to roll under: "11", "11-", "11/-", "11 or less". */
export function parseRoll(value: unknown): number {
  return within(value, Number(match(value, ROLL, "typedRoll").roll), 1, 99);
}

/** A d20 bonus: "+5", "5", "−1", "d20+5". */
export function parseBonus(value: unknown): number {
  const { die, sign, bonus = die && "0" } = match(value, BONUS, "typedBonus");
  if (bonus === undefined) refuseValue(value, "typedBonus");
  return within(value, signed(sign, bonus), -99, 99);
}

export type SkillRoll =
  | { readonly dice: "3d6"; readonly target: number }
  | { readonly dice: "d20"; readonly bonus: number };

/**
 * A field that takes either kind of roll. A sign in front, or "d20", makes it a bonus: "11-", "11", "+5".
 * In a `d20` game, what is not plainly the other kind is read, or refused, as a bonus.
 */
export function parseSkillRoll(value: unknown, d20 = false): SkillRoll {
  const text = textOf(value, "typedSkillRoll");
  if (ROLL.test(text)) return { dice: "3d6", target: parseRoll(value) };
  if (d20) return { dice: "d20", bonus: parseBonus(value) };
  const { die } = match(value, BONUS, "typedSkillRoll");
  // "-11" is more likely a mistyped "11-" than a bonus.
  if (text === "" || (die === undefined && parseBonus(value) < LOWEST_BARE_BONUS))
    refuseValue(value, "typedSkillRoll");
  return { dice: "d20", bonus: parseBonus(value) };
}

/** A number of d6, with its sign: "2", "+2d6", "−3". An empty field is 0. */
export function parseDice(value: unknown): number {
  if (textOf(value, "typedDice") === "") return 0;
  const { sign, dice = "1" } = match(value, DICE, "typedDice");
  return within(value, signed(sign, dice), -LIMITS.dice, LIMITS.dice);
}

/** A Savage Worlds trait die: "d8", "8", "d12+2". */
export function parseDie(value: unknown): Die {
  const { sides, sign, modifier = "0" } = match(value, DIE, "typedDie");
  if (!TRAIT_SIDES.includes(Number(sides)) || Number(modifier) > 99) refuseValue(value, "typedDie");
  return { sides: Number(sides), modifier: signed(sign, modifier) };
}
