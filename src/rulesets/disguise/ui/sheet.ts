import { targetUuids } from "../../../foundry/documents.ts";
import { counted } from "../../../foundry/i18n.ts";
import { currentView } from "../../../foundry/store.ts";
import { personAt } from "../../../foundry/world.ts";
import { refuse } from "../../../rules/refusal.ts";
import type { Actions, Button } from "../../../runtime/buttons.ts";
import { commonButton } from "../../../ui/actions.ts";
import { candidatesInSight } from "../../../ui/picking.ts";
import type { SheetPresenter } from "../../../ui/windows/ruse-sheet.ts";
import { disguiseKind, type DisguiseView } from "../model/kind.ts";
import type { DisguiseEvent } from "../model/state.ts";
import { button, questionsOf } from "./actions.ts";
import { DisguiseDialog } from "./dialog.ts";
import { forecast } from "./forecast.ts";
import { askForExtras, sendWith } from "./newcomers.ts";
import { observerActions, rowOf, type GMView } from "./observer-panel.ts";
import { presenter, rosterFor } from "./presenter.ts";
import { deceiverRolls } from "./rolls.ts";
import { guiseOf, tagsOf } from "./words.ts";

function gmPart(view: GMView, selected: string | undefined): object {
  const { outfit, typed, spent } = view.secrets;
  const person = view.status === "running" ? personAt(view.actor) : undefined;
  const ahead = person && forecast(person, outfit, typed);
  const rows = (present: boolean): object[] =>
    view.observers
      .filter(({ secrets }) => secrets?.present === present)
      .map((observer) => rowOf(observer, view, ahead, observer.id === selected));
  const [present, absent] = [rows(true), rows(false)];
  const owed = spent.filter((benny) => benny.owed).length;
  const adding = [button("targets"), button("inSight"), button("extras")];
  return {
    forecast: ahead && { ...ahead.summary, changeable: true },
    present,
    absent,
    buttons: ahead ? [...adding, ...(present.length > 0 ? [button("attendAll")] : [])] : [],
    owed: owed > 0 ? counted("Disguise.Sheet.owed", owed) : undefined,
  };
}

function buttonsFor({ secrets, status, check, mine }: DisguiseView): Button[] {
  const running = status === "running";
  const takeOff = running ? [button("takeOff", { action: "end" })] : [];
  if (!secrets) return mine ? takeOff : [];
  return [
    ...(running && !check?.question ? [button("check", { primary: true }), button("scrutiny")] : []),
    ...(running ? [button("newScene")] : []),
    ...(secrets.unrevealed ? [commonButton("reveal")] : []),
    commonButton("undo"),
    ...takeOff,
  ];
}

const actions: Actions = {
  ...observerActions,
  targets({ ruse, send }) {
    const targets = targetUuids();
    return targets.length > 0
      ? sendWith(targets, currentView(disguiseKind, ruse), { type: "meet" }, send)
      : refuse("noTargets");
  },
  inSight({ ruse, send }) {
    const view = currentView(disguiseKind, ruse);
    const deceiver = { token: view.deceiver.token, actor: view.actor };
    const others = candidatesInSight(deceiver, personAt(view.actor)?.player === true).map(({ id }) => id);
    return others.length > 0 ? sendWith(others, view, { type: "meet" }, send) : refuse("nobodyInSight");
  },
  extras: ({ ruse }) => askForExtras(ruse),
  attendAll({ ruse, send }) {
    const present = currentView(disguiseKind, ruse).observers.filter(({ secrets }) => secrets?.present);
    return send({ type: "meet", observers: present.map(({ id }) => ({ id, attentive: true })) });
  },
  scrutiny({ ruse, send }) {
    const targets = targetUuids();
    return sendWith(
      targets,
      currentView(disguiseKind, ruse),
      { type: "check", scrutiny: true, everyone: targets.length === 0 },
      send,
    );
  },
  newScene: ({ send }) => send({ type: "newScene" }),
  change({ ruse }) {
    const worn = currentView(disguiseKind, ruse);
    return new DisguiseDialog(worn.actor, { worn }).show();
  },
};

export const sheetPresenter: SheetPresenter<DisguiseView, DisguiseEvent> = {
  presenter,
  templates: ["sheet", "row", "forecast", "toggle"].map((name) => `disguise/${name}`),
  actions,
  actorOf: ({ actor }) => actor,
  panel({ view }, { selected }) {
    const { secrets } = view;
    return {
      subtitle: guiseOf(view),
      tags: tagsOf(view),
      template: "disguise/sheet",
      footer: "disguise/question",
      body: {
        rolls: deceiverRolls(view),
        questions: questionsOf(view),
        gm: secrets && gmPart({ ...view, secrets }, selected),
        roster: secrets ? [] : rosterFor(view),
        blind: view.blind,
      },
      buttons: buttonsFor(view),
    };
  },
};
