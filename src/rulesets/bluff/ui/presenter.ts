import { named, signed, t } from "../../../foundry/i18n.ts";
import { BRACKETS } from "../../../rules/bluff/brackets.ts";
import { ALARM_BONUS } from "../../../rules/heist/moves.ts";
import type { Panel, Presenter } from "../../../runtime/presenter.ts";
import { rosterOf, type Group } from "../../../runtime/roster.ts";
import { bluffKind } from "../model/kind.ts";
import type { BluffEvent } from "../model/state.ts";
import type { BluffObserver, BluffView } from "../model/view.ts";
import { actions } from "./actions.ts";
import { cardButtons } from "./buttons.ts";
import { brief, describe } from "./describe.ts";
import { requestActions, requestPanel } from "./player-request.ts";
import { poolOf } from "./pool.ts";
import { promptOf } from "./prompts.ts";
import { readActions, readPanel } from "./read.ts";
import { bandOf, labelOf } from "./words.ts";

export function tagsOf({ secrecy, status, proposal }: BluffView): NonNullable<Panel["tags"]> {
  return [
    ...(secrecy === "open" || proposal ? [] : [{ label: t(`Secrecy.${secrecy}`), icon: "fa-eye-slash" }]),
    ...(status === "running" ? [] : [{ label: t(`Status.${status}`), icon: "fa-flag-checkered" }]),
  ];
}

export const claimOf = ({ claim }: BluffView): string | undefined =>
  claim ? t("Quote", { text: claim }) : undefined;

/** A crowd's size joins its label. Nobody is listed before the roll, or after one that failed. */
export function withCrowds(view: BluffView): BluffView {
  const judged = !view.proposal && (view.check?.success !== false || view.limped);
  const observers = judged ? view.observers : [];
  return { ...view, observers: observers.map((observer) => ({ ...observer, label: labelOf(observer) })) };
}

/** Says why a bracket is not known, where that is only because the crew cannot see these people. */
export function sayingUnseen(group: Group<BluffObserver>): Group<BluffObserver> {
  if (group.tone !== "unknown" || !group.figures.every(({ unseen }) => unseen)) return group;
  return {
    ...group,
    label: t("Bluff.Unseen.label"),
    meaning: t("Bluff.Unseen.meaning"),
    icon: "fa-eye-slash",
  };
}

/** With more observers than this, a card counts them and shows no portraits. */
const MOST_PORTRAITS = 4;
/** With more brackets than this in use, a card leaves their words to the tooltips. */
const MOST_WORDS = 2;

function tallyOf(view: BluffView): object {
  const groups = rosterOf(presenter, withCrowds(view)).map(sayingUnseen).reverse();
  const tally = groups.map((group) => {
    const names = named(group.figures.map(({ label }) => label));
    const pictured = view.observers.length <= MOST_PORTRAITS && group.figures.every(({ img }) => img);
    return {
      ...group,
      count: pictured ? undefined : group.figures.length,
      hint: t("Bluff.tally", { bracket: group.label, names, meaning: group.meaning }),
    };
  });
  return { tally, crowded: groups.length > MOST_WORDS && view.observers.length > MOST_PORTRAITS };
}

/** The cards that quote the claim. Later ones say only what changed. */
const WITH_CLAIM: readonly BluffEvent["type"][] = ["proposed", "agreed", "opened", "revealed"];

export const presenter: Presenter<BluffView, BluffEvent> = {
  kind: bluffKind,
  templates: ["bluff/card", "bluff/pool", "bluff/prompt", "bluff/chips", "bluff/request"],
  actions: { ...actions, ...requestActions, ...readActions },
  describe,
  brief,
  atLevel: (level) =>
    ALARM_BONUS[level] > 0 ? [t("Bluff.atLevel", { bonus: signed(ALARM_BONUS[level]) })] : [],
  stepName: ({ type }) => t(`Bluff.Step.${type}`),
  bands: (view) => BRACKETS.map((bracket) => bandOf(bracket, view)),
  bandOf: ({ bracket }) => bracket,
  card: ({ view, line, newest }) => ({
    subtitle: !line || WITH_CLAIM.includes(line.event.type) ? claimOf(view) : undefined,
    tags: tagsOf(view),
    template: "bluff/card",
    body: { pool: poolOf(view), ...tallyOf(view), prompt: promptOf(view, newest ? "card" : "oldCard") },
    ...cardButtons(view),
  }),
  note: requestPanel,
  looseNote: readPanel,
};
