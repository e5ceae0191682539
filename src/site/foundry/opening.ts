import { ask } from "../../foundry/requests.ts";
import { LIMITS } from "../../rules/limits.ts";
import { refuse } from "../../rules/refusal.ts";
import { openSites, sceneOnScreen, siteOn } from "./sites.ts";

/** Opens a site on the scene on screen, or adds that scene to the open site of this name. Resolves to its id. */
export async function openSite(name?: string): Promise<string> {
  if (!game.user.isGM) refuse("gmOnly");
  const { id: scene, name: own } = sceneOnScreen() ?? refuse("noScene");
  const wanted = name?.toLowerCase();
  const named = openSites().find((site) => site.name?.toLowerCase() === wanted);
  await ask(
    named
      ? { ruse: named.id, command: { type: "addScene", scene } }
      : { kind: "site", command: { type: "open", scene, name: name ?? own.slice(0, LIMITS.text) } },
  );
  return siteOn(scene)?.id ?? refuse("noSite");
}
