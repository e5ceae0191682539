import type { View } from "../engine/kind.ts";
import type { Entry, Ledger } from "../engine/ledger.ts";
import { isRecord } from "../engine/patch.ts";
import type { DisplayPerson, Viewer } from "../engine/people.ts";
import { lineOf, type HistoryLine, type Reading } from "../engine/reading.ts";
import { undoTarget } from "../engine/undo.ts";
import { listed, t } from "../foundry/i18n.ts";
import type { Button } from "./buttons.ts";
import type { Panel, Presenter } from "./presenter.ts";
import { rosterOf } from "./roster.ts";

type Labelled = Pick<DisplayPerson, "id" | "name" | "label">;

const isLabelled = (value: unknown): value is Labelled =>
  isRecord(value) && "id" in value && "label" in value;

/** A view of an earlier step, in which everyone has the label that they have on screen. */
function relabelled(then: View, shown: View): View {
  const people = new Map(
    Object.values(shown)
      .flat()
      .filter(isLabelled)
      .map(({ id, name, label }) => [id, { name, label }]),
  );
  const rename = (value: unknown): unknown =>
    isLabelled(value) ? { ...value, ...people.get(value.id) } : value;
  const fields = Object.entries<unknown>({ ...then }).map(
    ([key, value]) => [key, Array.isArray(value) ? value.map(rename) : rename(value)] as const,
  );
  return { ...then, ...Object.fromEntries(fields) };
}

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
