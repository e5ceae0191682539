import { counted, listed, signed, t } from "../../../foundry/i18n.ts";
import { MEMORY_DICE } from "../../../rules/alarm/memory.ts";
import { BRACKETS, type Bracket } from "../../../rules/bluff/brackets.ts";
import { BASE_DIFFICULTY } from "../../../rules/heist/moves.ts";
import { totalOf } from "../../../rules/sum.ts";
import type { Band } from "../../../runtime/presenter.ts";
import type { BluffEvent, Edit } from "../model/state.ts";
import type { BluffObserver, BluffView } from "../model/view.ts";
import { DEGREE_MARKS, attemptSums, effectText, moveLine, outcomeLines, stoodLine } from "./move-words.ts";
import { companionText, rollLines, rollText } from "./sums.ts";
import {
  bandOf,
  bracketKey,
  labelOf,
  memberName,
  namesOf,
  observersAmong,
  pickLabel,
  term,
} from "./words.ts";

const quoted = (text: string | undefined): string[] => (text ? [t("Quote", { text })] : []);

function editText({ field, from, to }: Edit, view: BluffView): string {
  const shown = (value: Edit["from"]): string => {
    if (Array.isArray(value)) return listed(value.map((id) => pickLabel(id, view))) || t("Bluff.none");
    const bracket = BRACKETS.find((id) => id === value);
    return bracket ? bandOf(bracket, view).label : String(value ?? t("Bluff.none"));
  };
  return t("Bluff.edit", { field: term(`Edit.${field}`, view), from: shown(from), to: shown(to) });
}

/** The key under `Bluff.Event`. Where a fact is withheld, it is one that leaves the fact out. */
function keyOf({ type, who, by, answer, move, refused, room }: BluffEvent, view: BluffView): string {
  switch (type) {
    case "ended":
      return view.proposal ? (refused ? "refused" : "dropped") : type;
    case "adjusted":
      return who?.length ? "adjustedObserver" : type;
    case "answered":
      return answer ? `answers.${answer}` : type;
    case "declined":
      return move ? `declines.${move}` : type;
    case "joined":
      return view.crew.some(({ id, quiet }) => quiet && id === by) ? "joinedQuietly" : type;
    case "met":
      return view.moved ? "joinedRoom" : type;
    case "stayed":
      return view.escaping ? "keptGoing" : type;
    case "entered":
      return room ? "enteredRoom" : type;
    default:
      return type;
  }
}

const picksLine = (key: string, ids: readonly string[] = [], view: BluffView): string[] =>
  ids.length > 0 ? [t(key, { picks: listed(ids.map((id) => pickLabel(id, view))) })] : [];

/** What the GM has made of a proposal. */
function changeLines({ changed }: BluffEvent, view: BluffView): string[] {
  if (!changed) return [];
  const details = { style: term(`Style.${view.style}`, view) };
  return [
    ...picksLine("Bluff.added", changed.picks, view),
    ...picksLine("Bluff.Proposal.struck", changed.lifted, view),
    ...(["style", "claim", "identity", "face", "crew"] as const).flatMap((field) =>
      changed[field] === undefined ? [] : t(`Bluff.Proposal.Changed.${field}`, details),
    ),
  ];
}

function assetLines({ by, asset, attempt }: BluffEvent, view: BluffView): string[] {
  if (!asset) return [];
  const details = { name: memberName(view, by), asset: asset.name };
  const spent = t(asset.flashback ? "Bluff.Asset.recalled" : "Bluff.Asset.spent", details);
  if (!asset.held) return [spent, t("Bluff.Asset.fails"), ...(attempt ? [stoodLine(attempt, view)] : [])];
  if (!attempt) return [spent];
  return [
    spent,
    t("Bluff.Asset.saves", { name: memberName(view, attempt.by) }),
    ...outcomeLines(attempt, view),
  ];
}

/** The steps that any of the crew can make. Players are not told who, if he is hidden. */
const BY_ANYONE: readonly BluffEvent["type"][] = [
  ...(["slipped", "reinforced", "workedOn", "gotOut", "declined"] as const),
  ...(["escalated", "held", "faltered", "posed", "answered"] as const),
];

function whatHappened(event: BluffEvent, view: BluffView, few: boolean): string[] {
  const { type, by, who, check, attempt, own, room = "", edits = [] } = event;
  if (type === "spent") return assetLines(event, view);
  if (type === "stood") return [];
  if (type === "moved" && attempt) return [moveLine(attempt, view), ...outcomeLines(attempt, view)];
  const people = observersAmong(view, who);
  const [listener = "", speaker = ""] = people.map(labelOf);
  const names = namesOf(people, few);
  const name = !view.gm && !by && BY_ANYONE.includes(type) ? t("Bluff.Crew.someone") : memberName(view, by);
  const details = { name, names, listener, speaker, room, asset: event.asset?.name ?? "" };
  return [
    ...(type === "answered" && event.text ? [t("Bluff.Question.asked", { text: event.text })] : []),
    term(`Event.${keyOf(event, view)}`, view, details),
    ...(type === "entered" && people.length > 0 ? [t("Bluff.Room.here", { names })] : []),
    ...(check ? [t(check.success ? "Bluff.succeeds" : "Bluff.missed", { roll: rollText(check) })] : []),
    ...(attempt && type === "answered" && event.answer !== "good"
      ? [t("Bluff.Outcome.degreeAlone", { degree: t(`Bluff.Degree.${attempt.degree}`) })]
      : []),
    ...(own ? [t("Bluff.Outcome.alone", { effects: effectText({ ownDice: own }, names) })] : []),
    ...edits.map((edit) => editText(edit, view)),
    ...picksLine("Bluff.added", event.picks, view),
    ...picksLine("Bluff.lifted", event.lifted, view),
    ...changeLines(event, view),
  ];
}

function whatItCost({ type, dice, gained, delta, total, edits }: BluffEvent): string[] {
  const gains = type === "reinforced" || gained;
  const lines = dice ? [counted(gains ? "Bluff.gains" : "Bluff.loses", dice)] : [];
  if (total === undefined || edits?.some(({ field }) => field === "total")) return lines;
  if (delta && type !== "limped") return [...lines, t("Bluff.moves", { from: total - delta, to: total })];
  const stands = ["revealed", "ended", "gotOut", "limped"].includes(type);
  return stands ? [...lines, t("Bluff.stands", { total })] : lines;
}

function bracketLine(bracket: Bracket, people: BluffObserver[], view: BluffView, few: boolean): string {
  return counted(`Bluff.${bracketKey(`Change.${bracket}`, view)}`, people.length, {
    names: namesOf(people, few),
  });
}

/** The brackets that someone has moved to, each with those who did. */
function movesOf({ changes = [] }: BluffEvent, view: BluffView): [Bracket, BluffObserver[]][] {
  return BRACKETS.flatMap((bracket): [Bracket, BluffObserver[]][] => {
    const ids = changes.filter(({ to }) => to === bracket).map(({ id }) => id);
    const movers = observersAmong(view, ids);
    return movers.length > 0 ? [[bracket, movers]] : [];
  });
}

export function askersLine(view: BluffView, ids: readonly string[] | undefined): string[] {
  const askers = observersAmong(view, ids);
  return askers.length > 0 ? [counted("Bluff.asks", askers.length, { names: namesOf(askers, true) })] : [];
}

function claimLine({ deceiver, claim }: BluffView): string {
  return t(claim ? "Bluff.Event.claims" : "Bluff.Event.opened", { name: deceiver.label, claim });
}

/** The sums behind a step. A card folds them away. */
export function sumsOf(event: BluffEvent, view: BluffView): string[] {
  const { type, attempt, asset } = event;
  const opening = (): string[] => [...view.crew.map(companionText), ...rollLines(view, event.sum)];
  if (type === "opened") return opening();
  // Those who learn of a blind bluff only now have read nothing of its opening.
  if (type === "revealed") return [claimLine(view), ...rollLines(view)];
  const difficulty = view.gm ? [{ id: "base", value: BASE_DIFFICULTY }] : undefined;
  if (type === "spent")
    return [...attemptSums({ ...asset, difficulty }, view), ...(event.sum ? opening() : [])];
  return attempt ? attemptSums(attempt, view) : [];
}

export function markOf({ type, attempt, asset }: BluffEvent): Pick<Band, "icon" | "tone"> | undefined {
  if (type === "spent") return { icon: "fa-key", tone: asset?.held === false ? "wary" : "calm" };
  return attempt && DEGREE_MARKS[attempt.degree];
}

const newcomersIn = ({ type, who }: BluffEvent, view: BluffView): BluffObserver[] =>
  type === "met" || type === "entered" ? observersAmong(view, who) : [];

/** Only a GM's view has memories. One applies without a dialog when people are met, so the GM is told. */
function memoryLines(event: BluffEvent, view: BluffView): string[] {
  return Object.values(MEMORY_DICE).flatMap((dice) => {
    const people = newcomersIn(event, view).filter(({ secrets }) => secrets?.memory === dice);
    const details = { names: namesOf(people, true), dice: signed(dice) };
    return people.length > 0 ? counted("Bluff.Memory.remembers", people.length, details) : [];
  });
}

/** A failure that has waited is told on its own line, with what came of it. */
export function partsOf({ stood = [], ...event }: BluffEvent): { event: BluffEvent; completes?: string }[] {
  const settled = stood.map((each) => ({
    event: { type: "stood", stood: [each] } satisfies BluffEvent,
    completes: each.id,
  }));
  return event.type === "spent" ? [{ event }, ...settled] : [...settled, { event }];
}

/** Around a step's own lines, those of the failures that it let stand. A card leaves out one that came to nothing. */
function withStood(
  lines: string[],
  { type, stood = [] }: BluffEvent,
  view: BluffView,
  few: boolean,
): string[] {
  const settled = stood.flatMap((each) => {
    const { total, delta, changes, asks } = each;
    const moved = { type: "stood", total, delta, changes, asks } as const;
    const news = few ? newsOf(moved, view) : [...bracketLines(moved, view), ...askersLine(view, asks)];
    const idle = few && !each.dice && !each.own && !each.noise && !each.who && news.length === 0;
    return idle ? [] : [[stoodLine(each, view), ...whatItCost(moved)].join(" "), ...news];
  });
  if (type === "stood") return settled;
  return type === "spent" ? [...lines, ...settled] : [...settled, ...lines];
}

/** The step's own sentences, and under them what was said, and what a reveal tells. */
function accountOf(event: BluffEvent, view: BluffView, few: boolean): string[] {
  const { type, text, attempt, withheld = [] } = event;
  return [
    [...whatHappened(event, view, few), ...whatItCost(event)].join(" "),
    ...quoted(type === "moved" ? attempt?.text : type === "answered" ? undefined : text),
    ...withheld.map((each) => whatHappened(each, view, few).join(" ")),
    ...memoryLines(event, view),
  ];
}

/** On a site, a failed opening that nothing can save goes on by itself. */
const limpLines = ({ attempt }: BluffEvent): string[] => (attempt?.dice ? [t("Bluff.Failure.limps")] : []);

function openingLines(event: BluffEvent, view: BluffView): string[] {
  const identity = view.secrets?.identity;
  return [
    claimLine(view),
    ...(identity ? [t("Bluff.identity", { identity })] : []),
    t("Bluff.inStyle", { style: term(`Style.${view.style}`, view) }),
    ...sumsOf(event, view),
    ...limpLines(event),
    ...(event.total === undefined ? [] : [t("Bluff.stands", { total: event.total })]),
  ];
}

function bracketLines(event: BluffEvent, view: BluffView): string[] {
  return movesOf(event, view).map(
    ([bracket, movers]) => `${bracketLine(bracket, movers, view, false)} ${bandOf(bracket, view).meaning}`,
  );
}

/** All that happened in a step, for the history, the archive and screen readers. */
export function describe(event: BluffEvent, view: BluffView): string[] {
  if (event.type === "looked") return [];
  const asks = askersLine(view, event.asks);
  if (event.type === "opened") return [...openingLines(event, view), ...asks];
  const own =
    event.type === "asked"
      ? []
      : [...accountOf(event, view, false), ...sumsOf(event, view), ...bracketLines(event, view)];
  return withStood([...own, ...asks], event, view, false);
}

function openingHeadline({ sum }: BluffEvent, view: BluffView): string {
  const { check, deceiver } = view;
  if (check?.success && sum)
    return counted("Bluff.Event.opens", totalOf(sum.parts), { name: deceiver.label });
  return t(check?.success === false ? "Bluff.Event.fails" : "Bluff.Event.opened", { name: deceiver.label });
}

/** The changes of mind that are worth a line on a card. */
function newsOf(event: BluffEvent, view: BluffView): string[] {
  const met = event.type === "opened" ? view.observers : newcomersIn(event, view);
  const unfooled = met.flatMap(({ id, bracket }) =>
    bracket === "exposed" && !event.changes?.some((change) => change.id === id)
      ? [{ id, from: bracket, to: bracket } as const]
      : [],
  );
  // Of those left behind, only a doubt or worse is news.
  const here = new Set(view.observers.flatMap(({ id, present }) => (present ? id : [])));
  const changes = (event.changes ?? []).filter(
    ({ id, to }) => here.has(id) || to === "doubtful" || to === "exposed",
  );
  // The worst news comes first, and the tally below has the rest.
  const news = movesOf({ ...event, changes: [...changes, ...unfooled] }, view)
    .filter(([bracket]) => !event.asks || bracket === "exposed")
    .slice(0, 2)
    .map(([bracket, movers]) =>
      bracket === "exposed" && event.answer === "good"
        ? t("Bluff.Question.notEnough", { names: namesOf(movers, true) })
        : bracketLine(bracket, movers, view, true),
    );
  return news.length > 0 ? [news.join(" ")] : [];
}

/** What changed, in few enough words for a card. The card itself shows the claim, the room and an open question. */
export function brief(event: BluffEvent, view: BluffView): string[] {
  if (event.type === "looked") return [];
  if (event.type === "opened")
    return [openingHeadline(event, view), ...limpLines(event), ...newsOf(event, view)];
  const text = event.type === "posed" ? undefined : event.text;
  const own = event.type === "asked" ? [] : accountOf({ ...event, text, room: undefined }, view, true);
  return withStood([...own, ...newsOf(event, view)], event, view, true);
}
