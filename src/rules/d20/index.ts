import { marginsOf, type Margins } from "../bluff/margins.ts";
import { oneOf, whole } from "../guards.ts";
import { ROLL_MODES } from "../sheet.ts";
import { addends, totalOf, type Addend } from "../sum.ts";

/* Our own adaptation of Bluff's skill roll and threshold to d20 games. */

/** A result of this or more succeeds. */
export const TARGET = 10;

export const ROUND_SECONDS = 6;

export const MODES = ROLL_MODES;
export type Mode = (typeof MODES)[number];

/** What a natural 20 adds in Pathfinder, and a natural 1 takes. */
const NATURAL_SWING = 10;

/** Pathfinder's Perception DCs run higher than passive Insight. */
const PATHFINDER_EASE = 2;

export interface Game {
  /** The game system's id. Only `pf2e` differs from the rest. */
  readonly system?: string;
  /** The speaker's level, which counts in `pf2e` only. Leave it out under Proficiency without Level. */
  readonly level?: number | null;
}

export interface Roll extends Game {
  readonly total: number;
  /** The d20 that was kept. A substituted roll has none. */
  readonly natural?: number | null;
}

/** What a player can spend on a roll. */
export const BOONS = ["inspiration", "heroPoint"] as const;

/** A skill's roll as it fell. */
export interface D20Roll {
  readonly total: number;
  /** The d20 that was kept. A substituted roll has none. */
  readonly natural?: number | undefined;
  /** Each d20 that was thrown, kept or not: at most `MOST_FACES`. */
  readonly faces: number[];
  readonly mode?: Exclude<Mode, "normal"> | undefined;
  readonly spent?: (typeof BOONS)[number] | undefined;
  /** It was not rolled through the game system. */
  readonly plain?: true | undefined;
}

export const MOST_FACES = 4;

/** How many d20 a roll throws. */
export function diceFor(mode: Mode | null | undefined): number {
  return (mode ?? "normal") === "normal" ? 1 : 2;
}

/** The roll that these faces make, with a bonus and nothing else. */
export function plainRoll(faces: readonly number[], bonus: number, mode?: Mode | null): D20Roll {
  const kept = mode === "disadvantage" ? Math.min(...faces) : Math.max(...faces);
  const natural = whole("natural", kept, { min: 1, max: 20 });
  const total = natural + whole("bonus", bonus);
  return { total, natural, faces: [...faces], ...(mode && mode !== "normal" && { mode }), plain: true };
}

export interface Result {
  readonly success: boolean;
  /** Half of what `result` lies above `TARGET`, rounded down. Negative on a failure. */
  readonly margin: number;
  readonly result: number;
  /** They add up to `result`. */
  readonly parts: Addend<"total" | "level" | "natural">[];
}

export function check({ system, level, total, natural }: Roll): Result {
  const die = whole("natural", natural ?? TARGET, { min: 1, max: 20 });
  const swing = NATURAL_SWING * (Number(die === 20) - Number(die === 1));
  const parts = [
    { id: "total", value: whole("total", total) } as const,
    ...(system === "pf2e" ? addends(["level", -whole("level", level ?? 0)], ["natural", swing]) : []),
  ];
  const result = totalOf(parts);
  return { success: result >= TARGET, margin: Math.floor((result - TARGET) / 2), result, parts };
}

export interface Threshold {
  readonly threshold: number;
  /** They add up to `threshold`. */
  readonly parts: Addend<"score" | "level" | "system" | "minimum">[];
}

/** `score` is passive Insight, or in `pf2e` the Perception DC. */
export function threshold({ system, level, score }: Game & { readonly score: number }): Threshold {
  const parts = [
    { id: "score", value: whole("score", score) } as const,
    ...(system === "pf2e"
      ? addends(["level", -whole("level", level ?? 0)], ["system", -PATHFINDER_EASE])
      : []),
  ];
  const limit = Math.max(1, totalOf(parts));
  return { threshold: limit, parts: [...parts, ...addends(["minimum", limit - totalOf(parts)])] };
}

/** What a character's feats do to the die that is kept. */
export interface Luck {
  /** A lower face counts as this, as with Reliable Talent. */
  readonly floor?: number | undefined;
  /** A 1 is thrown again, once, as with Halfling Luck. */
  readonly rerollsOne?: boolean | undefined;
}

export interface UnrolledCheck extends Game {
  readonly bonus: number;
  readonly mode?: Mode | null;
  readonly luck?: Luck | undefined;
}

/** Each way that a roll can fall, with its chance. */
export function outcomes({ bonus, mode, luck = {} }: UnrolledCheck): (Roll & { readonly chance: number })[] {
  whole("bonus", bonus);
  const kept = oneOf("mode", mode ?? "normal", MODES);
  // Of the 400 rolls of two d20, these keep this face.
  const rolls = (face: number): number =>
    ({ normal: 20, advantage: 2 * face - 1, disadvantage: 41 - 2 * face })[kept];
  const again = luck.rerollsOne ? rolls(1) : 0;
  return Array.from({ length: 20 }, (_, index) => index + 1).map((natural) => ({
    natural,
    total: Math.max(natural, luck.floor ?? 1) + bonus,
    chance: (rolls(natural) - (natural === 1 ? again : 0) + again / 20) / 400,
  }));
}

/** How a Deception roll can fall, for the Bluff odds. */
export function margins(unrolled: UnrolledCheck): Margins {
  const { system, level } = unrolled;
  return marginsOf(
    outcomes(unrolled).map(({ chance, ...roll }) => ({ ...check({ system, level, ...roll }), chance })),
  );
}
