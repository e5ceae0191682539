import { ask } from "../../../foundry/requests.ts";
import { ledgers } from "../../../foundry/store.ts";
import { refuse } from "../../../rules/refusal.ts";
import { sitesIn } from "../../model/details.ts";
import type { Dossier } from "../../model/dossier.ts";
import { set, type Edit } from "../model/edits.ts";
import type { BoundPlan } from "../model/schema.ts";
import { castOf, personKey } from "./binding.ts";
import { enlisted } from "./from-map.ts";
import { planAt } from "./plans.ts";
import { editPlan } from "./store.ts";

/** A plan that the editor works on: a stored one, or the copy that a site is running. */
export interface Editable {
  readonly id: string;
  read(): BoundPlan;
  edit(...edits: Edit[]): Promise<unknown>;
}

export const storedPlan = (id: string): Editable => ({
  id,
  read: () => planAt(id),
  edit: (...edits) => editPlan(id, ...edits),
});

export const runningPlan = (site: string): Editable => ({
  id: site,
  read: () => sitesIn(ledgers)[site]?.plan ?? refuse("unknownPlan"),
  edit: async (...edits) => edits.length > 0 && ask({ ruse: site, command: { type: "edit", edits } }),
});

/** The plans of the open sites that have any of these actors among their people, and the ids of those. */
export function runningPlansWith(actors: readonly Actor[]): { editable: Editable; ids: string[] }[] {
  return Object.entries(sitesIn(ledgers)).flatMap(([id, { closed, plan }]) => {
    const cast = plan && !closed ? castOf(plan.bindings) : undefined;
    const ids = actors.flatMap(({ uuid }) => cast?.get(personKey(uuid)) ?? []);
    return ids.length > 0 ? { editable: runningPlan(id), ids } : [];
  });
}

/** A site follows its plan and not its people's dossiers, so a change to one of those is made there too. */
export async function passOnToPlans(actors: readonly Actor[], changes: Partial<Dossier>): Promise<void> {
  for (const { editable, ids } of runningPlansWith(actors)) {
    const above = enlisted(editable.read(), changes.superior ? [changes.superior] : []);
    const fields = { ...changes, ...(changes.superior && { superior: above.ids[0] }) };
    await editable.edit(...above.edits, ...ids.map((id) => set("people", id, fields)));
  }
}
