import type { View } from "../engine/kind.ts";
import { GMS, type Ledger, type StateAtStep } from "../engine/ledger.ts";
import { viewAt } from "../engine/reading.ts";
import { Reconciler, type Fate } from "../engine/reconciler.ts";
import { SHELF_HOME } from "../engine/step.ts";
import { onError } from "../foundry/i18n.ts";
import type { RuntimePorts } from "../foundry/request-client.ts";
import { role } from "../foundry/role.ts";
import { removeLedger, writeLedgers } from "../foundry/storage.ts";
import { ledgers } from "../foundry/store.ts";
import { timer } from "../foundry/timer.ts";
import { thisViewer } from "../foundry/users.ts";
import { refuse } from "../rules/refusal.ts";
import { deleteCards, postCards } from "./chat-cards.ts";
import { recordHeads } from "./heads.ts";
import { ALL_RULE_SETS, ruleSetOf } from "./registry.ts";
import { shelveSoon } from "./shelving.ts";

export async function syncWorld(ledger: Ledger, ruse: string, fate: Fate): Promise<void> {
  if (ledger.locked) return;
  const viewer = thisViewer();
  const at = (point: StateAtStep | undefined): View | undefined => viewAt(ledger.kind, point, ruse, viewer);
  const sideEffects = await ruleSetOf(ledger.kind.name).sideEffects?.();
  await sideEffects?.sync({
    id: ruse,
    ledger,
    fate,
    view: at(ledger.now),
    before: at(ledger.newest(ruse, (to) => to === GMS)?.before),
    get undone() {
      return ledger.undone.filter(({ step }) => step.ruse === ruse).flatMap((point) => at(point) ?? []);
    },
  });

  if (fate === "kept" && !ledger.kind.shared && at(ledger.now)?.status !== "running") shelveSoon();
}

/** What the referee's tab does outside the ledgers. */
export const reconciler = new Reconciler({
  ledgers,
  timer,
  onError,
  role,
  now: Date.now,
  postCards,
  deleteCards,
  async isNeeded({ id }) {
    return (await Promise.all(ALL_RULE_SETS.flatMap((ruleSet) => ruleSet.buildsOn?.(id) ?? []))).includes(
      true,
    );
  },
  syncWorld,
  recordHeads,
  remove: removeLedger,
  async copy(ledger, to) {
    if (to === "archive") await (await import("./archive-pages.ts")).storeArchive(ledger);
    else await writeLedgers(SHELF_HOME, { [ledger.id]: ledger.storedAt(SHELF_HOME) });
    if (to === "shelf" && !ledgers.at(SHELF_HOME, ledger.id)) refuse("writeFailed", { error: "" });
  },
});

export const runtimePorts: RuntimePorts = {
  afterCommit: (ledger, entry) => reconciler.afterCommit(ledger, entry),
  async followUp(ledger, send) {
    for (const ruleSet of ALL_RULE_SETS) await ruleSet.followUp?.(ledger, send);
  },
};

/** For a tab that has just become the referee. */
export async function catchUp(): Promise<void> {
  await reconciler.catchUp();
  shelveSoon();
}
