import * as v from "valibot";
import type { View } from "../../engine/kind.ts";
import type { Viewer } from "../../engine/people.ts";
import { LEVELS, type Level } from "../../rules/alarm/levels.ts";
import type { Ending } from "../../rules/heist/plan.ts";

export const LevelSchema = v.picklist(LEVELS);

const MessageSchema = v.object({
  id: v.string(),
  /** The sender's name. Undefined where players may not read it. */
  from: v.optional(v.string()),
  token: v.optional(v.string()),
  /** These three are for GMs only. `who` is the key that the sender has on the site. */
  who: v.optional(v.string()),
  kind: v.optional(v.picklist(["concern", "report"])),
  held: v.optional(v.boolean()),
  beats: v.number(),
});

export const ObstacleSchema = v.object({
  id: v.string(),
  name: v.string(),
  steps: v.number(),
  done: v.number(),
});

/** What GMs and players alike can be told. */
const COMMON = {
  underWay: v.array(MessageSchema),
  closed: v.optional(v.literal(true)),
  /** The id of the plan's room that the crew is in. */
  room: v.optional(v.string()),
  /** Those of that room, and on the way out the prizes. */
  obstacles: v.optional(v.array(ObstacleSchema)),
  ending: v.optional(v.custom<Ending>((ending) => typeof ending === "string")),
};

/** The alarm as the last step left it. It is stored, so that reading it needs none of the rules. */
export const SummarySchema = v.object({
  ...COMMON,
  name: v.string(),
  /** The ids of its scenes. A plan with no map has none. */
  scenes: v.array(v.string()),
  heat: v.number(),
  level: LevelSchema,
  /** The level after one more beat, which is what the next people to be met will take. */
  nextLevel: LevelSchema,
});
export type Summary = v.InferOutput<typeof SummarySchema>;

/** What players have been told of a site. */
export const PublicSummarySchema = v.object({ ...COMMON, level: v.optional(LevelSchema) });
type PublicSummary = v.InferOutput<typeof PublicSummarySchema>;

export interface SiteView extends View, Partial<Omit<Summary, "closed" | "level">> {
  readonly level?: Level | undefined;
  readonly underWay: Summary["underWay"];
}

/** A site has no deceiver, so its name stands in that place. */
export function viewOf(id: string, site: Summary | PublicSummary, { stranger }: Viewer): SiteView {
  const gm = "heat" in site;
  const name = gm ? site.name : "";
  return {
    id,
    kind: "site",
    gm,
    status: site.closed ? "ended" : "running",
    deceiver: { id, name, label: name },
    observers: [],
    ...(gm && { name, scenes: site.scenes, heat: site.heat, nextLevel: site.nextLevel }),
    level: site.level,
    room: site.room,
    obstacles: site.obstacles,
    ending: site.ending,
    underWay: site.underWay.map((message) => ({ ...message, from: message.from ?? stranger })),
  };
}
