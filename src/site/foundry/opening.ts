import { ask } from "../../foundry/requests.ts";
import { ledgers } from "../../foundry/store.ts";
import { LIMITS } from "../../rules/limits.ts";
import { refuse } from "../../rules/refusal.ts";
import { sitesIn } from "../model/details.ts";
import { planToRun } from "../plan/foundry/binding.ts";
import { nameKey } from "../plan/model/names.ts";
import { openSites, sceneOnScreen, siteOn } from "./sites.ts";

async function openPlan(planned: string, name: string | undefined): Promise<string> {
  const { id: planId, scenes, ...plan } = planToRun(planned);
  await ask({ kind: "site", command: { type: "open", name: name ?? plan.plan.name, scenes, plan, planId } });
  const open = Object.entries(sitesIn(ledgers)).findLast(
    ([, site]) => !site.closed && site.planId === planId,
  );
  return open?.[0] ?? refuse("noSite");
}

/**
 * Opens a site from a plan, or else on the scene on screen, which joins the open site of this name if there is one.
 * Resolves to its id.
 */
export async function openSite({ name, plan }: { name?: string; plan?: string } = {}): Promise<string> {
  if (!game.user.isGM) refuse("gmOnly");
  if (plan !== undefined) return openPlan(plan, name);
  const { id: scene, name: own, navName } = sceneOnScreen() ?? refuse("noScene");
  const named = openSites().find((site) => name !== undefined && nameKey(site.name ?? "") === nameKey(name));
  const [title, knownAs] = [own, navName || own].map((text) => text.slice(0, LIMITS.text));
  await ask(
    named
      ? { ruse: named.id, command: { type: "addScene", scene } }
      : { kind: "site", command: { type: "open", scene, name: name ?? title, knownAs } },
  );
  return siteOn(scene)?.id ?? refuse("noSite");
}
