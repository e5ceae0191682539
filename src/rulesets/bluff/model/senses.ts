import type { Person } from "../../../engine/world.ts";
import type { Level } from "../../../rules/alarm/levels.ts";
import { threshold } from "../../../rules/bluff/brackets.ts";
import { characteristicRoll } from "../../../rules/bluff/skill.ts";
import * as d20 from "../../../rules/d20/index.ts";
import { ALARM_BONUS } from "../../../rules/heist/moves.ts";
import { sharpnessThreshold, type Sharpness } from "../../../rules/heist/plan.ts";
import { totalOf } from "../../../rules/sum.ts";
import type { Newcomer } from "./commands.ts";
import { HERO, d20Game, systemOf, type Game } from "./skill.ts";
import type { Observer } from "./state.ts";

export type Senses = Pick<Observer, "int" | "perception" | "score" | "threshold" | "sources">;

/** What an alarm level adds to a threshold. */
export const wariness = (level: Level | undefined): number => ALARM_BONUS[level ?? "calm"];

/** The threshold that an observer's numbers give on a calm site. */
export function calmThreshold(wits: Pick<Observer, "int" | "perception" | "score">, game: Game): number {
  return wits.score === undefined
    ? threshold(wits)
    : d20.threshold({ ...d20Game(game), score: wits.score }).threshold;
}

/** See docs/bluff.md#brackets. Typed numbers go before the sheet's, and those before a sharpness. */
export function sensesOf(
  typed: Pick<Newcomer, "int" | "perception" | "score" | "sharpness">,
  person: Person | undefined,
  game = HERO,
  level?: Level,
): Senses | undefined {
  const read = game.d20 ? d20Wits(typed.score ?? typed.int, person) : heroWits(typed, person);
  const wits = read ?? (typed.sharpness && assumedWits(typed.sharpness, game));
  return wits && { ...wits, threshold: calmThreshold(wits, game) + wariness(level) };
}

type Wits = Omit<Senses, "threshold">;

function heroWits(typed: Pick<Newcomer, "int" | "perception">, person: Person | undefined): Wits | undefined {
  const int = typed.int ?? person?.sheet.int ?? undefined;
  if (int === undefined) return undefined;
  const given = typed.perception ?? person?.sheet.perception ?? undefined;
  const source = (key: "int" | "perception"): "sheet" | "typed" =>
    typed[key] === undefined ? (person?.sources[key] ?? "sheet") : "typed";
  return {
    int,
    perception: given ?? characteristicRoll(int),
    sources: {
      int: source("int"),
      perception: given === undefined ? "derived" : source("perception"),
      threshold: "derived",
    },
  };
}

function d20Wits(typed: number | undefined, person: Person | undefined): Wits | undefined {
  const score = typed ?? person?.sheet.score ?? undefined;
  if (score === undefined) return undefined;
  const source = typed === undefined ? (person?.sources.score ?? "sheet") : "typed";
  return {
    score,
    int: score,
    perception: score,
    sources: { int: source, perception: source, threshold: "derived" },
  };
}

/** The numbers that give the threshold of this sharpness. */
function assumedWits(sharpness: Sharpness, game: Game): Wits {
  const wanted = sharpnessThreshold(sharpness, systemOf(game));
  // Pathfinder takes the speaker's level and more off a score, so they are put on first.
  const { parts } = d20.threshold({ ...d20Game(game), score: 0 });
  const value = wanted - totalOf(parts.filter(({ id }) => id !== "minimum"));
  const sources = { int: "assumed", perception: "assumed", threshold: "derived" } as const;
  return { int: value, perception: value, score: game.d20 ? value : undefined, sources };
}

/** The refusal for someone whose sheet lacks the number that this game needs. */
export const lacksWits = (game: Game): "noScore" | "noInt" => (game.d20 ? "noScore" : "noInt");
