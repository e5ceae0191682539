import type { Entry, Ledger } from "../engine/ledger.ts";
import { payloadFor, viewAt } from "../engine/reading.ts";
import { notify } from "../foundry/i18n.ts";
import { showDice } from "../foundry/rolls.ts";
import { gmIds, ownerIds, thisViewer } from "../foundry/users.ts";
import { ruleSetOf } from "../runtime/registry.ts";
import { linesOf } from "../runtime/wording.ts";

/** Open dice look like those of the deceiver's player, and secret ones like the GM's. */
export async function throwDice(ledger: Ledger, entry: Entry): Promise<void> {
  const payload = payloadFor(entry, thisViewer());
  const open = entry.step.open.find(({ dice }) => dice)?.dice ?? [];
  const gm = game.users.activeGM ?? game.user;
  const owners = ownerIds(ledger.home).flatMap((id) => game.users.get(id) ?? []);
  const player = owners.find(({ character }) => character?.uuid === ledger.home) ?? owners[0];
  if (payload !== entry.secret) return showDice(payload?.dice ?? [], player ?? gm, null);
  const secret = [...(payload?.dice ?? [])];
  for (const { faces } of open)
    secret.splice(
      secret.findIndex((each) => each.faces.join() === faces.join()),
      1,
    );
  await Promise.all([showDice(open, player ?? gm, null), showDice(secret, gm, gmIds())]);
}

let region: HTMLElement | undefined;

/** Reads a step out to screen readers. An undo that leaves no card behind is told in a notification. */
export async function announceStep(ledger: Ledger, entry: Entry): Promise<void> {
  const viewer = thisViewer();
  const ruleSet = ruleSetOf(ledger.kind.name);
  const payload = payloadFor(entry, viewer);
  // The site's steps without a card are bookkeeping.
  if (!payload || (ruleSet.internal && !payload.loud)) return;
  region ??= document.body.appendChild(
    Object.assign(document.createElement("div"), { className: "brazen-announcer", role: "status" }),
  );
  const presenter = await ruleSet.presenter();
  const [before, after] = [entry.before, entry.after].map((point) =>
    viewAt(presenter.kind, point, entry.step.ruse, viewer),
  );
  const view = after ?? before;
  const text = view && linesOf(presenter, entry, view, viewer)?.join(" ");
  if (!text) return;
  if (!after) {
    notify("info", text);
    return;
  }
  region.textContent = text;
  // Cleared again, so that it is not met a second time by someone reading down the page.
  const said = region.firstChild;
  window.setTimeout(() => said?.remove(), 5000);
}
