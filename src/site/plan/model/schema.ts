import * as v from "valibot";
import { CONTACTS, DEFAULT_CONTACT } from "../../../rules/alarm/chain.ts";
import { ROWS } from "../../../rules/bluff/modifiers.ts";
import { SKILL_USES } from "../../../rules/heist/moves.ts";
import { DIFFICULTIES, PLAN_DEFAULTS, SHARPNESSES } from "../../../rules/heist/plan.ts";
import { LIMITS } from "../../../rules/limits.ts";

export const PLAN_FORMAT = "plan/1";

export const PLAN_LIMITS = {
  bytes: 1024 * 1024,
  rooms: 100,
  people: 500,
  obstacles: 200,
  doors: 200,
  text: 5000,
  steps: 8,
  escape: 8,
} as const;

/** The levels at which a plan can have something happen. */
export const ACTING_LEVELS = ["uneasy", "alert", "lockdown"] as const;
export type ActingLevel = (typeof ACTING_LEVELS)[number];

/** The modifiers that describe the target, and so can stand in his dossier. */
export const STANDING_PICKS = ROWS.flatMap(({ target, threatsOnly, picks }) =>
  target && !threatsOnly ? picks : [],
);

const string = (most: number): v.GenericSchema<string> =>
  v.pipe(v.string(), v.nonEmpty(), v.maxCodePoints(most));

const upTo = (most: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(most));

const list = <T>(item: v.GenericSchema<T>, most: number): v.GenericSchema<T[]> =>
  v.pipe(v.array(item), v.maxLength(most));

/** An editor shows `description` beside the field. A default is only named: it is filled in where the plan is played. */
const optional = <T>(
  schema: v.GenericSchema<T>,
  description: string,
  fallback?: T,
): v.OptionalSchema<v.GenericSchema<T>, undefined> =>
  v.optional(v.pipe(schema, v.metadata({ description, ...(fallback && { default: fallback }) })));

// Every object has these two properties, so neither could be the key of a binding.
const Id = v.pipe(string(64), v.notValues(["constructor", "__proto__"]));
const Name = string(LIMITS.text);
const Text = string(PLAN_LIMITS.text);
const PART = { id: Id, name: Name };

const Obstacle = v.strictObject({
  ...PART,
  text: optional(Text, "What the players are told of it."),
  steps: optional(upTo(PLAN_LIMITS.steps), "The successes that it takes.", PLAN_DEFAULTS.steps),
  difficulty: optional(v.picklist(DIFFICULTIES), "How hard each roll is.", PLAN_DEFAULTS.difficulty),
  skills: optional(list(Name, 20), `Its usual skills: a skill's name, or one of ${SKILL_USES.join(", ")}.`),
  prize: optional(v.boolean(), "The crew leaves empty-handed unless it is finished."),
  secret: optional(v.boolean(), "Players do not see it on entering its room."),
});

const Room = v.strictObject({
  ...PART,
  text: optional(Text, "To be read aloud as the crew enters."),
  instead: optional(Id, "The id of a room on the usual route. The crew takes that one or this one."),
  obstacles: optional(list(Obstacle, PLAN_LIMITS.obstacles), "Their ids are unique in the whole plan."),
});

const Person = v.strictObject({
  ...PART,
  room: optional(Id, "The id of his room. With none, only the GM or the alarm brings him."),
  sharpness: optional(v.picklist(SHARPNESSES), "Stands in for a sheet.", PLAN_DEFAULTS.sharpness),
  question: optional(Text, "The pointed question that he asks."),
  hidden: optional(v.boolean(), "He watches, and the players do not know of him."),
  picks: optional(
    list(v.picklist(STANDING_PICKS.map(({ id }) => id)), ROWS.length),
    "His standing modifiers against a bluff, one at most from each row.",
  ),
  group: optional(Name, "Whom he asks, and who is warned with him."),
  superior: optional(Id, "The id of the person whom he reports to."),
  contact: optional(v.picklist(CONTACTS), "How he sends word.", DEFAULT_CONTACT),
  note: optional(Text, "For the GM alone."),
});

const Act = optional(
  v.strictObject({
    announce: optional(Text, "What the players are told."),
    lock: optional(list(Id, PLAN_LIMITS.doors), "The ids of the doors that lock."),
    arrive: optional(list(Id, PLAN_LIMITS.people), "The ids of the people who join the crew's room."),
  }),
  "What happens when this level is first reached.",
);

/** A plan's file, as `reading.ts` has tidied it. `schemas/plan.schema.json` is made from this. */
export const PlanSchema = v.strictObject({
  $schema: optional(Text, "Where an editor finds this schema."),
  brazen: v.literal(PLAN_FORMAT),
  name: Name,
  brief: optional(Text, "What the players are told."),
  notes: optional(Text, "What the GM should know."),
  rooms: optional(list(Room, PLAN_LIMITS.rooms), "In the order of the usual route."),
  people: optional(list(Person, PLAN_LIMITS.people), "Everyone whom the crew can meet."),
  doors: optional(list(v.strictObject(PART), PLAN_LIMITS.doors), "Doors that the alarm can lock."),
  alarm: optional(v.strictObject({ uneasy: Act, alert: Act, lockdown: Act }), "What each level does."),
  escape: optional(upTo(PLAN_LIMITS.escape), "The beats that getting out takes.", PLAN_DEFAULTS.escape),
});
export type PlanFile = v.InferOutput<typeof PlanSchema>;

/** `v.record` would drop the key "prototype", which a room may well have as its id. */
const byId = <T>(value: v.GenericSchema<T>): v.GenericSchema<Readonly<Record<string, T>>> =>
  v.custom(
    (given) => typeof given === "object" && given !== null && v.is(v.array(value), Object.values(given)),
  );

/** The UUIDs of this world's documents, by the id of a part or by level. */
export const BindingsSchema = v.object({
  rooms: byId(v.string()),
  /** A token, or an actor. */
  people: byId(v.string()),
  /** A double door is two walls. */
  doors: byId(v.array(v.string())),
  macros: byId(v.string()),
  playlists: byId(v.string()),
});
export type Bindings = v.InferOutput<typeof BindingsSchema>;

export interface BoundPlan {
  readonly plan: PlanFile;
  readonly bindings: Bindings;
}

export const UNBOUND: Bindings = { rooms: {}, people: {}, doors: {}, macros: {}, playlists: {} };

export const emptyPlan = (name: string): BoundPlan => ({
  plan: { brazen: PLAN_FORMAT, name },
  bindings: UNBOUND,
});
