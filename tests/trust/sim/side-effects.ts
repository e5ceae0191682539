// What a tab does outside the ledgers: the module's own decisions, with the simulated server in Foundry's place.
import { headsOf, parseHeads } from "../../../src/engine/heads.ts";
import { audiencesToPost, cardsToDelete } from "../../../src/engine/posts.ts";
import type { ReconcilerPorts } from "../../../src/engine/reconciler.ts";
import { SHELF_HOME } from "../../../src/engine/step.ts";
import { BennyKeeper } from "../../../src/rulesets/disguise/model/receipts.ts";
import { effectsDue } from "../../../src/rulesets/bluff/model/effects.ts";
import { syncActs } from "../../../src/site/model/acts.ts";
import { sitesAt } from "../../../src/site/model/details.ts";
import { buildsOn } from "../../../src/site/model/settle.ts";
import type { Tab } from "./tab.ts";

export function sideEffectsOf(tab: Tab): Partial<ReconcilerPorts> {
  const { data, ledgers, write } = tab;
  const keeper = new BennyKeeper(
    tab.planted("bennies", {
      read: (holder) => data.bennies[holder],
      write: (holder, count, receipts) => write(["bennies", holder], { count, receipts }),
      gainer: () => undefined,
      ledgers: () => ledgers.all.filter(({ kind }) => kind.name === "disguise"),
      now: tab.now,
    }),
  );

  const doorAt = ({ uuid }) => {
    const { state = "shut", receipt } = data.doors[uuid] ?? {};
    return {
      ...{ state, acted: "locked", receipt: receipt ? JSON.parse(receipt) : undefined },
      write: (next, to = state) => write(["doors", uuid], { state: to, receipt: JSON.stringify(next) ?? "" }),
    };
  };

  const cardsOf = (ruse: string) => Object.entries(data.cards).filter(([, card]) => card.ruse === ruse);

  return {
    async postCards(ledger, entry) {
      const { ruse, id: step } = entry.step;
      for (const to of audiencesToPost(
        ledger,
        entry,
        cardsOf(ruse).map(([, card]) => card),
      )) {
        if (!data.cards[entry.key + to]) await write(["cards", entry.key + to], { ruse, step, to });
      }
    },

    async deleteCards(ledger, ruse) {
      for (const id of cardsToDelete(ledger, cardsOf(ruse))) await write(["cards", id]);
    },

    async syncWorld(ledger, ruse, fate) {
      if (ledger.locked) return;
      if (ledger.kind.name === "disguise") await keeper.sync(ledger, fate);
      const site = ledger.kind.name === "site" && sitesAt(ledger.now)[ruse];
      if (site && !site.closed) await syncActs(ruse, site, doorAt);
      if (ledger.kind.name !== "bluff") return;
      const { wanted } = effectsDue(ledger, fate);
      for (const [id, effect] of Object.entries(data.effects)) {
        if (effect.ruse === ruse && !wanted.some(({ step }) => step === id)) await write(["effects", id]);
      }
      for (const { step, actor } of wanted)
        if (!data.effects[step]) await write(["effects", step], { ruse, actor });
    },

    async recordHeads() {
      const text = JSON.stringify(headsOf(ledgers, parseHeads(data.heads.text ?? "")));
      if (text !== data.heads.text) await write(["heads"], { text });
    },

    isNeeded: async ({ id }) => buildsOn(ledgers, id),

    async copy(ledger, to) {
      const { id, home, head } = ledger;
      const archive = `JournalEntry.${head.key}`;
      if (to === "shelf") await write(["flags", SHELF_HOME, "ledgers", id], ledger.storedAt(SHELF_HOME));
      else if (!data.flags[archive])
        await write(["flags", archive], { archived: id, ledgers: { [id]: ledger.storedAt(home) } });
    },

    remove: ({ home, id }) => write(["flags", home, "ledgers", id]),
  };
}
