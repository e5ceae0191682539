import * as v from "valibot";
import { DeedSchema } from "../../engine/deeds.ts";
import { isRecord } from "../../engine/patch.ts";
import { PublicPersonSchema, StoredPersonSchema } from "../../engine/people.ts";
import { Id, Whole } from "../../engine/schemas.ts";
import { CONTACTS } from "../../rules/alarm/chain.ts";
import { STANCES } from "../../rules/alarm/stance.ts";
import { DIFFICULTIES, ENDINGS } from "../../rules/heist/plan.ts";
import type { BoundPlan } from "../plan/model/schema.ts";
import { LevelSchema, ObstacleSchema, PublicSummarySchema, SummarySchema } from "./summary.ts";

/**
 * Checks a piece of the state once, and keeps it as it is. A step shares with the one before it all that it has not
 * changed, so the work for a step does not grow with the sites that have been played.
 */
function kept<T>(schema: v.GenericSchema<T>): v.GenericSchema<T> {
  const checked = new WeakSet();
  return v.custom<T>(
    (data) =>
      typeof data === "object" &&
      data !== null &&
      (checked.has(data) || (v.is(schema, data) && !!checked.add(data))),
  );
}

/** A person's key on a site: see `keyOf`. */
const Who = v.string();
const Flag = v.optional(v.literal(true));
const MessageIds = v.array(v.string());

export const MemberSchema = v.object({
  ...v.omit(StoredPersonSchema, ["id"]).entries,
  /** He is defeated, or his token was deleted. */
  down: Flag,
});
export type Member = v.InferOutput<typeof MemberSchema>;

/** The part of a dossier that messages follow. */
export const PositionSchema = v.object({
  group: v.string(),
  superior: v.optional(Who),
  contact: v.picklist(CONTACTS),
  /** He can notice nothing, so he sends nothing. */
  unaware: Flag,
});
export type Position = v.InferOutput<typeof PositionSchema>;

/** What one step of a ruse changed among the people on the site. */
export const SightingSchema = v.object({
  ruse: Id,
  step: Id,
  /** The step's clock time. */
  at: v.number(),
  stances: v.record(Who, v.picklist(STANCES)),
  /** Everyone who is new, or whose level has changed. */
  levels: v.record(Who, LevelSchema),
  deeds: v.optional(v.array(DeedSchema)),
  /** In format 2, which has no deeds: new people were met, so a beat passed. */
  beat: Flag,
  /** The site asked for this step, to change levels or to tell someone. */
  alarmed: Flag,
  /** The site asked for this step, to bring those who arrive up to this level. */
  summoned: v.optional(LevelSchema),
  /** The site asked for this step, to give the crew its move for a beat on the way out. */
  owed: Flag,
  /** The ruse ended in this step. */
  ended: Flag,
});
export type Sighting = v.InferOutput<typeof SightingSchema>;

/** A sender as players were shown him. */
const ShownSchema = v.object({ ...PublicPersonSchema.entries, contact: v.picklist(CONTACTS) });

export type Shown = v.InferOutput<typeof ShownSchema>;

export const CrewSchema = v.object({
  /** The crew's running ruses, and the one among them whose card runs the heist. */
  ruses: v.array(Id),
  lead: v.optional(Id),
  /** The ruse that last did, once none does. */
  former: v.optional(Id),
  /** Those who know of that ruse, if the table does not. */
  audiences: v.optional(v.array(v.string())),
});

/** `actor` is its owner's UUID, and `owner` her name. */
const AssetSchema = v.object({
  actor: v.string(),
  owner: v.string(),
  name: v.string(),
  skill: v.optional(v.string()),
});

const entry = <const Does extends string, const Entries extends v.ObjectEntries>(
  does: Does,
  entries: Entries,
): v.ObjectSchema<Entries & typeof STAMP & { does: v.LiteralSchema<Does, undefined> }, undefined> =>
  v.object({ ...entries, ...STAMP, does: v.literal(does) });

/** `id` is the site's step that added the entry, and `time` the world time. */
const STAMP = { id: Id, time: v.number(), undone: Flag };

const LogEntrySchema = v.variant("does", [
  entry("judged", SightingSchema.entries),
  entry("dossiers", { positions: v.record(Who, PositionSchema) }),
  entry("beat", { round: v.optional(v.string()) }),
  entry("deliver", { messages: MessageIds }),
  entry("hold", { messages: MessageIds }),
  entry("release", { messages: MessageIds }),
  entry("silence", { who: v.array(Who) }),
  entry("setHeat", { heat: Whole }),
  entry("cool", {}),
  entry("show", { senders: v.record(v.string(), ShownSchema) }),
  entry("announce", { level: LevelSchema, text: v.string() }),
  /** What the GM does by hand that a ruse can also do. */
  entry("deed", { deed: DeedSchema }),
  entry("addObstacle", {
    obstacle: v.object({
      name: v.string(),
      steps: Whole,
      difficulty: v.picklist(DIFFICULTIES),
      prize: v.boolean(),
      secret: v.boolean(),
    }),
  }),
  entry("showObstacle", { obstacle: v.string() }),
  entry("finish", {}),
]);
export type LogEntry = v.InferOutput<typeof LogEntrySchema>;
export type Logged<Does extends LogEntry["does"]> = Extract<LogEntry, { does: Does }>;

const PublicSiteSchema = v.object({
  ...PublicSummarySchema.entries,
  shown: v.array(
    v.object({
      ...ShownSchema.entries,
      status: v.picklist(["underWay", "arrived", "lost"]),
      beats: v.optional(v.number()),
      tried: Flag,
    }),
  ),
  /** The plan's. */
  name: v.optional(v.string()),
  brief: v.optional(v.string()),
  assets: v.optional(v.array(AssetSchema)),
  /** How many announcements stand. */
  announced: v.optional(Whole),
  /** The crew has entered a room. */
  begun: Flag,
  /** The ruse whose own card runs the heist. */
  lead: v.optional(Id),
  /** Once it has ended: the ruse whose card ran it. */
  ledBy: v.optional(Id),
  roomName: v.optional(v.string()),
  obstacles: v.optional(
    v.array(
      v.object({
        ...ObstacleSchema.entries,
        text: v.optional(v.string()),
        skills: v.array(v.string()),
        prize: Flag,
        secret: Flag,
      }),
    ),
  ),
  noise: v.optional(Whole),
  watch: v.optional(v.picklist(["sees", "covers"])),
  escape: v.optional(Whole),
});
export type PublicSite = v.InferOutput<typeof PublicSiteSchema>;

const SiteSchema = v.object({
  ...SummarySchema.entries,
  /** The step that last added a scene. What a ruse did before it counts only as it then stood. */
  since: Id,
  people: kept(v.record(Who, kept(MemberSchema))),
  /** All that the alarm is derived from, in order. */
  log: kept(v.array(kept(LogEntrySchema))),
  /** The world time at which the heat last changed. */
  changed: v.number(),
  coolable: Flag,
  /** The scene's name in the navigation bar. */
  knownAs: v.optional(v.string()),
  /** A copy, which was checked when it was given. */
  plan: v.optional(v.custom<BoundPlan>(isRecord)),
  planId: v.optional(v.string()),
  crew: v.optional(CrewSchema),
  /** The step that told of the ending. */
  endedIn: v.optional(Id),
  /** Named from the brief, newest last. */
  assets: v.optional(v.array(AssetSchema)),
  /** By message, while the crew keeps watch. */
  watched: v.optional(v.record(v.string(), ShownSchema)),
  /** The audiences that have been told anything. They go on knowing that there is a site, also after an undo. */
  told: v.optional(v.array(v.string())),
});
export type Site = v.InferOutput<typeof SiteSchema>;

export const StateSchema = v.object({ sites: v.optional(v.record(Id, kept(SiteSchema))) });
export type State = v.InferOutput<typeof StateSchema>;

export const AudienceStateSchema = v.object({ sites: v.record(Id, kept(PublicSiteSchema)) });
export type AudienceState = v.InferOutput<typeof AudienceStateSchema>;

const EVENT_TYPES = [
  "open",
  "addScene",
  "removeScene",
  "rename",
  "observe",
  "tick",
  "beat",
  "deliver",
  "hold",
  "release",
  "silence",
  "unsilence",
  "setHeat",
  "cool",
  "show",
  "announce",
  "edit",
  "nameAsset",
  "enter",
  "escape",
  "noise",
  "mark",
  "addObstacle",
  "showObstacle",
  "finish",
  "takeBack",
  "end",
] as const;

/** A step's command, and what came of it. Players get what is said to them, the ids of shown messages, and the heist as they know it. */
export const EventSchema = v.object({
  type: v.picklist(EVENT_TYPES),
  /** The messages or the people that the command named. */
  about: v.optional(v.array(v.string())),
  text: v.optional(v.string()),
  asked: v.optional(
    v.array(v.object({ who: Who, answer: v.picklist(["told", "reassured"]), colleague: v.nullable(Who) })),
  ),
  sent: v.optional(MessageIds),
  arrived: v.optional(MessageIds),
  lost: v.optional(MessageIds),
  /** How many messages went with an undone cause. */
  withdrawn: v.optional(Whole),
  /** Senders who have just gone down. */
  down: v.optional(v.array(Who)),
  /** These two are set where they changed. */
  heat: v.optional(Whole),
  level: v.optional(LevelSchema),
  coolable: Flag,
  /** What the plan announces. */
  said: v.optional(v.array(v.string())),
  asset: v.optional(AssetSchema),
  /** The name of the room that was entered, and those of obstacles that have come into view since. */
  room: v.optional(v.string()),
  found: v.optional(v.array(v.string())),
  marked: v.optional(v.array(v.omit(ObstacleSchema, ["id"]))),
  noise: v.optional(Whole),
  /** The beats left on the way out. */
  escape: v.optional(Whole),
  ending: v.optional(v.picklist(ENDINGS)),
});
export type SiteEvent = v.InferOutput<typeof EventSchema>;
