import * as v from "valibot";
import { Id, Whole } from "./schemas.ts";

export const DeedSchema = v.variant("does", [
  /** A room begins, and a beat passes. `room` is its id, if it is one of the plan's. */
  v.object({ does: v.literal("enter"), room: v.optional(v.string()) }),
  /** `join`: people are met, and no beat passes. `stay`: a beat passes. `watch`: the crew keeps watch. */
  v.object({ does: v.picklist(["join", "stay", "escape", "watch"]) }),
  /** The site takes off what a watch covers, which is nothing of a flashback. */
  v.object({ does: v.literal("noise"), amount: Whole, flashback: v.optional(v.boolean()) }),
  v.object({ does: v.literal("tackle"), obstacle: v.string(), steps: Whole }),
  /** These messages were tried. `reports` is set if it worked. */
  v.object({
    does: v.literal("headOff"),
    messages: v.array(v.string()),
    reports: v.optional(v.picklist(["delayed", "dropped"])),
  }),
]);

/** Something that a ruse does to the site that it is on. */
export type Deed = v.InferOutput<typeof DeedSchema>;

/** The deeds of one step, in order. */
export const DidSchema = v.object({ step: Id, deeds: v.array(DeedSchema) });
export type Did = v.InferOutput<typeof DidSchema>;
