import * as v from "valibot";
import type { Ledger } from "../engine/ledger.ts";
import type { Viewer } from "../engine/people.ts";
import { viewAt } from "../engine/reading.ts";
import { TABLE, type Audience } from "../engine/step.ts";
import { ledgersIn } from "../engine/stored-ledger.ts";
import { flagOf } from "../foundry/documents.ts";
import { t } from "../foundry/i18n.ts";
import { writeArchive, type Page } from "../foundry/journal.ts";
import { UNREADABLE, secrets, valueOf } from "../foundry/sealed.ts";
import { readApart } from "../foundry/store.ts";
import { playerViewer, thisViewer } from "../foundry/users.ts";
import { debriefing } from "./debriefer.ts";
import { ruleSetOf } from "./registry.ts";
import { recordOf, startOf, subtitleOf } from "./wording.ts";

type Content = Pick<Page, "lines" | "picture">;

async function contentFor(ledger: Ledger, viewer: Viewer): Promise<Content> {
  const presenter = await ruleSetOf(ledger.kind.name).presenter();
  const page = ledger.kind.shared
    ? undefined
    : await (await debriefing.load?.())?.archivePage(ledger, viewer);
  return { lines: recordOf(presenter, ledger, viewer, page?.asides), picture: page?.picture };
}

async function secretPage(ledger: Ledger): Promise<Page> {
  const page = { name: t("Archive.secrets"), to: undefined };
  if (ledger.locked || secrets.sealing())
    return { ...page, lines: [t("Archive.sealed")], flags: { fromLedger: true } };
  return { ...page, ...(await contentFor(ledger, thisViewer())) };
}

/** Every client gets the entry's name, so it says no more than its readers may know. */
async function titleOf(ledger: Ledger, readers: readonly Audience[], sealed: boolean): Promise<string> {
  const details = { kind: t(`RuleSet.${ledger.kind.name}.name`), date: startOf(ledger, ledger.id) };
  const [to] = readers;
  const view = viewAt(
    ledger.kind,
    ledger.now,
    ledger.id,
    to === undefined && !sealed ? thisViewer() : playerViewer(to),
  );
  if (!view) return t("Archive.nameless", details);
  const about = subtitleOf(await ruleSetOf(ledger.kind.name).presenter(), view);
  const shortened =
    about && (about.length > TITLE_LENGTH ? `${Array.from(about).slice(0, TITLE_LENGTH).join("")}…` : about);
  return t(shortened ? "Archive.titleAbout" : "Archive.title", {
    ...details,
    name: view.deceiver.name,
    about: shortened ?? "",
  });
}

const TITLE_LENGTH = 50;

/** Writes the journal entry: a page for each audience, and one for the GMs. */
export async function storeArchive(ledger: Ledger): Promise<void> {
  const audiences = ledger.kind.shared ? [] : Object.keys(ledger.now?.audienceStates ?? {});
  const readers = audiences.includes(TABLE) ? [TABLE] : audiences;
  const pages: Page[] = [];
  for (const to of readers)
    pages.push({ name: t("Archive.known"), to, ...(await contentFor(ledger, playerViewer(to))) });
  const last = await secretPage(ledger);
  await writeArchive(ledger, await titleOf(ledger, readers, last.flags !== undefined), [...pages, last]);
}

/** The content of a page that is stored sealed. Undefined without the passphrase. */
export async function unsealedContent(page: JournalEntryPage): Promise<Content | undefined> {
  // Format 1 kept the sealed text on the page, or there a whole ledger that was locked.
  const [sealed, stored] = [flagOf(page, "sealed"), flagOf(page, "ledger")];
  if (typeof sealed === "string") {
    const lines = valueOf(v.array(v.string()), sealed);
    return lines === undefined || lines === UNREADABLE ? undefined : { lines };
  }
  const entry = page.parent ?? {};
  const id = String(flagOf(entry, "archived"));
  const ledger = readApart(
    id,
    typeof stored === "string" ? JSON.parse(stored) : ledgersIn(flagOf(entry))?.[id],
  );
  return ledger && !ledger.locked ? contentFor(ledger, thisViewer()) : undefined;
}
