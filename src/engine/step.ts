import * as v from "valibot";
import { PatchSchema } from "./patch.ts";
import { Id, Whole } from "./schemas.ts";

/** The version of the stored data that this release writes. It reads every earlier one: docs/format.md */
export const FORMAT = 3;

/** The `home` of a ledger that spans characters. It lies on a journal entry that the module keeps. */
export const SHARED_HOME = "world";

/** The `home` of finished ruses that were moved off their actors. It is a second such journal entry. */
export const SHELF_HOME = "shelf";

/** Who may read an open payload: `TABLE`, or the UUID of an actor for its owners. */
export type Audience = string;
export const TABLE = "table";

export const RolledSchema = v.object({
  sides: Whole,
  faces: v.array(Whole),
  explodes: v.optional(v.boolean()),
});
export type Rolled = v.InferOutput<typeof RolledSchema>;

export const PayloadSchema = v.object({
  /** What happened, in the kind's own terms. Without it, the payload only brings its readers up to date. */
  event: v.optional(v.unknown()),
  /** Worth a new card in chat. */
  loud: v.optional(v.boolean()),
  dice: v.optional(v.array(RolledSchema)),
  /** Inspiration and Hero Points. The sheets follow once the step stands. */
  spent: v.optional(v.array(v.object({ actor: v.string(), boon: v.picklist(["inspiration", "heroPoint"]) }))),
  /** The ids of earlier steps whose cause is gone, and whose cards go with it. */
  retracts: v.optional(v.array(Id)),
  /** Undo passes over such a step. It keeps `bookkeeping`, and takes `derived` back too, to be derived anew. */
  automatic: v.optional(v.picklist(["bookkeeping", "derived"])),
  /** In a snapshot: the lines of history that the steps before it had, each ruse's newest first. */
  history: v.optional(v.array(v.object({ ruse: Id, step: Id, at: Whole, event: v.unknown() }))),
  /** In sealed text: the place that it was sealed for, so that it cannot be copied to another. */
  place: v.optional(v.string()),
  /** In sealed text: a digest of the rest of its step, and of all steps before it. */
  binding: v.optional(v.string()),
  patch: PatchSchema,
});
export type StepPayload = v.InferOutput<typeof PayloadSchema>;

const OpenPayloadSchema = v.object({ ...PayloadSchema.entries, to: v.string() });
export type OpenPayload = v.InferOutput<typeof OpenPayloadSchema>;

export const StepSchema = v.object({
  /** The request's id, so that a request that arrives twice is one step. */
  id: Id,
  /** The key of the step that this one follows. */
  parent: v.nullable(Id),
  ruse: Id,
  at: v.pipe(Whole, v.minValue(0), v.maxValue(8e15)),
  /** World time, in seconds. */
  time: v.optional(v.number()),
  undoes: v.optional(v.literal(true)),
  /** The ids of the steps that an undo takes back, unless that is only its ruse's last. */
  targets: v.optional(v.array(Id)),
  /** The ledger is to leave its home, and takes no further step there. */
  moves: v.optional(v.picklist(["archive", "shelf"])),
  /** This step stands for all before it, and its patches start from nothing. */
  snapshot: v.optional(v.object({ ruses: v.array(Id), requests: v.array(Id) })),
  open: v.array(OpenPayloadSchema),
  /** Text when it is sealed. */
  secret: v.union([v.string(), PayloadSchema]),
});
export type Step = v.InferOutput<typeof StepSchema>;

/**
 * A step as it lies in the flags. It is JSON text, which Foundry neither merges nor expands, and copies
 * cheaply. Its key is new with each attempt, so two referees can never write over each other.
 */
export interface StoredStep {
  /** The key of the opening step or snapshot that the step descends from. A page can be deleted whole. */
  readonly page: string;
  readonly key: string;
  readonly text: string;
}

/** `flags.brazen.ledgers.<id>` */
export interface StoredLedger {
  readonly format: number;
  readonly kind: string;
  /** The UUID of the document that it was written to. Copies and unlinked tokens inherit flags, not this. */
  readonly home: string;
  readonly pages: Readonly<Record<string, Readonly<Record<string, string>>>>;
}

export function placeOf(ledger: string, key: string, parent: string | null): string {
  return [ledger, key, parent].join(" ");
}
