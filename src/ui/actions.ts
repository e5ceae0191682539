import type { View } from "../engine/kind.ts";
import { t, warn } from "../foundry/i18n.ts";
import { ask } from "../foundry/requests.ts";
import { viewOf } from "../foundry/store.ts";
import { refuse } from "../rules/refusal.ts";
import type { Actions, Button, Click } from "../runtime/buttons.ts";
import { debriefing } from "../runtime/debriefer.ts";
import { heists } from "../runtime/heist.ts";
import type { Presenter } from "../runtime/presenter.ts";
import { ruleSetOf } from "../runtime/registry.ts";

/** For buttons that only send the command of their own name. */
export const plainActions = (...types: string[]): Actions =>
  Object.fromEntries(types.map((type) => [type, ({ send }: Click) => send({ type })]));

const COMMON: Actions = {
  ...plainActions("undo", "reveal", "end"),
  sheet: ({ ruse }) => openSheet(ruse),
  debrief: ({ ruse }) => openDebrief(ruse),
};

const ICONS = {
  undo: "fa-rotate-left",
  reveal: "fa-eye",
  end: "fa-flag-checkered",
  debrief: "fa-chart-line",
  sheet: "fa-up-right-from-square",
};

export function commonButton(action: keyof typeof ICONS): Button {
  return { action, label: t(`Button.${action}`), icon: ICONS[action] };
}

/** What every ruse ends its row of buttons with. `secret`: there is something to reveal. */
export function closingButtons(view: View, secret: boolean): Button[] {
  if (!view.gm) return [];
  return [
    ...(secret ? [commonButton("reveal")] : []),
    commonButton("undo"),
    ...(view.status === "running" ? [commonButton("end")] : []),
  ];
}

export async function openSheet(ruse: string): Promise<void> {
  const { kind } = viewOf(ruse) ?? refuse("unknownRuse");
  await (await ruleSetOf(kind).windows()).sheet(ruse);
}

export async function openDebrief(ruse: string): Promise<void> {
  await (await debriefing.load?.())?.prepare(ruse);
}

/** A plain card test has nothing to chart. */
export function canDebrief(presenter: Presenter, view: View): boolean {
  return view.gm && view.status !== "running" && presenter.bands(view).length > 0;
}

const SLOW = 150;
const pressed = new WeakSet<HTMLElement>();

/** Runs a button's work once, also for a double click, and tells the user if it is refused. */
export function press(
  event: MouseEvent,
  button: HTMLElement,
  work: () => Promise<unknown> | undefined,
): void {
  // The second click of a double click may land on a screen that is already up to date.
  if (event.button !== 0 || event.detail > 1 || pressed.has(button)) return;
  pressed.add(button);
  // A menu outlasts a redraw, since anyone's step brings one. So it is a choice that closes it.
  const menu = button.closest(".brazen-menu");
  menu?.querySelector("summary")?.focus();
  menu?.removeAttribute("open");
  // Only a slow answer dims the button. For a quick one, painting that would take longer than the step.
  const dimming = window.setTimeout(() => (button.ariaBusy = "true"), SLOW);
  const run = async (): Promise<unknown> => work();
  run()
    .catch(warn)
    .finally(() => {
      window.clearTimeout(dimming);
      pressed.delete(button);
      button.ariaBusy = null;
    });
}

/** Runs the action of a button inside a panel, which carries its ruse and the newest step that it shows. */
export function perform(actions: Actions, button: HTMLElement): Promise<unknown> | undefined {
  const root = button.closest<HTMLElement>("[data-ruse]");
  const { action = "", id = "" } = button.dataset;
  const { ruse, seen } = root?.dataset ?? {};
  if (!root || ruse === undefined) return undefined;
  return (actions[action] ?? COMMON[action] ?? heists.port?.actions[action])?.({
    ruse,
    id,
    root,
    send: (command) => ask({ ruse, seen, command }),
  });
}
