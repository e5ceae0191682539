import type { Ledger } from "../../engine/ledger.ts";
import type { Viewer } from "../../engine/people.ts";
import { secrets } from "../../foundry/sealed.ts";
import { ledgers } from "../../foundry/store.ts";
import { thisViewer } from "../../foundry/users.ts";
import { refuse } from "../../rules/refusal.ts";
import { debriefing } from "../../runtime/debriefer.ts";
import { ruleSetOf } from "../../runtime/registry.ts";
import { subtitleOf } from "../../runtime/wording.ts";
import { replayOf, type Replay } from "../model/frames.ts";
import { materialFrom, type Material } from "../model/people.ts";

export async function replayFor(ledger: Ledger, id: string, viewer: Viewer): Promise<Replay> {
  const presenter = await ruleSetOf(ledger.kind.name).presenter();
  return replayOf(ledger, id, { ...presenter, subtitle: (view) => subtitleOf(presenter, view) }, viewer);
}

const ledgerOf = (ruse: string): Ledger | undefined => ledgers.ofRuse(ruse) ?? ledgers.archived(ruse);

/** All that the GMs know of a ruse, an archived ruse or a site. */
export async function materialOf(id: string): Promise<Material> {
  if (!game.user.isGM) refuse("gmOnly");
  await secrets.ready();
  if (secrets.locked() || ledgerOf(id)?.locked) refuse("locked");
  const chronicle = await debriefing.chronicle?.(id);
  const site = chronicle?.id === id ? chronicle : undefined;
  if (!site && !ledgerOf(id)) refuse("notDebriefable");

  const replays: Replay[] = [];
  for (const ruse of site?.ruses ?? [id]) {
    const ledger = ledgerOf(ruse);
    if (ledger?.locked) refuse("locked");
    if (ledger) replays.push(await replayFor(ledger, ruse, thisViewer()));
  }
  return materialFrom(replays, chronicle, site?.knownAs);
}
