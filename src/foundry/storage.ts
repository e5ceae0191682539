import { needlessPages } from "../engine/chain.ts";
import type { Ledger } from "../engine/ledger.ts";
import type { Storage } from "../engine/step-writer.ts";
import { refuse } from "../rules/refusal.ts";
import { createEntryFor } from "./shared-entry.ts";
import { homeAt, ledgers, readHome } from "./store.ts";

/** Merges ledgers, or parts of them, into their home. Resolves to that document. */
export async function writeLedgers(
  uuid: string,
  stored: Record<string, unknown>,
): Promise<Actor | JournalEntry> {
  const home = homeAt(uuid) ?? (await createEntryFor(uuid)) ?? refuse("unknownPerson");
  const data = { flags: { brazen: { ledgers: stored } } };
  // Nothing on a character sheet shows a ledger, so an open one need not be drawn again.
  if (home instanceof Actor) await home.update(data, { render: false });
  else await home.update(data, { render: false });
  return home;
}

export async function removeLedger({ home, id }: Pick<Ledger, "home" | "id">): Promise<void> {
  const document = homeAt(home);
  if (document instanceof Actor) await document.unsetFlag("brazen", `ledgers.${id}`);
  else await document?.unsetFlag("brazen", `ledgers.${id}`);
}

export const storage: Storage = {
  async append(id, part, options) {
    const home = await writeLedgers(part.home, { [id]: part });
    const keys = Object.values(part.pages).flatMap((page) => Object.keys(page));
    if (options?.again || !keys.every((key) => ledgers.at(part.home, id)?.holds(key))) readHome(home);
  },

  async keepOnly(ledger, page) {
    const home = homeAt(ledger.home);
    if (!(home instanceof JournalEntry)) return;
    const pages = foundry.utils.getProperty(home, `flags.brazen.ledgers.${ledger.id}.pages`);
    for (const old of needlessPages(Object.keys(pages ?? {}), ledger.entries, page)) {
      await home.unsetFlag("brazen", `ledgers.${ledger.id}.pages.${old}`);
    }
  },
};
