import type { View } from "../engine/kind.ts";
import { relabelled } from "../engine/labels.ts";
import type { Entry, Ledger } from "../engine/ledger.ts";
import type { Viewer } from "../engine/people.ts";
import { lineOf, viewAt, type HistoryLine, type Reading } from "../engine/reading.ts";
import { undoTarget } from "../engine/undo.ts";
import { listed, t } from "../foundry/i18n.ts";
import type { Button } from "./buttons.ts";
import type { Panel, Presenter } from "./presenter.ts";
import { rosterOf } from "./roster.ts";

/**
 * The one way in which a step is put into words: from its event, and from the view just after it. `shown`, the view
 * that the words stand beside, gives only the labels. `brief` is for a card.
 */
export function wordsOf(
  presenter: Presenter,
  { event, view: then }: HistoryLine<unknown>,
  shown: View,
  { brief = false } = {},
): string[] {
  if (!then) return [];
  const view = relabelled(then, shown);
  return (brief ? presenter.brief?.(event, view) : undefined) ?? presenter.describe(event, view);
}

/** What this viewer reads of a step on a card. Undefined if they were told nothing. */
export function linesOf(
  presenter: Presenter,
  entry: Entry,
  shown: View,
  viewer: Viewer,
): string[] | undefined {
  const [undone] = entry.undid.flatMap((point) => lineOf(presenter.kind, point, viewer) ?? []);
  if (undone) return [t("Card.tookBack", { step: presenter.stepName(undone.event) })];
  const line = lineOf(presenter.kind, entry, viewer);
  const lines = line && wordsOf(presenter, line, shown, { brief: true });
  return lines?.length ? lines : undefined;
}

/** A reading's history in words, newest first and without the bookkeeping. */
export function historyOf(
  presenter: Presenter,
  { history, view }: Reading,
): { at: number; lines: string[] }[] {
  return history
    .map((line) => ({ at: line.at, lines: wordsOf(presenter, line, view) }))
    .filter(({ lines }) => lines.length > 0);
}

/** What a site adds to a ruse's own steps, and which of those it has taken back. */
export interface Asides {
  readonly lines: readonly { readonly at: number; readonly text: string }[];
  readonly retracted: readonly string[];
}

/** All that this viewer was told and that stands, oldest first, and how things stood at last. */
export function recordOf(presenter: Presenter, ledger: Ledger, viewer: Viewer, asides?: Asides): string[] {
  const last = viewAt(presenter.kind, ledger.now, ledger.id, viewer);
  const own: Asides["lines"][number][] = [];
  for (let point = ledger.now, at = Infinity; point; point = point.previous) {
    const line = asides?.retracted.includes(point.step.id)
      ? undefined
      : lineOf(presenter.kind, point, viewer);
    const shown = last ?? line?.view;
    const text = line && shown && wordsOf(presenter, line, shown).join(" ");
    // Two GMs' clocks can disagree, and the steps must keep their order.
    if (text) own.unshift({ at: (at = Math.min(at, line.at)), text });
  }
  const lines = [...own, ...(asides?.lines ?? [])].sort((a, b) => a.at - b.at).map(({ text }) => text);
  if (!last) return lines;
  const about = subtitleOf(presenter, last) ?? "";
  return [
    ...(lines.some((line) => line.includes(about)) ? [] : [about]),
    ...lines,
    ...bandLines(presenter, last),
  ];
}

/** Who stands where, a line for each band. */
export function bandLines(presenter: Presenter, view: View): string[] {
  return rosterOf(presenter, view)
    .filter(({ tone }) => tone !== "unknown")
    .map(({ label, figures }) =>
      t("Card.standing", { band: label, names: listed(figures.map((each) => each.label)) }),
    );
}

/** What tells one ruse of a deceiver from the next: its claim or its disguise. */
export function subtitleOf(presenter: Presenter, view: View): string | undefined {
  return presenter.card({ view, seen: "", history: [], line: undefined, newest: false }).subtitle;
}

/** When a ruse began, by the clock on the wall. */
export function startOf(ledger: Ledger, ruse: string): string {
  const at =
    ledger.entries.find(({ step }) => step.ruse === ruse)?.step.at ?? ledger.entries[0]?.step.at ?? 0;
  return new Date(at).toLocaleString(game.i18n.lang, { dateStyle: "medium", timeStyle: "short" });
}

/** A panel whose Undo says what it would take back. */
export function withUndoNamed(
  panel: Panel,
  presenter: Presenter,
  ledger: Ledger,
  view: View,
  viewer: Viewer,
): Panel {
  const target = view.gm ? undoTarget(ledger.now, view.id) : undefined;
  const line = target && lineOf(presenter.kind, target, viewer);
  if (!line) return panel;
  const named = (button: Button): Button =>
    button.action === "undo"
      ? {
          ...button,
          label: t("Button.undoStep", { step: presenter.stepName(line.event) }),
          hint: wordsOf(presenter, line, view)[0],
        }
      : button;
  return { ...panel, buttons: panel.buttons.map(named), menu: panel.menu?.map(named) };
}
