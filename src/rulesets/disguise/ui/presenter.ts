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

/** As in "1–3, 5". */
function rangesOf(numbers: readonly number[]): string {
  const has = (number: number): boolean => numbers.includes(number);
  const [firsts, lasts] = [-1, 1].map((by) =>
    numbers.filter((each) => !has(each + by)).sort((a, b) => a - b),
  );
  return (firsts ?? []).map((first, nth) => [...new Set([first, lasts?.[nth]])].join("–")).join(", ");
}

/** Extras who share a name and a band are one figure with their numbers, so that a crowd fits in the sidebar. */
function gathered(observers: readonly DisguiseObserver[]): (DisguiseObserver & { count: number })[] {
  const groups = new Map<string, { first: DisguiseObserver; numbers: number[] }>();
  for (const observer of observers) {
    const { id, name, label, token, img, hidden } = observer;
    const key = (token ?? img ?? hidden) ? id : `${name} ${bandOf(observer) ?? ""}`;
    const group = groups.get(key) ?? { first: observer, numbers: [] };
    group.numbers.push(Number(label.slice(name.length)));
    groups.set(key, group);
  }
  return [...groups.values()].map(({ first, numbers }) => ({
    ...first,
    count: numbers.length,
    label: numbers.length > 1 ? `${first.name} ${rangesOf(numbers)}` : first.label,
  }));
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
