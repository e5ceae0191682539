import { isOver } from "../engine/reading.ts";
import { referenceOf } from "../foundry/chat.ts";
import { actorUuidOf, flagOf } from "../foundry/documents.ts";
import { notify, runInBackground, t } from "../foundry/i18n.ts";
import { role } from "../foundry/role.ts";
import { homeOf } from "../foundry/shared-entry.ts";
import { ledgers, loadKinds, viewOf } from "../foundry/store.ts";
import { gmOnline } from "../foundry/users.ts";
import { hasHeads } from "../foundry/vault.ts";
import { watchWorld } from "../foundry/watch.ts";

const BACKUP_DELAY_MS = 5000;
/** Finished ruses are looked at this long after the start, so that their code does not hold up the page. */
const FINISHED_DELAY_MS = 2000;

const duties = (): Promise<typeof import("./duties.ts")> => loadKinds().then(() => import("./duties.ts"));

/** One tab acts for all: the referee's, or while there is none, that of the user who caused it. */
const isMine = (by: string): boolean =>
  role.holder() === "nobody" ? by === game.user.id : role.holder() === "this";

/** At `ready`. In a world with no ruse it fetches nothing more. */
export function watchRuses(): void {
  watchWorld((losses, { by, replaced }) => {
    // A tab that was cut off takes for lost what it has only missed.
    if (role.standing() !== "current") return;
    const act = (): void => runInBackground(duties().then(({ onLoss }) => onLoss(losses, replaced)));
    if (isMine(by)) act();
    // The tab that holds the role may have closed.
    else if (game.user.isGM) window.setTimeout(act, BACKUP_DELAY_MS);
  });

  let lease: string | undefined;
  role.listen(() => {
    const held = role.holder() === "this" ? role.lease() : undefined;
    const work =
      ledgers.homes.length > 0 ||
      hasHeads() ||
      game.journal.some((entry) => flagOf(entry, "rescued") !== undefined);
    if (held !== undefined && held !== lease && work) {
      const takeOver = (): void => runInBackground(duties().then((loaded) => loaded.takeOver()));
      if (ledgers.all.some((ledger) => ledger.kind.shared || !isOver(ledger))) takeOver();
      else window.setTimeout(takeOver, FINISHED_DELAY_MS);
    }
    lease = held;
  });

  Hooks.on("createChatMessage", (message) => {
    const card = role.holder() === "this" ? referenceOf(message) : undefined;
    if (card && "step" in card) runInBackground(duties().then(({ onCard }) => onCard(card)));
  });

  Hooks.on("updateActor", (actor, changes, _options, by) => {
    if (!Object.keys(changes).some((key) => key.endsWith("ownership")) || ledgers.homes.length === 0) return;
    for (const ledger of ledgers.all) ledgers.notify(ledger);
    if (game.user.isGM && isMine(by)) {
      runInBackground(
        import("../runtime/chat-cards.ts").then(({ readdressCards }) => readdressCards(actorUuidOf(actor))),
      );
    }
  });

  Hooks.on("renderApplicationV2", (application: object, html: HTMLElement) => {
    const shown = "document" in application && game.user.isGM ? application.document : undefined;
    // Foundry draws each page in a sheet of its own, inside the entry's.
    const entry = shown instanceof foundry.documents.JournalEntryPage ? shown.parent : shown;
    if (!(entry instanceof JournalEntry) || flagOf(entry, "archived") === undefined) return;
    runInBackground(
      import("./archive-window.ts").then(({ decorateArchive }) => decorateArchive(entry, html)),
    );
  });

  // With no GM there to rescue it, a ruse would go with its document.
  const mayDelete = (actor: Actor | null): boolean => {
    const home = actor && !gmOnline() ? homeOf(actor) : undefined;
    if (!ledgers.all.some((ledger) => ledger.home === home && viewOf(ledger.id))) return true;
    notify("warning", t("Rescue.needsGM"));
    return false;
  };
  Hooks.on("preDeleteActor", mayDelete);
  Hooks.on("preDeleteToken", (token) => token.actorLink || mayDelete(token.actor));
}
