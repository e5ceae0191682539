import { runInBackground } from "../../foundry/i18n.ts";
import { onKnownChange, viewsOf } from "../../foundry/store.ts";
import type { RuleSetReading } from "../../runtime/rule-set.ts";
import { watchWorld } from "./foundry/watch.ts";
import { bluffKind } from "./model/kind.ts";

/** Opens the GM's dialog once for each proposal that waits, now or later. */
function watchProposals(): void {
  if (!game.user.isGM) return;
  const opened = new Set<string>();
  const open = (): void => {
    for (const { id, gm, status, proposal } of viewsOf(bluffKind)) {
      if (!gm || status !== "running" || proposal?.agreed !== false || opened.has(id)) continue;
      opened.add(id);
      runInBackground(import("./ui/step-windows.ts").then(({ openProposal }) => openProposal(id)));
    }
  };
  onKnownChange((ledger) => {
    if (ledger.kind === bluffKind && ledger.entries.length === 1) open();
  });
  open();
}

export const reading: RuleSetReading = {
  kind: bluffKind,
  watch() {
    watchWorld();
    watchProposals();
  },
};
