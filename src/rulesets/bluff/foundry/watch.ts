import { flagOf } from "../../../foundry/documents.ts";
import { runInBackground } from "../../../foundry/i18n.ts";
import { ask } from "../../../foundry/requests.ts";
import { role } from "../../../foundry/role.ts";
import { ledgers, viewsOf } from "../../../foundry/store.ts";
import { onTurnEnd } from "../../../foundry/turns.ts";
import { bluffKind } from "../model/kind.ts";
import type { BluffView } from "../model/view.ts";

const unguarded = (view: BluffView): boolean => view.observers.some(({ secrets }) => secrets?.unguarded);

const followsClock = (view: BluffView): boolean =>
  !!(view.secrets?.erosion ?? view.secrets?.company) || unguarded(view);

const followsTracker = (view: BluffView): boolean =>
  view.pool?.apart !== undefined ||
  view.observers.some(({ secrets }) => secrets?.unexpected) ||
  unguarded(view);

/** Every GM's tab reports what it sees, so none needs to know who the referee is. It counts once. */
function report(concerns: (view: BluffView) => boolean, command: object): void {
  for (const view of viewsOf(bluffKind)) {
    if (view.gm && view.status === "running" && concerns(view)) {
      runInBackground(ask({ ruse: view.id, command }, { unattended: true }));
    }
  }
}

const followsSight = (view: BluffView): boolean => view.pool !== undefined;

/** Another effect on DCV has come or gone, which may change what ours must do. */
async function redoEffects(effect: ActiveEffect): Promise<void> {
  if (role.holder() !== "this" || flagOf(effect) !== undefined) return;
  for (const { id } of viewsOf(bluffKind).filter(unguarded)) {
    const ledger = ledgers.ofRuse(id);
    if (ledger) await (await import("./dcv-effects.ts")).syncEffects(ledger, "kept");
  }
}

export function watchWorld(): void {
  if (!game.user.isGM) return;
  Hooks.on("updateWorldTime", () => report(followsClock, { type: "tick" }));
  onTurnEnd((turn) => report(followsTracker, { type: "turn", ...turn }));
  // A crew that is dragged as one moves in several updates.
  const look = foundry.utils.debounce(() => report(followsSight, { type: "look" }), 100);
  for (const hook of ["updateToken", "createWall", "updateWall", "deleteWall"] as const) {
    Hooks.on(hook, () => {
      if (viewsOf(bluffKind).some(followsSight)) look();
    });
  }
  for (const hook of ["createActiveEffect", "updateActiveEffect", "deleteActiveEffect"] as const) {
    Hooks.on(hook, (effect: ActiveEffect) => runInBackground(redoEffects(effect)));
  }
}
