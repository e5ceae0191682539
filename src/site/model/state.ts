import * as v from "valibot";
import { PublicPersonSchema, StoredPersonSchema } from "../../engine/people.ts";
import { Id, Whole } from "../../engine/schemas.ts";
import { CONTACTS } from "../../rules/alarm/chain.ts";
import { STANCES } from "../../rules/alarm/stance.ts";
import { LevelSchema, PublicSummarySchema, SummarySchema } from "./summary.ts";

/** A person on a site goes by his actor's UUID. Someone who is only a name gets a key from his ruse. */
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
  /** New people were met, so a beat passed. */
  beat: Flag,
  /** The site asked for this step. */
  alarmed: Flag,
});
export type Sighting = v.InferOutput<typeof SightingSchema>;

/** A sender as players were shown him. */
const ShownSchema = v.object({ ...PublicPersonSchema.entries, contact: v.picklist(CONTACTS) });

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
    }),
  ),
});
export type PublicSite = v.InferOutput<typeof PublicSiteSchema>;

export const SiteSchema = v.object({
  ...SummarySchema.entries,
  /** The step that last added a scene. What a ruse did before it counts only as it then stood. */
  since: Id,
  people: v.record(Who, MemberSchema),
  /** All that the alarm is derived from, in order. */
  log: v.array(LogEntrySchema),
  /** The world time at which the heat last changed. */
  changed: v.number(),
  coolable: Flag,
});
export type Site = v.InferOutput<typeof SiteSchema>;

export const StateSchema = v.object({ sites: v.optional(v.record(Id, SiteSchema)) });
export type State = v.InferOutput<typeof StateSchema>;

export const AudienceStateSchema = v.object({ sites: v.record(Id, PublicSiteSchema) });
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
  "takeBack",
  "end",
] as const;

/** A step's command, and what came of it. Players get only `level`, `text`, and the ids of shown messages. */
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
});
export type SiteEvent = v.InferOutput<typeof EventSchema>;
