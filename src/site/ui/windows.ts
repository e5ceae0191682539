import type { Windows } from "../../runtime/rule-set.ts";
import { SiteWindow } from "./site-window.ts";

export { openDossier } from "./dossier-form.ts";

export const openFromTool = (): Promise<void> => SiteWindow.open();

export const windows: Windows = { start: openFromTool, sheet: (site) => SiteWindow.open({ site }) };
