import * as v from "valibot";
import { Id, Whole } from "../../../engine/schemas.ts";
import { BRACKETS } from "../../../rules/bluff/brackets.ts";
import type { Degree } from "../../../rules/heist/degree.ts";
import type { Move } from "../../../rules/heist/moves.ts";
import { ROLL_MODES } from "../../../rules/sheet.ts";

/* The fields that a bluff's state and its events share. */

export const Count = v.pipe(Whole, v.minValue(0));
export const Pips = v.pipe(Whole, v.minValue(1), v.maxValue(6));
export const Faces = v.array(Pips);
export const Bracket = v.picklist(BRACKETS);
export const Picks = v.array(v.string());
export const Yes = v.literal(true);
export const Flag = v.optional(Yes);
export const Words = v.optional(v.string());
export const Mode = v.optional(v.picklist(ROLL_MODES));

/** One part of a sum. `label` is a modifier's id for a `pick`, and the GM's words for a `custom` one. */
export const PartSchema = v.object({ id: v.string(), value: Whole, label: v.optional(v.string()) });
export type Part = v.InferOutput<typeof PartSchema>;

/** How the opening's dice came about. The parts add up to the dice of the pool. */
export const SumSchema = v.object({ headcount: Count, parts: v.array(PartSchema) });
export type Sum = v.InferOutput<typeof SumSchema>;

/** A skill roll. On a d20, `target` is the result needed and `faces` is empty. */
export const CheckSchema = v.object({
  target: Whole,
  modifier: Whole,
  faces: Faces,
  success: v.boolean(),
  margin: Whole,
  /** It failed, and an asset made it a success. */
  saved: Flag,
  /** The parts add up to the result. A roll that the game system substituted has no natural die. */
  d20: v.optional(
    v.object({
      natural: v.optional(Whole),
      mode: Mode,
      spent: v.optional(v.string()),
      parts: v.array(PartSchema),
    }),
  ),
});
export type Check = v.InferOutput<typeof CheckSchema>;

/** Checked as text only, so that the table of moves need not load at the start. */
const word = <T extends string>(): v.GenericSchema<T> => v.custom<T>((id) => typeof id === "string");

/** A roll for a degree. `skill` is the bonus to a d20, or the number to roll under. */
export const RollSchema = v.object({
  skill: Whole,
  d20: Flag,
  faces: v.array(Whole),
  total: Whole,
  natural: v.optional(Whole),
  mode: Mode,
  spent: Words,
  /** The table reads the degree alone. */
  private: Flag,
});
export type Roll = v.InferOutput<typeof RollSchema>;

/** A move, a rolled answer or a failed opening, and what has come of it. */
export const AttemptSchema = v.object({
  /** The step in which it was made. */
  id: Id,
  move: word<Move | "answer" | "opening">(),
  by: Id,
  /** The id of an observer, an obstacle or a message. The last two have their names beside it. */
  target: Words,
  obstacle: Words,
  sender: Words,
  /** Players do not know of the obstacle. */
  secret: Flag,
  /** Those whom an answer is for. */
  who: v.optional(v.array(Id)),
  text: Words,
  degree: word<Degree>(),
  /** The GM called the degree. */
  called: Flag,
  /** The skill's label. */
  skill: Words,
  stretch: Flag,
  roll: v.optional(RollSchema),
  /** For GMs: the parts of the difficulty, and the messages that a head-off acts on. */
  difficulty: v.optional(v.array(PartSchema)),
  messages: v.optional(v.array(v.string())),
  /** An asset may yet be spent on it, and nothing has come of it. */
  waits: Flag,
  /** The pool's dice and the observer's own, negative where they are lost. */
  dice: v.optional(Whole),
  own: v.optional(Whole),
  steps: v.optional(Whole),
  noise: v.optional(Whole),
  /** A watch took one noise off. */
  covered: Flag,
  watch: Flag,
  /** For GMs, since the crew need not know what was under way. */
  reports: v.optional(v.picklist(["delayed", "dropped"])),
  nothingLeft: Flag,
});
export type Attempt = v.InferOutput<typeof AttemptSchema>;

/** An answer or a companion's roll that players were not told of, until the reveal. */
export const WithheldSchema = v.object({
  type: v.picklist(["answered", "joined"]),
  by: v.optional(Id),
  who: v.optional(v.array(Id)),
  answer: v.optional(v.picklist(["good", "bad"])),
  check: v.optional(CheckSchema),
});
