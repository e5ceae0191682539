import * as v from "valibot";
import { BroughtSchema } from "./dice.ts";
import { Id } from "./schemas.ts";
import { RolledSchema } from "./step.ts";

const isShortList = (list: unknown): boolean => Array.isArray(list) && list.length <= 5000;

export const RequestSchema = v.object({
  id: Id,
  /** To go on with a ruse. A new one has `kind` instead, and takes the request's id as its own. */
  ruse: v.optional(Id),
  kind: v.optional(Id),
  /** The newest step on the screen where the click was made. The API leaves it out. */
  seen: v.optional(v.pipe(v.string(), v.maxLength(32))),
  /** What a GM's client rolled before it asked. */
  dice: v.optional(v.pipe(v.custom(isShortList), v.array(RolledSchema))),
  brought: v.optional(BroughtSchema),
  command: v.unknown(),
});
export type Request = v.InferOutput<typeof RequestSchema>;

/** What a click, a macro or the referee asks for. With an `id`, it can be asked again after a reload and counts once. */
export type Order = Omit<Request, "id" | "dice"> & { readonly id?: string | undefined };

const ReplySchema = v.union([
  /** `stepped` is false when there was nothing to do. */
  v.object({ ruse: Id, stepped: v.boolean() }),
  v.object({ refused: v.string(), details: v.record(v.string(), v.union([v.string(), v.number()])) }),
]);
export type Reply = v.InferOutput<typeof ReplySchema>;

/** The referee's lease that a message belongs to. No other referee may judge that copy of the request. */
const LeaseId = v.optional(v.pipe(v.string(), v.maxLength(64)));

export const MessageSchema = v.variant("type", [
  /** `again`: nobody has answered, so the referee may be gone. */
  v.object({ type: v.literal("request"), id: Id, to: LeaseId, again: v.boolean(), request: v.unknown() }),
  v.object({ type: v.literal("reply"), id: Id, from: LeaseId, reply: ReplySchema }),
  /** A GM's tab has received the request, but lacks the passphrase to judge it. */
  v.object({ type: v.literal("locked"), id: Id }),
]);
export type Message = v.InferOutput<typeof MessageSchema>;
