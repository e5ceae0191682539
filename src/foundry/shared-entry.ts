import { isRecord } from "../engine/patch.ts";
import { SHARED_HOME, SHELF_HOME } from "../engine/step.ts";
import { flagOf } from "./documents.ts";
import { t } from "./i18n.ts";
import { firstUuid } from "./teleports.ts";

/** By home: how the entry's id begins. A duplicate or an import gets another id, and so is never taken for it. */
const MARKS = new Map([
  [SHARED_HOME, "brazenCard"],
  [SHELF_HOME, "brazenDone"],
]);

export const JOURNAL_HOMES = [...MARKS.keys()];

export function createdAt(entry: JournalEntry): number {
  const stats = foundry.utils.getProperty(entry, "_source._stats");
  return isRecord(stats) && typeof stats.createdTime === "number" ? stats.createdTime : 0;
}

/** The journal entry that stands for one of `JOURNAL_HOMES`. Should two have been made at once, the older counts. */
export function entryFor(home: string): JournalEntry | undefined {
  const mark = MARKS.get(home);
  const marked = mark === undefined ? [] : game.journal.filter((entry) => entry.id.startsWith(mark));
  return marked.sort((a, b) => createdAt(a) - createdAt(b))[0];
}

/**
 * The id is not a fixed one, since a create under a taken id may replace the entry with all its steps.
 * A client that sees its own new entry has seen every older one, so it never writes to the newer.
 */
export async function createEntryFor(home: string): Promise<JournalEntry | undefined> {
  const mark = MARKS.get(home);
  if (mark === undefined) return undefined;
  const _id = mark + foundry.utils.randomID().slice(mark.length);
  const made = await JournalEntry.create({ _id, name: t(`Entry.${home}`) }, { keepId: true });
  if (made && made !== entryFor(home)) made.delete().catch(console.error);
  return entryFor(home);
}

/** What a ledger on this document names as its `home`. Undefined for a journal entry that holds none. */
export function homeOf(document: Actor | JournalEntry): string | undefined {
  if (document instanceof Actor) return firstUuid(document.uuid);
  if (flagOf(document, "archived") !== undefined) return document.uuid;
  return JOURNAL_HOMES.find((home) => entryFor(home) === document);
}
