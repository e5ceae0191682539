import { signed, t } from "../../../foundry/i18n.ts";
import type { Button } from "../../../runtime/buttons.ts";
import type { Presenter } from "../../../runtime/presenter.ts";
import { rosterOf } from "../../../runtime/roster.ts";
import { commonButton } from "../../../ui/actions.ts";
import { disguiseKind, type DisguiseObserver, type DisguiseView } from "../model/kind.ts";
import { AT_LEVEL } from "../model/numbers.ts";
import type { DisguiseEvent } from "../model/state.ts";
import { actions, button, questionsOf } from "./actions.ts";
import { deceiverRolls, lookRolls, modifierRows } from "./rolls.ts";
import { brief, describe } from "./story.ts";
import { bandOf, bands, guiseOf, tagsOf } from "./words.ts";

/** With more observers than this, a card gives their names its whole width. */
const CROWD = 8;

/** Extras who share a name and a band are one figure, so that a crowd fits in the sidebar. */
function gathered(observers: readonly DisguiseObserver[]): (DisguiseObserver & { count: number })[] {
  const groups = new Map<string, DisguiseObserver & { count: number }>();
  for (const observer of observers) {
    const key = (observer.token ?? observer.img) ? observer.id : `${observer.name} ${bandOf(observer) ?? ""}`;
    const count = (groups.get(key)?.count ?? 0) + 1;
    const label = count > 1 ? t("Disguise.Several", { name: observer.name, count }) : observer.label;
    groups.set(key, { ...observer, count, label });
  }
  return [...groups.values()];
}

/** For `parts/roster`: those who have had a look at the disguise. */
export function rosterFor(view: DisguiseView): object[] {
  return rosterOf(presenter, { ...view, observers: gathered(view.observers.filter(bandOf)) });
}

function looksOf({ check, observers }: DisguiseView): object[] {
  return observers.flatMap((observer) => {
    const rolls = check && observer.secrets?.look?.check === check.id && lookRolls(observer, check.edition);
    return rolls ? { ...rolls, figure: observer } : [];
  });
}

function buttonsFor({ secrets, status, check }: DisguiseView): Button[] {
  if (!secrets) return [];
  const idle = !check?.question;
  return [
    ...(status === "running" && idle ? [button("check")] : []),
    ...(secrets.unrevealed && idle ? [commonButton("reveal")] : []),
    commonButton("undo"),
  ];
}

export const presenter: Presenter<DisguiseView, DisguiseEvent> = {
  kind: disguiseKind,
  templates: ["card", "roll", "look", "modifiers", "question"].map((name) => `disguise/${name}`),
  actions,
  describe,
  brief,
  stepName: ({ type }) => t(`Disguise.Step.${type}`),
  bands,
  bandOf,
  atLevel(level) {
    const { attentive, notice } = AT_LEVEL[level];
    return [
      ...(attentive ? [t("Site.Effect.attentive")] : []),
      ...(notice > 0 ? [t("Site.Effect.notice", { bonus: signed(notice) })] : []),
    ];
  },
  card: ({ view, newest }) => ({
    subtitle: guiseOf(view),
    tags: tagsOf(view),
    template: "disguise/card",
    body: {
      rolls: deceiverRolls(view),
      modifiers: modifierRows(view.secrets?.modifiers ?? []),
      questions: newest ? questionsOf(view) : [],
      roster: rosterFor(view),
      crowded: view.observers.length > CROWD,
      looks: looksOf(view),
    },
    buttons: [...buttonsFor(view), commonButton("sheet")],
  }),
};
