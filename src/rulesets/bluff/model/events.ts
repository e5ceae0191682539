import * as v from "valibot";
import { Id, Whole } from "../../../engine/schemas.ts";
import { METHODS } from "../../../rules/bluff/pool.ts";
import {
  AttemptSchema,
  Bracket,
  CheckSchema,
  Count,
  Faces,
  Flag,
  Picks,
  RollSchema,
  SumSchema,
  WithheldSchema,
  Words,
  Yes,
} from "./fields.ts";

/** What a player can ask of the GM. */
export const REQUESTS = ["reinforce", "workOn", "getOut", "standOff"] as const;
export type Request = (typeof REQUESTS)[number];

const EVENT_TYPES = [
  "opened",
  "met",
  "depleted",
  "depletedInSecret",
  "veiled",
  "slipped",
  "reinforced",
  "declined",
  "eroded",
  "lingered",
  "parted",
  "jumped",
  "waived",
  "turned",
  "dismissed",
  "adjusted",
  "talkedRound",
  "unguarded",
  "configured",
  "revealed",
  "ended",
  "proposed",
  "agreed",
  "limped",
  "joined",
  "left",
  "modified",
  "workedOn",
  "gotOut",
  "posed",
  "answered",
  "escalated",
  "held",
  "faltered",
  "alarmed",
  "looked",
  "handed",
  "entered",
  "stayed",
  "escaping",
  "moved",
  "spent",
  "stood",
  "assetGiven",
  "asked",
] as const;

const Value = v.optional(v.union([v.number(), v.string(), Picks]));

/** One value that the GM changed. */
const EditSchema = v.object({ field: v.string(), from: Value, to: Value });
export type Edit = v.InferOutput<typeof EditSchema>;

const movement = {
  /** The pool's total after it, and by how much that moved. */
  total: v.optional(Count),
  delta: v.optional(Whole),
  changes: v.optional(v.array(v.object({ id: Id, from: Bracket, to: Bracket }))),
  /** Those who began to ask a pointed question then. */
  asks: v.optional(v.array(Id)),
};

export const EventSchema = v.object({
  type: v.picklist(EVENT_TYPES),
  /** The observers that it is about. */
  who: v.optional(v.array(Id)),
  text: v.optional(v.string()),
  /** The speaker or companion who did it, or asked for it. */
  by: v.optional(Id),
  /** Dice lost; or gained, by a reinforcement or where `gained` says so. */
  dice: v.optional(Count),
  gained: v.optional(Yes),
  method: v.optional(v.picklist(METHODS)),
  faces: v.optional(Faces),
  ...movement,
  answer: v.optional(v.picklist(["good", "bad"])),
  /** The roll of Roll for it, or of someone who joins. */
  check: v.optional(CheckSchema),
  sum: v.optional(SumSchema),
  /** How many have been met, after a meeting. */
  headcount: v.optional(Count),
  /** Modifiers that were added, and lifted. */
  picks: v.optional(Picks),
  lifted: v.optional(Picks),
  /** The move that was declined. */
  move: v.optional(v.picklist(REQUESTS)),
  edits: v.optional(v.array(EditSchema)),
  attempt: v.optional(AttemptSchema),
  /** The failures that this step let stand, whatever its type, each with its own part of what moved. */
  stood: v.optional(v.array(v.object({ ...AttemptSchema.entries, ...movement }))),
  /** `held` is absent for one that is only given. */
  asset: v.optional(
    v.object({
      name: v.string(),
      flashback: Flag,
      skill: Words,
      roll: v.optional(RollSchema),
      held: v.optional(v.boolean()),
    }),
  ),
  /** The name of the room that was entered. */
  room: Words,
  /** The dice that each of `who` gains for himself. */
  own: v.optional(Whole),
  /** What the GM altered in a proposal. */
  changed: v.optional(
    v.object({
      picks: v.optional(Picks),
      lifted: v.optional(Picks),
      style: Flag,
      claim: Flag,
      identity: Flag,
      face: Flag,
      crew: Flag,
    }),
  ),
  /** The GM ended a proposal, and not its player. */
  refused: Flag,
  withheld: v.optional(v.array(WithheldSchema)),
});
export type BluffEvent = v.InferOutput<typeof EventSchema>;
