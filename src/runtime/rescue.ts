import type { Ledger } from "../engine/ledger.ts";
import type { Loss, StorageProblem } from "../engine/ledgers.ts";
import { isRecord } from "../engine/patch.ts";
import { isOver } from "../engine/reading.ts";
import { SHARED_HOME, SHELF_HOME } from "../engine/step.ts";
import { ledgersIn, stepsIn } from "../engine/stored-ledger.ts";
import { flagOf } from "../foundry/documents.ts";
import { notify, t } from "../foundry/i18n.ts";
import { archiveOf } from "../foundry/journal.ts";
import { JOURNAL_HOMES } from "../foundry/shared-entry.ts";
import { removeLedger, writeLedgers } from "../foundry/storage.ts";
import { homeAt, ledgers, readApart } from "../foundry/store.ts";
import { refuse } from "../rules/refusal.ts";
import { reconciler, syncWorld } from "./after-commit.ts";
import { storeArchive } from "./archive-pages.ts";
import { recordHeads, recordedHeads, vouchFor } from "./heads.ts";

/** A ruse whose document is gone, or whose ledger was changed. It waits in a journal entry until a GM restores or archives it. */
export interface Rescued {
  readonly entry: JournalEntry;
  readonly id: string;
  readonly stored: Loss["stored"];
}

export function rescuedRuses(): Rescued[] {
  return game.journal.contents.flatMap((entry) => {
    const text = flagOf(entry, "rescued");
    const stored: unknown = typeof text === "string" ? JSON.parse(text) : undefined;
    return Object.entries(isRecord(stored) ? stored : {}).flatMap(([id, data]) =>
      isRecord(data) && !isBack(id, data) ? { entry, id, stored: data } : [],
    );
  });
}

/** Undoing a token's deletion brings its ledgers back by itself. */
function isBack(id: string, stored: Loss["stored"]): boolean {
  const last = stepsIn(stored.pages).at(-1)?.key ?? "";
  const copies = [ledgers.at(String(stored.home), id), ledgers.ofRuse(id), ledgers.archived(id)];
  return copies.some((ledger) => ledger?.holds(last));
}

/**
 * Writes back what an import has replaced. Any other loss is kept in the journal, and its effects are taken
 * back. Resolves to whether the GM has something to decide.
 */
export async function rescue(all: readonly Loss[], replaced: boolean): Promise<boolean> {
  const waiting = rescuedRuses();
  const losses = all.filter(
    ({ id, stored }) =>
      !isBack(id, stored) &&
      !waiting.some((each) => each.id === id && JSON.stringify(each.stored) === JSON.stringify(stored)),
  );
  const [first] = losses;
  if (first && replaced) {
    const home = await writeLedgers(
      first.home,
      Object.fromEntries(losses.map(({ id, stored }) => [id, stored])),
    );
    if (game.user.isGM) notify("info", t("Rescue.kept", { name: home.name }));
    return false;
  }
  if (!game.user.isGM) return false;
  const left = losses.filter(({ id, ledger }) => !(ledger?.locked && archiveOf(id)));
  // A finished ruse needs no decision: it outlives its actor on the shelf.
  const finished = left.filter(
    ({ home, ledger }) =>
      !JOURNAL_HOMES.includes(home) && !homeAt(home) && (!ledger || (!ledger.locked && isOver(ledger))),
  );
  const shelved = finished.map(({ id, stored }) => [id, { ...stored, home: SHELF_HOME }] as const);
  if (shelved.length > 0) await writeLedgers(SHELF_HOME, Object.fromEntries(shelved));
  const wanted = left.filter((loss) => !finished.includes(loss));
  if (wanted.length === 0) return false;
  const rescued = JSON.stringify(Object.fromEntries(wanted.map(({ id, stored }) => [id, stored])));
  await JournalEntry.create({ name: t("Entry.rescued"), flags: { brazen: { rescued } } });
  for (const { ledger } of wanted) if (ledger) await syncAll(ledger);
  return true;
}

async function syncAll(ledger: Ledger): Promise<void> {
  for (const ruse of ledger.ruses) await reconciler.sync(ledger, ruse);
}

/** Each ruse goes on where it was, or on the shelf if its actor is gone. */
export async function restore(entry: JournalEntry): Promise<void> {
  for (const { id, stored } of rescuedRuses().filter((each) => each.entry === entry)) {
    const was = String(stored.home);
    if (was === SHARED_HOME && ledgers.at(was, id)) refuse("playedAnew");
    const home = was === SHARED_HOME || homeAt(was) ? was : SHELF_HOME;
    // A write merges, and would leave what was added to an altered copy.
    if (ledgers.trouble(home, id)) await removeLedger({ home, id });
    await writeLedgers(home, { [id]: { ...stored, home } });
    await syncAll(ledgers.at(home, id) ?? refuse("writeFailed", { error: "" }));
  }
  await entry.delete();
}

export async function archiveRescued(entry: JournalEntry): Promise<void> {
  for (const { id, stored } of rescuedRuses().filter((each) => each.entry === entry)) {
    const ledger = readApart(id, stored) ?? refuse("unreadable");
    for (const ruse of ledger.ruses) await syncWorld(ledger, ruse, "archived");
    await storeArchive(ledger);
    if (ledgers.trouble(ledger.home, id)) await removeLedger(ledger);
  }
  await entry.delete();
}

const storedAt = (home: string, id: string): unknown => ledgersIn(flagOf(homeAt(home) ?? {}))?.[id];

/** The ledgers that cannot be played on, and of which there is no whole copy to put back. */
export function spoiltLedgers(): (StorageProblem & { readonly ledger: string })[] {
  const rescued = rescuedRuses().map(({ id }) => id);
  return ledgers.problems.flatMap(({ ledger, ...problem }) =>
    ledger === undefined || problem.reason === "newer" || rescued.includes(ledger)
      ? []
      : { ...problem, ledger },
  );
}

/** An altered ledger counts as it is from now on. One that cannot be read moves to the journal, so that play goes on. */
export async function settleSpoilt(id: string): Promise<void> {
  const { home, reason } = spoiltLedgers().find(({ ledger }) => ledger === id) ?? refuse("unknownRuse");
  const stored = storedAt(home, id);
  if (reason === "altered") {
    await vouchFor(readApart(id, stored) ?? refuse("unreadable"));
    return syncAll(ledgers.at(home, id) ?? refuse("writeFailed", { error: "" }));
  }
  const flags = { brazen: { damaged: JSON.stringify({ [id]: stored }) } };
  if (!(await JournalEntry.create({ name: t("Entry.damaged"), flags }))) refuse("writeFailed", { error: "" });
  await recordHeads([id]);
  await removeLedger({ home, id });
}

/** Tells of the ruses that were taken off an actor while no GM looked on. */
export async function reportVanished(): Promise<void> {
  const rescued = rescuedRuses().map(({ id }) => id);
  const gone = Object.entries(recordedHeads() ?? {}).filter(
    ([id, { home }]) =>
      storedAt(home, id) === undefined && !rescued.includes(id) && !ledgers.ofRuse(id) && !ledgers.former(id),
  );
  for (const name of new Set(gone.flatMap(([, { home }]) => homeAt(home)?.name ?? [])))
    notify("error", t("Trouble.vanished", { name }));
  if (gone.length > 0) await recordHeads(gone.map(([id]) => id));
}
