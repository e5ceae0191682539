import { targetUuids } from "../../../foundry/documents.ts";
import { signed, t } from "../../../foundry/i18n.ts";
import { currentView } from "../../../foundry/store.ts";
import { useOf } from "../../../rules/cards/skills.ts";
import type { Actions, Button } from "../../../runtime/buttons.ts";
import type { Panel, Presenter } from "../../../runtime/presenter.ts";
import { closingButtons, commonButton } from "../../../ui/actions.ts";
import { setTracker } from "../foundry/initiative.ts";
import { AT_LEVEL } from "../model/judging.ts";
import { cardsKind, type CardsView } from "../model/kind.ts";
import { isOpposed, isRuse, takesObservers, type CardsEvent } from "../model/state.ts";
import { tableOf } from "./table.ts";
import { bands, describe, meetOrSearch, useName } from "./words.ts";

const actions: Actions = {
  play({ id, send }) {
    const [seat, turn, card] = id.split(" ");
    return send({ type: "play", seat, turn: Number(turn), card });
  },
  /** One click where there are targets and nothing to ask about them. */
  async meet({ ruse, send }) {
    const view = currentView(cardsKind, ruse);
    const met = view.observers.filter(({ hidden }) => !hidden).map(({ token }) => token);
    const uuids = targetUuids().filter((uuid) => uuid !== view.deceiver.token && !met.includes(uuid));
    if (uuids.length > 0 && !useOf(view.use).inputs.some(({ perOpponent }) => perOpponent)) {
      return send({ type: "meet", observers: uuids.map((uuid) => ({ uuid })) });
    }
    return new (await import("./meet-dialog.ts")).MeetDialog(view).show();
  },
  amend: async ({ ruse }) => new (await import("./amend-dialog.ts")).AmendDialog(ruse).show(),
  retest: ({ id, send }) => send({ type: "retest", seat: id }),
  moves: ({ send }) => send({ type: "betray", deed: "moves" }),
  attacks: ({ send }) => send({ type: "betray", deed: "attacks" }),
  tracker: ({ ruse }) => setTracker(currentView(cardsKind, ruse)),
};

const ICONS = {
  meet: "fa-people-arrows",
  moves: "fa-person-walking",
  attacks: "fa-hand-fist",
  tracker: "fa-list-ol",
  amend: "fa-scale-balanced",
};

function buttonsOf(view: CardsView): Button[] {
  const { gm, deceiver, observers } = view;
  const running = view.status === "running";
  const sneaking = running && view.test === "spot" && deceiver.mine && deceiver.played !== undefined;
  const offered = [
    ["meet", gm && running && takesObservers(view)],
    ["moves", sneaking && view.use === "prowling"],
    ["attacks", sneaking],
    ["tracker", gm && view.use === "initiative" && deceiver.place !== undefined],
    ["amend", gm && (running || !view.contest)],
  ] as const;
  return [
    ...offered
      .filter(([, shown]) => shown)
      .map(([action]) => ({
        action,
        icon: ICONS[action],
        label: t(`Cards.Button.${action === "meet" ? meetOrSearch(view) : action}`),
      })),
    ...closingButtons(view, view.secrecy === "blind" || observers.some(({ hidden }) => hidden)),
    ...(!gm && running && isRuse(view) && deceiver.mine ? [commonButton("end")] : []),
  ];
}

function tagsOf(view: CardsView): NonNullable<Panel["tags"]> {
  const tags = [
    [view.secrecy === "blind", "Secrecy.blind", "fa-eye-slash"],
    [view.secrets?.impossible, "Cards.Field.impossible", "fa-ban"],
    [view.gm && view.proposed, "Cards.Tag.proposed", "fa-user-pen"],
    [
      view.status === "ended" && (isRuse(view) || view.deceiver.played === undefined),
      "Status.ended",
      "fa-flag-checkered",
    ],
  ] as const;
  return tags.filter(([shown]) => shown).map(([, key, icon]) => ({ label: t(key), icon }));
}

export function panelOf(view: CardsView, place: "card" | "past" | "sheet"): Panel {
  const { use, text } = view;
  const equals = !isOpposed(view) && view.observers.length > 0;
  const quoted = text ? t("Quote", { text }) : undefined;
  return {
    title: equals ? useName(use) : undefined,
    subtitle: equals
      ? quoted
      : quoted
        ? t("Cards.term", { name: useName(use), value: quoted })
        : useName(use),
    tags: tagsOf(view),
    template: "cards/table",
    body: tableOf(view, place),
    buttons: [...buttonsOf(view), ...(place === "card" && isRuse(view) ? [commonButton("sheet")] : [])],
  };
}

export const presenter: Presenter<CardsView, CardsEvent> = {
  kind: cardsKind,
  templates: ["cards/table", "cards/face", "cards/call", "cards/health"],
  actions,
  describe,
  stepName: ({ type }) => t(`Cards.Step.${type}`),
  bands,
  bandOf: ({ outcome }, view) => (isRuse(view) ? outcome : undefined),
  atLevel: (level) =>
    AT_LEVEL[level] > 0 ? [t("Site.Effect.result", { bonus: signed(AT_LEVEL[level]) })] : [],
  card: ({ view, newest }) => panelOf(view, newest ? "card" : "past"),
};
