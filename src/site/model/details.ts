import { defineKind } from "../../engine/kind.ts";
import type { Ledger, StateAtStep } from "../../engine/ledger.ts";
import type { Ledgers } from "../../engine/ledgers.ts";
import { parser } from "../../engine/parser.ts";
import { SHARED_HOME } from "../../engine/step.ts";
import { siteKind } from "./kind.ts";
import { AudienceStateSchema, EventSchema, StateSchema, type PublicSite, type Site } from "./state.ts";
import { viewOf, type SiteView } from "./summary.ts";

/** A GM gets `site`, and a player `told`. */
export interface SiteDetails extends SiteView {
  readonly site?: Site;
  readonly told?: PublicSite;
}

/** Reads the whole of the site's ledger, for its cards and its window. */
export const detailedKind = defineKind({
  name: siteKind.name,
  shared: true,
  state: StateSchema,
  audienceState: AudienceStateSchema,
  event: EventSchema,
  gmView({ sites }, id, viewer): SiteDetails | undefined {
    const site = sites?.[id];
    return site && { ...viewOf(id, site, viewer), site };
  },
  playerView(states, id, viewer): SiteDetails | undefined {
    const told = states.findLast(({ sites }) => sites[id])?.sites[id];
    return told && { ...viewOf(id, told, viewer), told };
  },
  rulebook: () => siteKind.rulebook(),
});

export const siteLedger = (ledgers: Ledgers): Ledger | undefined => ledgers.at(SHARED_HOME, siteKind.name);

const stateOf = parser(StateSchema);

type Sites = Readonly<Record<string, Site>>;

export const sitesAt = (point: StateAtStep | undefined): Sites => stateOf(point?.state)?.sites ?? {};

/** Every site by id, closed ones too. None where this client cannot read secrets. */
export const sitesIn = (ledgers: Ledgers): Sites => sitesAt(siteLedger(ledgers)?.now);
