import * as v from "valibot";
import { CONTACTS, DEFAULT_CONTACT } from "../../rules/alarm/chain.ts";
import { STANCES } from "../../rules/alarm/stance.ts";

/** `flags.brazen.dossier` of an actor, as JSON text. */
export const DossierSchema = v.object({
  picks: v.optional(v.array(v.string()), []),
  group: v.optional(v.string(), ""),
  /** The UUID of an actor. */
  superior: v.optional(v.nullable(v.string()), null),
  contact: v.optional(v.picklist(CONTACTS), DEFAULT_CONTACT),
  note: v.optional(v.string(), ""),
});
export type Dossier = v.InferOutput<typeof DossierSchema>;

/** `flags.brazen.memories.<ruse>` of an actor, as JSON text. */
export const MemorySchema = v.object({
  /** The UUID of the actor whose memory it is. Formats 1 and 2 have none. */
  who: v.optional(v.string()),
  ruse: v.string(),
  kind: v.string(),
  deceivers: v.array(v.string()),
  name: v.string(),
  identity: v.string(),
  claim: v.string(),
  time: v.number(),
  stance: v.picklist(STANCES),
  outcome: v.optional(v.string()),
});
