import { count, quote } from "../guards.ts";
import { refuse } from "../refusal.ts";
import { judge, type Belief, type Bracket } from "./brackets.ts";
import { PICKS, modifierDice, type ModifierPick, type Modifiers } from "./modifiers.ts";
import type { Loss } from "./pool.ts";

/** The dice of each move. All but `reinforce` and `slip` are our house rules. */
export const MOVE_DICE = {
  reinforce: 2,
  slip: 2,
  /** Added to the dice offered, when Roll for it succeeds. */
  rollForIt: 1,
  /** The own dice of an observer who is worked on, in a style that has no rooms. */
  workOn: 2,
  /** The own dice of each asker, after a good answer. */
  goodAnswer: 2,
  /** The pool of a failed bluff that the GM lets go on. */
  limpOn: 2,
  /** For each earlier opening on the site by one of this crew. */
  earlierOpening: -2,
} as const;

export const SLIP_LOSS: Loss = { method: "highest", dice: MOVE_DICE.slip };
export const STAY_LOSS: Loss = { method: "lowest", dice: 1 };
export const WORK_ON_LOSS: Loss = { method: "lowest", dice: 1 };

/** The dice that a reinforcement gains when it is rolled for. A negative number is a slip. */
export function rollForIt(success: boolean, offered: number = MOVE_DICE.reinforce): number {
  return success ? count("offered", offered) + MOVE_DICE.rollForIt : -MOVE_DICE.slip;
}

/** The reason that an observer cannot be worked on, or null when he can. */
export function workOnBar(observer: {
  readonly bracket: Bracket;
  readonly workedOn?: boolean;
}): "workOnExposed" | "workOnTwice" | null {
  if (observer.bracket === "exposed") return "workOnExposed";
  return observer.workedOn ? "workOnTwice" : null;
}

export interface Asker {
  readonly poolTotal: number;
  readonly askedBefore?: boolean;
  readonly hidden?: boolean;
  readonly crowd?: boolean;
}

/** With questions on, whether an observer who would become `exposed` asks a pointed question instead. */
export function asksQuestion({ poolTotal, askedBefore, hidden, crowd }: Asker): boolean {
  return count("poolTotal", poolTotal) > 0 && !askedBefore && !hidden && !crowd;
}

export interface Rejudged extends Belief {
  /** Where he stood before. */
  readonly bracket?: Bracket | undefined;
  /** The crew has left him behind. */
  readonly behind?: boolean | undefined;
  /** Questions are on, and `asksQuestion` holds. */
  readonly mayAsk?: boolean | undefined;
}

/** Where an observer stands after a step. Ruling: whoever is exposed stays so until the GM clears it. */
export function judgeAgain(observer: Rejudged): { bracket: Bracket; asks: boolean } {
  if (observer.bracket === "exposed") return { bracket: "exposed", asks: false };
  const { bracket } = judge(observer);
  const held = bracket === "exposed" && (observer.behind === true || observer.mayAsk === true);
  return { bracket: held ? "doubtful" : bracket, asks: held && !observer.behind };
}

/** The dice gained, or lost if negative, when the GM changes the picks in mid-bluff. */
export function modifierChange(before: Modifiers, after: Modifiers): number {
  return modifierDice(after) - modifierDice(before);
}

/** The row of modifiers behind each move of a stand-off. Holding changes nothing. */
const STAND_OFF_ROWS = { escalate: "violence", falter: "falter" } as const;

/** The picks that are left for each move, since each counts once. `used` includes the opening's picks. */
export function standOffPicks(used: readonly string[]): Record<keyof typeof STAND_OFF_ROWS, ModifierPick[]> {
  const left = (row: string): ModifierPick[] =>
    PICKS.filter((pick) => pick.row === row && !used.includes(pick.id));
  return { escalate: left(STAND_OFF_ROWS.escalate), falter: left(STAND_OFF_ROWS.falter) };
}

/** The dice gained, or lost if negative, by one round's pick in a stand-off. */
export function standOffDice(pick: string, used: readonly string[]): number {
  const known = Object.values(standOffPicks([])).flat();
  const { dice } =
    known.find(({ id }) => id === pick) ??
    refuse("argumentUnknown", {
      name: "pick",
      value: quote(pick),
      choices: known.map(({ id }) => id).join(", "),
    });
  return used.includes(pick) ? refuse("standOffPickUsed") : dice;
}
