import * as v from "valibot";
import { DidSchema } from "../../../engine/deeds.ts";
import { PublicPersonSchema, StoredPersonSchema } from "../../../engine/people.ts";
import { Id, Whole } from "../../../engine/schemas.ts";
import { LEVELS } from "../../../rules/alarm/levels.ts";
import { PACES } from "../../../rules/bluff/pace.ts";
import { METHODS } from "../../../rules/bluff/pool.ts";
import { STYLES } from "../../../rules/bluff/styles.ts";
import { EROSION_INTERVALS, LINGERINGS } from "../../../rules/bluff/time.ts";
import type { BluffEvent } from "./events.ts";
import {
  AttemptSchema,
  Flag,
  WithheldSchema,
  type Attempt,
  Words,
  Bracket,
  CheckSchema,
  Count,
  Faces,
  Mode,
  PartSchema,
  Picks,
  Pips,
  SumSchema,
  Yes,
} from "./fields.ts";

export { REQUESTS, type BluffEvent, type Edit, type Request } from "./events.ts";
export type { Attempt, Roll, Check, Part, Sum } from "./fields.ts";

const Source = v.picklist(["sheet", "derived", "assumed", "typed"]);
export type Source = v.InferOutput<typeof Source>;

/** The bluffer's turns in the combat tracker since an unexpected meeting. */
const Turns = v.array(v.string());

const ObserverSchema = v.object({
  ...StoredPersonSchema.entries,
  /** More than 1 for a crowd, which is judged by its leaders. */
  count: Count,
  int: Whole,
  perception: Whole,
  /** In a d20 game: passive Insight, or the DC. `int` and `perception` then repeat it. */
  score: v.optional(Whole),
  /** It includes what his alarm level adds. */
  threshold: Whole,
  level: v.optional(v.picklist(LEVELS)),
  sources: v.object({ int: Source, perception: Source, threshold: Source }),
  /** The odd die of the opening split, which everyone saw. */
  extra: v.optional(Pips),
  /** Modifiers for this observer alone, and what their dice showed: negative where they count against. */
  picks: v.array(v.string()),
  own: v.array(Whole),
  unexpected: v.optional(v.object({ face: Pips, turns: Turns })),
  /** The own dice that his memory of an earlier ruse is worth. */
  memory: v.optional(Whole),
  /** Own dice that do not come from modifiers. */
  gained: v.optional(
    v.array(v.object({ id: v.picklist(["memory", "workOn", "answer"]), faces: v.array(Whole) })),
  ),
  /** He has had his one pointed question. */
  asked: v.optional(Yes),
  /** Only his alarm level brought him below his threshold. */
  toppled: v.optional(Yes),
  /** The number on his label, where his place in the list no longer gives it. */
  number: v.optional(Whole),
  /** None of the crew can see his token, so players are not shown his bracket. */
  unseen: v.optional(Yes),
  /** The crew has left him in an earlier room. */
  behind: Flag,
  /** From his dossier or the plan: the GM's note, and the pointed question that he asks. */
  note: Words,
  question: Words,
  /** Points that hold them in the bracket that the GM chose. */
  shift: Whole,
  /** Absent when the skill roll failed. */
  bracket: v.optional(Bracket),
  /** The DCV effect: the step that applied it, for which bracket, at what world time. */
  unguarded: v.optional(v.object({ step: Id, bracket: Bracket, since: v.number() })),
});
export type Observer = v.InferOutput<typeof ObserverSchema>;

const Luck = v.optional(v.object({ floor: v.optional(Whole), rerollsOne: v.optional(v.boolean()) }));

const membership = {
  quiet: v.boolean(),
  /** Absent for one who has not had to roll. */
  check: v.optional(CheckSchema),
  /** They are kept, so that the history can name them and coming back gives no second roll. */
  left: v.optional(Yes),
};

/** `skill` is the number to roll under, or in a d20 game the bonus. */
const CompanionSchema = v.object({
  ...StoredPersonSchema.entries,
  ...membership,
  skill: Whole,
  mode: Mode,
  luck: Luck,
  source: Source,
});
export type Companion = v.InferOutput<typeof CompanionSchema>;

/** An open pointed question. `by` is who must answer, once the GM has put it. */
const QuestionSchema = v.object({ askers: v.array(Id), by: v.optional(Id), text: v.optional(v.string()) });
export type Question = v.InferOutput<typeof QuestionSchema>;

const looks = { name: v.string(), img: v.optional(v.string()) };

const clock = { charged: Count, waived: v.optional(v.array(v.object({ from: v.number(), to: v.number() }))) };

/** The pool, and the dice that lie beside it. */
const PoolSchema = v.object({
  faces: Faces,
  held: Count,
  total: Count,
  /** Faces that have left. */
  lost: Faces,
  /** Dice that the `rolled` method subtracted. */
  taken: Faces,
  /** Where the die of an unexpected meeting lies in `faces`. */
  apart: v.optional(Count),
});
export type PoolState = v.InferOutput<typeof PoolSchema>;

/** By the id of a player's request in chat: the dice granted, or 0 if it was declined. */
const Answered = v.record(Id, Count);
/** By the id of a request that was answered with Roll for it: whether the roll succeeded. */
const RolledFor = v.record(Id, v.boolean());
const Style = v.picklist(STYLES);
const Secrecy = v.picklist(["open", "veiled", "blind"]);

/** One with no name is a flashback. `skill` is the label of `rolled`, without which it always holds. */
const asset = { id: Id, owner: Id, name: Words, skill: Words, spent: v.boolean() };
const AssetSchema = v.object({ ...asset, rolled: Words });
export type Asset = v.InferOutput<typeof AssetSchema>;

/** What GMs and players alike have of a style with rooms. */
const rooms = {
  /** Set where this room began as one of the site's plan. */
  room: v.optional(v.object({ id: v.string(), name: v.string() })),
  /** The members who have had their move. */
  moved: v.optional(v.array(Id)),
  /** Those that wait for an asset, oldest first. */
  failures: v.optional(v.array(AttemptSchema)),
  /** The observers whom the crew has tried to head off. */
  headedOff: v.optional(v.array(Id)),
  escaping: Flag,
};

export const StateSchema = v.object({
  bluffer: StoredPersonSchema,
  claim: v.string(),
  /** The person impersonated, whose reputation counts. */
  identity: v.string(),
  threat: v.boolean(),
  secrecy: Secrecy,
  ended: v.boolean(),
  /** Absent while it is only proposed. */
  check: v.optional(CheckSchema),
  rollSource: Source,
  picks: v.array(v.string()),
  custom: v.array(v.object({ label: v.string(), dice: Whole })),
  pool: PoolSchema,
  turns: Turns,
  observers: v.array(ObserverSchema),
  pace: v.picklist(PACES),
  method: v.picklist(METHODS),
  erosion: v.optional(v.object({ per: v.picklist(EROSION_INTERVALS), start: v.number(), ...clock })),
  lingering: v.picklist(LINGERINGS),
  /** While the bluffer is with someone. */
  company: v.optional(v.object({ since: v.number(), ...clock })),
  /** A jump of the clock that waits for the GM's answer. */
  jump: v.optional(v.object({ points: Count, turns: Count })),
  answered: Answered,
  rolledFor: v.optional(RolledFor),
  /** An old bluff may have none, and is then an `article` one. */
  style: v.optional(Style),
  /** Set in a d20 game. `level` is the speaker's, in Pathfinder only. */
  d20: v.optional(v.object({ bonus: Whole, mode: Mode, luck: Luck, level: v.optional(Whole) })),
  /** `known` is the same sum as players may read it. An old bluff may have it in the opening's event alone. */
  sum: v.optional(v.object({ ...SumSchema.entries, known: v.array(PartSchema) })),
  crew: v.optional(v.array(CompanionSchema)),
  questions: v.optional(Yes),
  question: v.optional(QuestionSchema),
  /** The skill roll failed, and the GM let it go on. */
  limped: v.optional(Yes),
  /** The picks that the rounds of a stand-off have used up. */
  used: v.optional(Picks),
  /** Whom the speaker's token looks like. While `masked`, players take that for who the speaker is. */
  face: v.optional(
    v.object({
      ...looks,
      id: Id,
      token: v.optional(v.string()),
      actor: v.optional(v.string()),
      masked: v.optional(Yes),
    }),
  ),
  ...rooms,
  assets: v.optional(v.array(AssetSchema)),
  /** The step that began this round of moves. */
  round: v.optional(Id),
  /** By member: the pointed questions that she has answered. */
  answers: v.optional(v.record(Id, Count)),
  /** How often Reinforce has succeeded as a move. */
  reinforced: v.optional(Count),
  /** The crew's earlier openings on this site, and how many people those met. */
  earlier: v.optional(v.object({ openings: Count, headcount: Count })),
  /** A failed opening that waits would have halved its dice. */
  split: Flag,
  /** For the site and the debrief: the newest step that did anything to a site, and the newest move. */
  did: v.optional(DidSchema),
  lastMove: v.optional(v.pick(AttemptSchema, ["id", "by", "degree"])),
  withheld: v.optional(v.array(WithheldSchema)),
  /** `terms` are those of a `start` command: the player's, and once `agreed` the GM's. A GM's own are `handed`. */
  proposal: v.optional(
    v.object({ agreed: v.boolean(), handed: Flag, terms: v.record(v.string(), v.unknown()) }),
  ),
});
export type State = v.InferOutput<typeof StateSchema>;

/** What players know. Whatever is missing here they see as "?". */
export const AudienceStateSchema = v.object({
  bluffer: PublicPersonSchema,
  actor: v.optional(v.string()),
  claim: v.string(),
  secrecy: Secrecy,
  status: v.picklist(["failed", "running", "ended"]),
  check: v.optional(CheckSchema),
  picks: v.array(v.string()),
  pool: v.optional(PoolSchema),
  observers: v.array(
    v.object({
      ...PublicPersonSchema.entries,
      count: Count,
      bracket: v.optional(Bracket),
      extra: v.optional(Pips),
      number: v.optional(Whole),
      workedOn: v.optional(Yes),
      unseen: v.optional(Yes),
      behind: Flag,
    }),
  ),
  answered: Answered,
  rolledFor: v.optional(RolledFor),
  style: v.optional(Style),
  d20: v.optional(Yes),
  sum: v.optional(SumSchema),
  crew: v.optional(
    v.array(v.object({ ...PublicPersonSchema.entries, ...membership, actor: v.optional(v.string()) })),
  ),
  question: v.optional(QuestionSchema),
  limped: v.optional(Yes),
  used: v.optional(Picks),
  face: v.optional(v.object(looks)),
  ...rooms,
  assets: v.optional(v.array(v.object(asset))),
  proposal: v.optional(v.object({ agreed: v.boolean() })),
});
export type AudienceState = v.InferOutput<typeof AudienceStateSchema>;

/** A failure that has taken effect. */
export interface Stood {
  readonly attempt: Attempt;
  readonly before: State;
  readonly after: State;
}

/** What a command did, before it is judged and told. */
export interface CommandResult {
  readonly state: State;
  readonly event: BluffEvent;
  readonly stood?: readonly Stood[];
  readonly automatic?: boolean;
}

export function hasPool({ check, limped }: State): boolean {
  return check?.success === true || limped === true;
}

export function statusOf(state: State): AudienceState["status"] {
  if (state.ended) return "ended";
  return (state.proposal ?? state.failures) || hasPool(state) ? "running" : "failed";
}

/** Whether the bluff is played in rooms, with a rolled move for each member. */
export function hasRooms({ style }: Pick<State, "style">): boolean {
  return style === "walkIn" || style === "longCon";
}

export function wasWorkedOn({ gained }: Observer): true | undefined {
  return gained?.some(({ id }) => id === "workOn") || undefined;
}

/** The points that count for this observer alone. */
export function ownPoints({ extra = 0, own, gained = [], unexpected, shift }: Observer): number {
  const faces = [...own, ...gained.flatMap((each) => each.faces)];
  return faces.reduce((total, face) => total + face, extra + (unexpected?.face ?? 0) + shift);
}

/** A hidden observer joins no headcount. */
export function headcountOf(observers: readonly { count: number; hidden?: boolean | undefined }[]): number {
  return observers.reduce((total, { count, hidden }) => total + (hidden ? 0 : count), 0);
}
