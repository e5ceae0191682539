import { refuse } from "../rules/refusal.ts";
import type { Storage } from "../ruse/referee.ts";
import { SHARED_HOME, SHARED_ID } from "../ruse/step.ts";
import { t } from "./i18n.ts";
import { homeAt, ledgers, readHome } from "./store.ts";

async function createShared(): Promise<JournalEntry | undefined> {
  try {
    await JournalEntry.create({ _id: SHARED_ID, name: t("SharedLedger") }, { keepId: true });
  } catch (error) {
    // Another GM's tab may have been quicker.
    if (!game.journal.has(SHARED_ID)) throw error;
  }
  return game.journal.get(SHARED_ID);
}

export const storage: Storage = {
  async append(id, part) {
    const home = homeAt(part.home) ?? (part.home === SHARED_HOME ? await createShared() : undefined);
    if (!home) refuse("unknownPerson");
    const data = { flags: { brazen: { ledgers: { [id]: part } } } };
    // Nothing on a character sheet shows a ledger, so an open one need not be drawn again.
    if (home instanceof Actor) await home.update(data, { render: false });
    else await home.update(data, { render: false });
    const keys = Object.values(part.pages).flatMap((page) => Object.keys(page));
    if (!keys.every((key) => ledgers.at(part.home, id)?.holds(key))) readHome(home);
  },

  async keepOnly(ledger, page) {
    const home = homeAt(ledger.home);
    if (!(home instanceof JournalEntry)) return;
    const pages = foundry.utils.getProperty(home, `flags.brazen.ledgers.${ledger.id}.pages`);
    for (const old of Object.keys(pages ?? {}).reverse()) {
      if (old !== page) await home.unsetFlag("brazen", `ledgers.${ledger.id}.pages.${old}`);
    }
  },
};
