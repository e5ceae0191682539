import { check as heroCheck } from "../bluff/skill.ts";
import { check as d20Check, outcomes } from "../d20/index.ts";
import { d6Totals } from "../dice/distribution.ts";
import { list, record, whole } from "../guards.ts";
import { LIMITS } from "../limits.ts";
import { refuse } from "../refusal.ts";
import { degreeOf, succeeds, type Attempt } from "./degree.ts";
import type { Move } from "./moves.ts";
import type { System } from "./plan.ts";

/** The moves that the careful crew makes. It leaves any other alone. */
export type CarefulMove = Extract<Move, "reinforce" | "workOn" | "tackle" | "keepWatch" | "headOff">;

/** A bonus, or in Hero the number to roll under. */
export type RehearsedSkill =
  | number
  | (Omit<Parameters<typeof outcomes>[0], "bonus"> & {
      readonly value: number;
      readonly stretch?: boolean | undefined;
    });

/** A character's best skill for each kind of roll. */
export interface RehearsedMember extends Readonly<Record<CarefulMove | "lie" | "asset", RehearsedSkill>> {
  /** In place of `tackle`, by the id of an obstacle that names its own skills. */
  readonly obstacles?: Readonly<Record<string, RehearsedSkill>> | undefined;
}

interface Game {
  readonly system: System;
  readonly level?: number | null | undefined;
}

/** One way that a roll can fall. `success` and `margin` are what it means as an opening. */
interface Outcome {
  readonly attempt: Attempt;
  readonly chance: number;
  readonly success: boolean;
  readonly margin: number;
}

/** Every way that one skill can fall, worked out once for all the runs. */
export class Roll {
  readonly stretch: boolean;
  /** The chance that an opening succeeds. */
  readonly opens: number;
  readonly #outcomes: readonly Outcome[];
  readonly #chances = new Map<number, number>();

  constructor(given: RehearsedSkill, { system, level }: Game) {
    const {
      value,
      stretch = false,
      ...dice
    } = typeof given === "object" ? record("crew", given) : { value: given };
    const skill = whole("crew", value);
    this.stretch = stretch;
    this.#outcomes =
      system === "hero"
        ? d6Totals(3).chances.map((chance, index) => {
            const roll = 3 + index;
            return { ...heroCheck({ target: skill, roll }), attempt: { skill, roll }, chance };
          })
        : outcomes({ ...dice, bonus: skill }).map(({ natural, total, chance }) => {
            const attempt = { system, level, natural, total };
            const { success, margin } = d20Check(attempt);
            return { success, margin, attempt, chance };
          });
    this.opens = this.#chanceThat(({ success }) => success);
  }

  /** The chance of a success or better. */
  chanceAt(difficulty: number): number {
    const chance =
      this.#chances.get(difficulty) ??
      this.#chanceThat(({ attempt }) => succeeds(degreeOf(attempt, difficulty)));
    this.#chances.set(difficulty, chance);
    return chance;
  }

  /** `draw` is from 0 up to 1. */
  fall(draw: number): Outcome {
    let left = draw;
    return this.#outcomes.find(({ chance }) => (left -= chance) < 0) ?? this.fall(0);
  }

  #chanceThat(holds: (outcome: Outcome) => boolean): number {
    return this.#outcomes.filter(holds).reduce((total, { chance }) => total + chance, 0);
  }
}

export interface Member extends Readonly<Record<CarefulMove | "lie" | "asset", Roll>> {
  readonly obstacles: ReadonlyMap<string, Roll>;
}

export function crewOf(given: readonly RehearsedMember[], game: Game): Member[] {
  const crew = list("crew", given);
  whole("crew", crew.length, { min: 1 });
  if (crew.length - 1 > LIMITS.companions)
    refuse("crewTooLarge", { count: crew.length - 1, limit: LIMITS.companions });
  const roll = (skill: RehearsedSkill): Roll => new Roll(skill, game);
  return crew.map((member) => ({
    lie: roll(record("crew", member).lie),
    asset: roll(member.asset),
    reinforce: roll(member.reinforce),
    workOn: roll(member.workOn),
    tackle: roll(member.tackle),
    keepWatch: roll(member.keepWatch),
    headOff: roll(member.headOff),
    obstacles: new Map(Object.entries(member.obstacles ?? {}).map(([id, skill]) => [id, roll(skill)])),
  }));
}
