import { refuse } from "../rules/refusal.ts";

/** Opens the manual in the module's compendium at one of the pages in `packs/manual/manual.yml`. */
export async function openHelp(page: string): Promise<void> {
  const manual = await game.packs.get("brazen.manual")?.getDocument("brazenmanual0000");
  const sheet: unknown = manual instanceof JournalEntry ? manual.sheet : undefined;
  // The build gives each page its id by the same rule.
  const options = { force: true, pageId: `brazen${page}`.padEnd(16, "0") };
  if (sheet instanceof foundry.applications.api.ApplicationV2) await sheet.render(options);
  // Some systems and modules still put a sheet of the older kind on journals.
  else if (isOlderSheet(sheet)) sheet.render(true, options);
  else refuse("noManual");
}

function isOlderSheet(sheet: unknown): sheet is { render(force: boolean, options: object): unknown } {
  return typeof sheet === "object" && sheet !== null && "render" in sheet;
}
