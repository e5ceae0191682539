import type { Ledger } from "../engine/ledger.ts";
import { within } from "../engine/timer.ts";
import { notify, t } from "../foundry/i18n.ts";
import { archiveIdOf, archiveOf } from "../foundry/journal.ts";
import { ask } from "../foundry/requests.ts";
import { removeLedger } from "../foundry/storage.ts";
import { ledgers } from "../foundry/store.ts";
import { timer } from "../foundry/timer.ts";
import { vault } from "../foundry/vault.ts";
import { refuse } from "../rules/refusal.ts";
import { storeArchive } from "./archive-pages.ts";

const TIMEOUT_MS = 15_000;

/** Turns a ruse that is over into a journal entry, and only then removes its ledger. Resolves to the entry's UUID. */
export async function archive(ruse: string): Promise<string> {
  if (!game.user.isGM) refuse("gmOnly");
  await vault.ready();
  const ledger = ledgers.ofRuse(ruse) ?? ledgers.all.find(({ id, locked }) => id === ruse && locked);
  if (!ledger) return archiveOf(ruse)?.uuid ?? refuse("unknownRuse");
  if (ledger.locked) return putAway(ledger);
  await ask({ ruse, command: { type: "archive" } });
  if (!(await removed(ledger))) refuse("archiveDelayed");
  return done(ledgers.former(ruse) ?? ledger);
}

/** A ruse that this browser cannot unseal can be put away while it runs, since nobody can end it. */
async function putAway(ledger: Ledger): Promise<string> {
  // It ends the ruse for everyone, so it is not for a GM who has merely not typed the passphrase yet.
  if (vault.lacksKey()) refuse("notLostYet");
  await storeArchive(ledger);
  // A GM who has the old passphrase may have played on meanwhile, and that step must not go with the ledger.
  if (!game.journal.has(archiveIdOf(ledgers.at(ledger.home, ledger.id) ?? ledger))) refuse("stale");
  await removeLedger(ledger);
  return done(ledger);
}

/** The referee goes on trying after this has given up. */
async function removed({ home, id }: Ledger): Promise<boolean | undefined> {
  let stop = (): void => undefined;
  const gone = new Promise<boolean>((resolve) => {
    const check = (): void => (ledgers.at(home, id) ? undefined : resolve(true));
    stop = ledgers.listen(check);
    check();
  });
  return (await within(timer, TIMEOUT_MS, gone).finally(stop)) ?? ledgers.archived(id) !== undefined;
}

function done(ledger: Ledger): string {
  const id = archiveIdOf(ledger);
  const entry = game.journal.get(id);
  notify("info", entry ? t("Archive.done", { name: entry.name }) : t("Archive.doneUnseen"));
  return `JournalEntry.${id}`;
}
