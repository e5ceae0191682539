import * as v from "valibot";
import { Whole } from "../../engine/schemas.ts";
import { RolledSchema } from "../../engine/step.ts";
import { STANCES } from "../../rules/alarm/stance.ts";
import type { Details } from "../../rules/refusal.ts";

/** Gives the sentence for a language key. */
export type Translate = (key: string, details?: Details) => string;

const BandSchema = v.object({
  label: v.string(),
  tone: v.picklist(["alarm", "wary", "calm", "good", "best"]),
});
export type Band = v.InferOutput<typeof BandSchema>;

const BeliefSchema = v.object({
  ...BandSchema.entries,
  /** An index into the story's `rows`. */
  row: Whole,
  stance: v.optional(v.picklist(STANCES)),
  margin: v.optional(Whole),
});
export type Belief = v.InferOutput<typeof BeliefSchema>;

/** One observer in one ruse. */
const LineSchema = v.object({
  label: v.string(),
  /** A belief holds from its step until the next change. Without one, the line has a gap. */
  changes: v.array(v.object({ step: Whole, belief: v.optional(BeliefSchema) })),
});
export type Line = v.InferOutput<typeof LineSchema>;

const RollSchema = v.object({ label: v.string(), dice: v.array(RolledSchema), total: v.optional(Whole) });
export type Roll = v.InferOutput<typeof RollSchema>;

/** Where they would touch in the chart, the later in this list is drawn. */
export const SYMBOLS = ["rolled", "asked", "sent", "noise", "asset", "stopped", "arrived", "prize"] as const;

const StoryStepSchema = v.object({
  name: v.string(),
  /** The member of the crew whose move it is. */
  by: v.optional(v.string()),
  /** On a site, the ruse that it belongs to. */
  ruse: v.optional(v.string()),
  /** World time, in seconds. */
  time: v.optional(v.number()),
  /** At an opening: what the ruse is about, such as its claim. */
  about: v.optional(v.string()),
  sentences: v.array(v.string()),
  rolls: v.array(RollSchema),
  /** What stands under this step in the chart. */
  symbol: v.optional(v.picklist(SYMBOLS)),
  /** The site's heat after it, where the chart has a line for that. */
  heat: v.optional(Whole),
  /** The room that the crew enters in it. */
  room: v.optional(v.string()),
  /** These two are on the last step of a heist: each character's best moment, and the crew's assets. */
  moments: v.optional(v.array(v.object({ text: v.string(), step: Whole }))),
  assets: v.optional(v.array(v.object({ label: v.string(), spent: v.boolean() }))),
});
export type StoryStep = v.InferOutput<typeof StoryStepSchema>;

/** All that a debrief sends to the players. It has no ids, and every screen is drawn from it alone. */
export const StorySchema = v.object({
  title: v.string(),
  /** The chart's rows, worst for the deceiver first. */
  rows: v.array(BandSchema),
  lines: v.array(LineSchema),
  steps: v.array(StoryStepSchema),
});
export type Story = v.InferOutput<typeof StorySchema>;

export function beliefAt({ changes }: Line, step: number): Belief | undefined {
  return changes.findLast((change) => change.step <= step)?.belief;
}
