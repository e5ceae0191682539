import { named, number, signed, t } from "../../../foundry/i18n.ts";
import { BRACKETS } from "../../../rules/bluff/brackets.ts";
import { ALARM_BONUS } from "../../../rules/heist/moves.ts";
import { heists } from "../../../runtime/heist.ts";
import type { Card, Panel, Presenter } from "../../../runtime/presenter.ts";
import { rosterOf, type Group } from "../../../runtime/roster.ts";
import { commonButton } from "../../../ui/actions.ts";
import { bluffKind } from "../model/kind.ts";
import type { BluffEvent } from "../model/state.ts";
import type { BluffObserver, BluffView } from "../model/view.ts";
import { actions } from "./actions.ts";
import { cardButtons } from "./buttons.ts";
import { brief, describe, markOf, partsOf, sumsOf } from "./describe.ts";
import { requestActions, requestPanel } from "./player-request.ts";
import { poolOf } from "./pool.ts";
import { promptsOf } from "./prompts.ts";
import { readActions, readPanel } from "./read.ts";
import { leftBehindOf, roomOf, roundOf } from "./room.ts";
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

/** Those who are here, by bracket. */
function tallyOf(view: BluffView): object {
  const here = { ...view, observers: view.observers.filter(({ present }) => present) };
  const groups = rosterOf(presenter, withCrowds(here)).map(sayingUnseen).reverse();
  const few = here.observers.length <= MOST_PORTRAITS;
  const tally = groups.map((group) => {
    const names = named(group.figures.map(({ label }) => label));
    const pictured = few && group.figures.every(({ img }) => img);
    return {
      ...group,
      named: !pictured && here.observers.length === 1 && group.figures.every(({ count }) => count === 1),
      count: pictured ? undefined : number(group.figures.reduce((people, { count }) => people + count, 0)),
      hint: t("Bluff.tally", { bracket: group.label, names, meaning: group.meaning }),
    };
  });
  return { tally, crowded: groups.length > MOST_WORDS && !few };
}

/** The cards that quote the claim. Later ones say only what changed. */
const WITH_CLAIM: readonly BluffEvent["type"][] = ["proposed", "agreed", "handed", "opened", "revealed"];

function card({ view, line, newest }: Card<BluffView, BluffEvent>): Panel {
  // The end of a heist has a card of its own, with its Debrief and Undo.
  if (newest && view.status === "ended" && heists.port?.view(view.id)?.over)
    return { headless: true, template: "bluff/card", body: {}, buttons: [], menu: [commonButton("sheet")] };
  const tells = !line || WITH_CLAIM.includes(line.event.type);
  const room = newest ? roomOf(view) : undefined;
  const place = tells || view.escaping ? undefined : view.room?.name;
  const tags = tagsOf(view);
  return {
    // A plan's room heads its card. On the newest, the site names it.
    title: room?.heist && place ? undefined : place,
    headless: room?.heist !== undefined && place !== undefined && tags.length === 0,
    subtitle: tells ? claimOf(view) : undefined,
    tags,
    template: "bluff/card",
    header: "bluff/room",
    body: {
      room,
      pool: poolOf(view),
      ...tallyOf(view),
      behind: leftBehindOf(withCrowds(view), newest),
      prompts: promptsOf(view, newest),
      round: newest && roundOf(view),
    },
    ...(newest ? cardButtons(view) : { buttons: [] }),
  };
}

export const presenter: Presenter<BluffView, BluffEvent> = {
  kind: bluffKind,
  templates: [
    "bluff/card",
    "bluff/pool",
    "bluff/prompt",
    "bluff/chips",
    "bluff/request",
    "bluff/room",
    "bluff/round",
  ],
  actions: { ...actions, ...requestActions, ...readActions },
  describe,
  brief,
  partsOf,
  sums: sumsOf,
  markOf,
  atLevel: (level) =>
    ALARM_BONUS[level] > 0 ? [t("Bluff.atLevel", { bonus: signed(ALARM_BONUS[level]) })] : [],
  stepName: ({ type }) => t(`Bluff.Step.${type}`),
  bands: (view) => BRACKETS.map((bracket) => bandOf(bracket, view)),
  bandOf: ({ bracket }) => bracket,
  card,
  note: requestPanel,
  looseNote: readPanel,
};
