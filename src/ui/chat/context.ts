import type { View } from "../../engine/kind.ts";
import type { Entry, Ledger, StateAtStep } from "../../engine/ledger.ts";
import { isTakenBack } from "../../engine/posts.ts";
import { lineOf, newestSeen, read, type HistoryLine } from "../../engine/reading.ts";
import type { CardReference, NoteReference } from "../../foundry/chat.ts";
import { t } from "../../foundry/i18n.ts";
import { ledgers } from "../../foundry/store.ts";
import { senderOf, thisViewer } from "../../foundry/users.ts";
import type { Presenter } from "../../runtime/presenter.ts";
import { linesOf, withUndoNamed, wordsOf } from "../../runtime/wording.ts";
import { heldStep } from "../rolling.ts";

/** Where a card stands among those of its ruse that this user reads. */
export interface Place {
  readonly newest: boolean;
  /** The step of the card after it. */
  readonly next?: Entry | undefined;
}

/** A card tells this many steps after its own at most. The sheet's history has more. */
const MOST_STEPS = 16;

/** As things stand, short of a step whose dice are still rolling. */
function shownPoint(ledger: Ledger, ruse: string): StateAtStep | undefined {
  const held = heldStep(ruse);
  return held ? held.before : ledger.now;
}

/** The last step before this one that stands. */
function standingBefore(ledger: Ledger, { before }: Entry): StateAtStep | undefined {
  let point = before;
  while (point && ledger.isUndone(point)) point = point.previous;
  return point;
}

/** One step on a card. */
interface Row {
  readonly id?: string;
  readonly headline: string;
  readonly lines?: string[];
  readonly sums?: string[];
  readonly mark?: object | undefined;
}

const plain = (headline: string | undefined): Row[] => (headline ? [{ headline }] : []);

/** What completes an earlier step goes under that one, if it is on the same card. */
function rowsOf(presenter: Presenter, told: readonly HistoryLine<unknown>[], view: View): Row[] {
  const summing: Presenter = { ...presenter, describe: (event, then) => presenter.sums?.(event, then) ?? [] };
  const rows: Row[] = [];
  for (const whole of told) {
    for (const { event, completes } of presenter.partsOf?.(whole.event) ?? [{ event: whole.event }]) {
      const line = { ...whole, event, view: whole.view };
      const [headline, ...lines] = wordsOf(presenter, line, view, { brief: true });
      if (headline === undefined) continue;
      const earlier = completes === undefined ? undefined : rows.find(({ id }) => id === completes);
      if (earlier) earlier.lines?.push(headline, ...lines);
      else
        rows.push({
          id: line.step,
          headline,
          lines,
          sums: wordsOf(summing, line, view),
          mark: presenter.markOf?.(event),
        });
    }
  }
  return rows;
}

/**
 * For the template `card`. A card tells its own step and those after it that have no card, so a round of moves is
 * one card, and it shows how things stood after the last of them. Undefined where this viewer has no view of that.
 */
export function cardContext(
  presenter: Presenter,
  ledger: Ledger,
  { ruse, step }: CardReference,
  { newest, next }: Place,
): object | undefined {
  const { kind } = presenter;
  const viewer = thisViewer();
  const found = ledger.entry(step);
  const entry = found?.step.id === step ? found : undefined;
  const held = heldStep(ruse);
  if (held && entry && entry.index >= held.index) return { ruse, notice: t("Card.rolling") };
  // Such a card is about to be deleted.
  if (isTakenBack(ledger, entry)) return { ruse, notice: t("Card.undone") };

  const end = newest ? shownPoint(ledger, ruse) : next ? standingBefore(ledger, next) : entry?.after;
  const told =
    (end && read(kind, ledger, ruse, viewer, { point: end, lines: MOST_STEPS + 1 })?.history) ?? [];
  const since = told.filter((line) => (ledger.entry(line.step)?.index ?? -1) > (found?.index ?? -1));
  const point = newest ? end : entry && (ledger.entry(since[0]?.step ?? "") ?? entry).after;
  const reading = point && read(kind, ledger, ruse, viewer, { point, lines: 0 });
  if (!reading) return undefined;
  const { view } = reading;
  const undoOf = (each: Entry | undefined): string | undefined =>
    each?.step.undoes && linesOf(presenter, each, view, viewer)?.[0];
  // The card before it shows the same state.
  if (entry?.step.undoes && !newest && since.length === 0)
    return { ruse, notice: undoOf(entry) ?? t("Card.updated") };

  const line = entry && lineOf(kind, entry, viewer);
  const last = newest && !held ? newestSeen(ledger, ruse, viewer) : undefined;
  const steps = [
    ...plain(undoOf(entry)),
    ...plain(since.length > MOST_STEPS ? t("Card.inHistory") : undefined),
    ...rowsOf(
      presenter,
      [...(line && since.length <= MOST_STEPS ? [line] : []), ...since.slice(0, MOST_STEPS).reverse()],
      view,
    ),
    ...plain(last === entry ? undefined : undoOf(last)),
  ];
  const live = newest && ledger === ledgers.ofRuse(ruse);
  const panel = presenter.card({ ...reading, history: newest ? told : [], line, newest: live });
  return {
    ruse,
    seen: live ? reading.seen : undefined,
    view,
    steps,
    locked: viewer.gm && !view.gm,
    ...(live ? withUndoNamed(panel, presenter, ledger, view, viewer) : { ...panel, buttons: [], menu: [] }),
  };
}

export function noteContext(
  presenter: Presenter,
  ledger: Ledger | undefined,
  message: ChatMessage,
  reference: NoteReference,
): object | undefined {
  const author = game.users.get(message.author?.id ?? "");
  const authorOwns = (uuid: string): boolean => author !== undefined && senderOf(author).owns(uuid);
  if (!ledger) {
    const loose = presenter.looseNote?.({ id: message.id ?? "", note: reference.note, authorOwns, message });
    return loose && { ruse: "", ...loose };
  }
  const point = shownPoint(ledger, reference.ruse);
  const reading = point && read(presenter.kind, ledger, reference.ruse, thisViewer(), { point, lines: 0 });
  const panel =
    reading &&
    presenter.note?.({ id: message.id ?? "", note: reference.note, authorOwns, view: reading.view });
  const closed = ledger !== ledgers.ofRuse(reference.ruse) && { buttons: [], menu: [] };
  return panel && { ruse: reference.ruse, seen: reading.seen, view: reading.view, ...panel, ...closed };
}
