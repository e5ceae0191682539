import * as v from "valibot";
import { Whole } from "../../../engine/schemas.ts";
import { BRACKETS } from "../../../rules/bluff/brackets.ts";
import { ROLL_MODES } from "../../../rules/sheet.ts";

/* The fields that a bluff's state and its events share. */

export const Count = v.pipe(Whole, v.minValue(0));
export const Pips = v.pipe(Whole, v.minValue(1), v.maxValue(6));
export const Faces = v.array(Pips);
export const Bracket = v.picklist(BRACKETS);
export const Picks = v.array(v.string());
export const Yes = v.literal(true);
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
