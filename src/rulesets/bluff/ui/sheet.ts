import type { HistoryLine } from "../../../engine/reading.ts";
import { number, t } from "../../../foundry/i18n.ts";
import { nextDoubling } from "../../../rules/bluff/crowd.ts";
import type { Actions } from "../../../runtime/buttons.ts";
import { groupsOf } from "../../../runtime/roster.ts";
import { Fields } from "../../../ui/fields.ts";
import type { SheetPresenter, SheetState } from "../../../ui/windows/ruse-sheet.ts";
import { parseFace, parseTotal } from "../model/commands.ts";
import type { BluffObserver, BluffView } from "../model/kind.ts";
import { headcountOf, type BluffEvent } from "../model/state.ts";
import { meet } from "./actions.ts";
import { sheetButtons } from "./buttons.ts";
import { observerActions, observerPanel } from "./observer-panel.ts";
import { offerOf } from "./offers.ts";
import { outlookOf } from "./outlook.ts";
import { poolOf } from "./pool.ts";
import { claimOf, presenter, sayingUnseen, tagsOf, withCrowds } from "./presenter.ts";
import { promptsOf } from "./prompts.ts";
import { roomOf, roundOf } from "./room.ts";
import { companionText, rollLines } from "./sums.ts";
import { VARIANTS, variantFields, variantsIn } from "./variants.ts";

/** The totals that this viewer was told, oldest first, as the points of a line 100 wide and 24 high. */
function sparklineOf(history: readonly HistoryLine<BluffEvent>[]): object | undefined {
  const totals = history.flatMap(({ event }) => event.total ?? []).reverse();
  const moves = totals.filter((total, index) => total !== totals[index - 1]);
  if (moves.length < 2) return undefined;
  const high = Math.max(...moves);
  const point = (total: number, index: number): string =>
    [2 + (96 * index) / (moves.length - 1), 22 - (20 * total) / high].map((n) => n.toFixed(1)).join();
  return {
    points: moves.map(point).join(" "),
    first: moves[0],
    words: t("Bluff.sparkline", { totals: moves.join(", ") }),
  };
}

/** The companions, each with how they did. */
function crewOf({ crew, gm, status }: BluffView): object[] {
  return crew.map((companion) => {
    const { quiet, check } = companion;
    const played = check ? (check.success ? "fa-check" : "fa-xmark") : "fa-comment";
    const icon = quiet ? "fa-comment-slash" : played;
    return { ...companion, icon, words: companionText(companion), mayLeave: gm && status === "running" };
  });
}

function noteOf(observer: BluffObserver, view: BluffView): string | undefined {
  const { id, bracket, secrets } = observer;
  if (view.question?.askers.includes(id)) return t("Bluff.Observer.asking");
  if (!observer.present) return t("Bluff.Observer.behind");
  return secrets && bracket !== "exposed" ? t("Bluff.Observer.left", { points: secrets.left }) : undefined;
}

function headcountText({ secrets, observers }: BluffView): string {
  const headcount = headcountOf(observers);
  const next = secrets?.pace === "doubling" ? nextDoubling(headcount) : undefined;
  return t(next === undefined ? "Bluff.headcount" : "Bluff.headcountNext", {
    count: number(headcount),
    next: number(next ?? 0),
  });
}

function gmBody(view: BluffView, { selected, ignored }: SheetState): object | undefined {
  const { secrets, pool, observers } = view;
  if (!secrets || !pool || view.status !== "running") return undefined;
  return {
    offer: view.question ? undefined : offerOf(view, ignored),
    observer: observerPanel(
      observers.find(({ id }) => id === selected),
      view,
    ),
    headcount: headcountText(view),
    outlook: outlookOf(view),
    variants: variantFields(VARIANTS, { ...secrets, erosion: secrets.erosion?.per ?? "off" }, view),
    total: { name: "total", label: t("Bluff.Field.total"), value: pool.total },
    turn: pool.faces.length > 0 && [
      {
        name: "index",
        label: t("Bluff.Field.die"),
        choices: Object.fromEntries(
          pool.faces.map((face, index) => [index, t("Bluff.dieAt", { position: index + 1, face })]),
        ),
      },
      { name: "face", label: t("Bluff.Field.face") },
    ],
  };
}

/** With more observers than this, an empty bracket shrinks to its icon. */
const MOST_IN_ROOM = 5;

/** The brackets side by side, and apart from them those whose bracket this viewer does not know. */
function tracksOf(view: BluffView, selected: string | undefined): object[] {
  const selectable = view.gm && view.pool !== undefined && view.status === "running";
  const groups = groupsOf(presenter, withCrowds(view))
    .map(sayingUnseen)
    .map((group) => ({
      ...group,
      ...(group.figures.length === 0 &&
        view.observers.length > MOST_IN_ROOM && { label: "", meaning: group.label }),
      figures: group.figures
        .toSorted((a, b) => (a.secrets?.left ?? 0) - (b.secrets?.left ?? 0))
        .map((each) => ({ ...each, note: noteOf(each, view), selectable, selected: each.id === selected })),
    }));
  const tracks = [
    groups.filter(({ tone }) => tone !== "unknown"),
    groups.filter(({ tone }) => tone === "unknown"),
  ];
  return tracks
    .filter((track) => track.some(({ figures }) => figures.length > 0))
    .map((track) => ({ track }));
}

const actions: Actions = {
  ...observerActions,
  meetOffered: (click) => meet(click, click.id.split(" ")),
  configure({ root, send }) {
    const fields = new Fields(root);
    const changes = variantsIn(VARIANTS, (name, parse) => fields.changed(name, parse));
    return fields.submit(
      VARIANTS.map((key) => `variant-${key}`),
      changes,
      () => send({ type: "configure", ...changes }),
    );
  },
  setTotal({ root, send }) {
    const fields = new Fields(root);
    const total = fields.required("total", parseTotal);
    fields.throwIfInvalid();
    return fields.submit(["total"], { total }, () => send({ type: "setTotal", total }));
  },
  setFace({ root, send }) {
    const fields = new Fields(root);
    const face = fields.required("face", parseFace);
    fields.throwIfInvalid();
    return fields.submit(["face"], { face }, () =>
      send({ type: "setFace", index: fields.text("index"), face }),
    );
  },
};

export const sheetPresenter: SheetPresenter<BluffView, BluffEvent> = {
  presenter,
  templates: ["bluff/picked", "bluff/sheet", "bluff/observer", "bluff/outlook"],
  actions,
  actorOf: ({ actor }) => actor,
  panel({ view, history }, state) {
    const pool = poolOf(view);
    const { style, secrets } = view;
    const identity = secrets?.identity;
    const opening = history.find(({ event }) => event.type === "opened")?.event;
    return {
      subtitle: claimOf(view),
      tags: [
        ...(identity ? [{ label: identity, icon: "fa-id-badge" }] : []),
        ...(style !== "article"
          ? [{ label: t("Bluff.houseRule", { name: t(`Bluff.Style.${style}`) }), icon: "fa-house" }]
          : []),
        ...tagsOf(view),
      ],
      template: "bluff/sheet",
      body: {
        gm: gmBody(view, state),
        pool: pool && { ...pool, sparkline: view.pool && sparklineOf(history) },
        opening: view.check && rollLines(view, view.sum ?? opening?.sum).join(" "),
        source: secrets?.rollSource === "assumed" && t("Bluff.Sheet.assumed"),
        crew: crewOf(view),
        room: roomOf(view),
        round: roundOf(view),
        prompts: promptsOf(view, true),
        crowded: view.observers.length > MOST_IN_ROOM,
        tracks: tracksOf(view, state.selected),
      },
      ...sheetButtons(view),
    };
  },
};
