import type { Entry, Ledger } from "../engine/ledger.ts";
import { once } from "../engine/once.ts";
import { viewAt } from "../engine/reading.ts";
import { SHARED_HOME } from "../engine/step.ts";
import { runInBackground } from "../foundry/i18n.ts";
import { role } from "../foundry/role.ts";
import { ledgers } from "../foundry/store.ts";
import { thisViewer } from "../foundry/users.ts";
import type { RuleSetReading } from "../runtime/rule-set.ts";
import { openSites } from "./foundry/sites.ts";
import { siteKind } from "./model/kind.ts";

const startWatching = once(async () => (await import("./ui/watching.ts")).watch());

function onLedger(ledger: Ledger, fresh: readonly Entry[]): void {
  if (ledger.kind !== siteKind) return;
  if (openSites().length > 0) runInBackground(startWatching());
  for (const { before, after, step } of fresh) {
    const [was, now] = [before, after].map((point) => viewAt(siteKind, point, step.ruse, thisViewer()));
    const { name = "", level = "calm", heat = 0 } = now ?? {};
    if (was?.gm && was.level && was.level !== level) {
      Hooks.callAll("brazen.alarm", { id: step.ruse, name, level, heat }, was.level);
    }
  }
}

export const reading: RuleSetReading = {
  kind: siteKind,
  watch() {
    let lease: string | undefined;
    const catchUp = (): void => {
      const held = role.holder() === "this" ? role.lease() : undefined;
      if (held !== undefined && held !== lease && ledgers.at(SHARED_HOME, siteKind.name))
        runInBackground(import("./foundry/follow-up.ts").then((loaded) => loaded.catchUp()));
      lease = held;
    };
    role.listen(catchUp);
    catchUp();
    ledgers.listen(onLedger);
    if (openSites().length > 0) runInBackground(startWatching());
  },
};
