import * as v from "valibot";
import { Id, Text, Uuid, command, typed } from "../../engine/schemas.ts";
import { DIFFICULTIES, PLAN_DEFAULTS } from "../../rules/heist/plan.ts";
import { parseWhole } from "../../rules/typed/numbers.ts";
import { EditSchema } from "../plan/model/edits.ts";
import { BoundPlanSchema } from "../plan/model/reading.ts";
import { PLAN_LIMITS } from "../plan/model/schema.ts";
import { CrewSchema, MemberSchema, PositionSchema, SightingSchema } from "./state.ts";

export const parseHeat = (value: unknown): number => parseWhole(value, { min: 0, max: 99 });

export const parseSteps = (value: unknown): number => parseWhole(value, { min: 1, max: PLAN_LIMITS.steps });

export const ObstacleOptions = v.object({
  name: Text,
  steps: v.optional(typed(parseSteps), PLAN_DEFAULTS.steps),
  difficulty: v.optional(v.picklist(DIFFICULTIES), PLAN_DEFAULTS.difficulty),
  prize: v.optional(v.boolean(), false),
  secret: v.optional(v.boolean(), false),
});

const messages = { messages: v.array(v.string()) };

const ObserveCommand = command("observe", {
  /** The steps of ruses that no longer stand. */
  undone: v.array(Id),
  sightings: v.array(SightingSchema),
  people: v.record(Uuid, MemberSchema),
  positions: v.record(Uuid, PositionSchema),
  crew: v.optional(CrewSchema),
});
export type Observation = v.InferOutput<typeof ObserveCommand>;

export const CommandSchema = v.variant("type", [
  command("open", {
    scene: v.optional(Id),
    name: Text,
    knownAs: v.optional(Text),
    plan: v.optional(BoundPlanSchema),
    planId: v.optional(Text),
    /** A plan's, in place of `scene`. */
    scenes: v.optional(v.array(Id)),
  }),
  command("edit", { edits: v.array(EditSchema) }),
  command("addScene", { scene: Id }),
  command("removeScene", { scene: Id }),
  command("rename", { name: Text }),
  ObserveCommand,
  /** The world has changed, or its clock. */
  command("tick", {}),
  /** `round` names a round of combat, which counts once however many tabs report it. */
  command("beat", { round: v.optional(v.pipe(v.string(), v.maxLength(100))) }),
  command("deliver", messages),
  command("hold", messages),
  command("release", messages),
  command("show", messages),
  command("silence", { who: v.array(Uuid) }),
  command("setHeat", { heat: typed(parseHeat) }),
  command("cool", {}),
  command("announce", { text: v.optional(Text, "") }),
  /** `uuid` is a token or an actor of the sender's own. */
  command("nameAsset", { uuid: Uuid, name: Text, skill: v.optional(Text) }),
  /** These two are for a site on which no ruse runs that would make the step itself. */
  command("enter", { room: Text }),
  command("escape", {}),
  command("noise", {
    amount: v.optional(
      typed((value) => parseWhole(value, { min: 1, max: 99 })),
      1,
    ),
  }),
  /** Fewer than none rubs steps out. */
  command("mark", {
    obstacle: Text,
    steps: v.optional(
      typed((value) => parseWhole(value, { min: -PLAN_LIMITS.steps, max: PLAN_LIMITS.steps })),
      1,
    ),
  }),
  command("addObstacle", ObstacleOptions.entries),
  command("showObstacle", { obstacle: Text }),
  /** Ends the heist, and leaves the site open. */
  command("finish", {}),
  /** Takes back one of the GM's entries in the log, and leaves in place what the ruses have done since. */
  command("takeBack", { entry: Id }),
  /** As if he had never been silenced. */
  command("unsilence", { who: v.array(Uuid) }),
  command("end", {}),
]);

export type SiteCommand = v.InferOutput<typeof CommandSchema>;
export type Of<Type extends SiteCommand["type"]> = Extract<SiteCommand, { type: Type }>;
