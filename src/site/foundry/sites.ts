import { viewsOf } from "../../foundry/store.ts";
import { siteKind } from "../model/kind.ts";
import type { SiteView } from "../model/summary.ts";

/** As far as this user may know. */
export const openSites = (): SiteView[] => viewsOf(siteKind).filter(({ status }) => status === "running");

/** A site with no map is on every scene that has none of its own. */
export function siteOn(scene: string | null | undefined): SiteView | undefined {
  const open = openSites();
  return (
    open.find(({ scenes }) => scenes?.includes(scene ?? "")) ??
    open.find(({ scenes }) => scenes?.length === 0)
  );
}

/** With the canvas off, the active scene. */
export const sceneOnScreen = (): Scene | undefined => canvas.scene ?? game.scenes.active ?? undefined;

/** The site of the scene on screen, or else the newest that is open. */
export const currentSite = (): SiteView | undefined => siteOn(sceneOnScreen()?.id) ?? openSites().at(-1);
