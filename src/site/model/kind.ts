import * as v from "valibot";
import { defineKind } from "../../engine/kind.ts";
import { PublicSummarySchema, SummarySchema, viewOf } from "./summary.ts";

/** This reads only the summaries, since it is loaded at the start. `details.ts` reads the rest. */
export const siteKind = defineKind({
  name: "site",
  shared: true,
  state: v.object({ sites: v.record(v.string(), SummarySchema) }),
  audienceState: v.object({ sites: v.record(v.string(), PublicSummarySchema) }),
  event: v.unknown(),
  gmView: ({ sites }, id, viewer) => sites[id] && viewOf(id, sites[id], viewer),
  playerView(states, id, viewer) {
    const site = states.findLast(({ sites }) => sites[id])?.sites[id];
    return site && viewOf(id, site, viewer);
  },
  rulebook: async () => (await import("./rulebook.ts")).rulebook,
});
