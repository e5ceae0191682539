import { counted, listed, named, signed, t, withMinus } from "../../../foundry/i18n.ts";
import { SKILLS, USES } from "../../../rules/cards/skills.ts";
import { difficultyParts } from "../../../rules/cards/terms.ts";
import type { Band } from "../../../runtime/presenter.ts";
import type { CardsView, Participant } from "../model/kind.ts";
import { isOpposed, type CardsEvent } from "../model/state.ts";
import { shortName } from "./faces.ts";

export const everyone = (view: CardsView): Participant[] => [view.deceiver, ...view.observers];

export const useName = (use: string): string => t(`Cards.Use.${use}`);

/** One that a character named for themselves is shown as it was typed. */
export function specializationName(id: string): string {
  return SKILLS.some(({ specializations }) => specializations.includes(id))
    ? t(`Cards.Specialization.${id}`)
    : id;
}

const BANDS: Partial<Record<CardsView["test"], readonly (readonly [string, Band["tone"], string])[]>> = {
  kept: [
    ["pierced", "alarm", "fa-eye"],
    ["holds", "best", "fa-user-secret"],
  ],
  spot: [
    ["seen", "alarm", "fa-eye"],
    ["located", "wary", "fa-location-crosshairs"],
    ["alerted", "calm", "fa-ear-listen"],
    ["unnoticed", "best", "fa-eye-low-vision"],
  ],
  contest: [
    ["resisted", "alarm", "fa-hand"],
    ["running", "calm", "fa-comments"],
    ["gaveIn", "best", "fa-handshake"],
  ],
};

/** What is hidden is searched for, while a disguise is only looked at. */
const isSearch = ({ test, use }: CardsView): boolean => test === "kept" && use !== "disguise";

export const meetOrSearch = (view: CardsView): "meet" | "search" => (isSearch(view) ? "search" : "meet");

function wordFor(outcome: string, view: CardsView): string {
  if (!isSearch(view)) return outcome;
  return outcome === "holds" ? "notFound" : "found";
}

/** Only a ruse has bands: any other test is over once it is judged. */
export function bands(view: CardsView): Band[] {
  return (BANDS[view.test] ?? []).map(([id, tone, icon]) => ({
    id,
    tone,
    icon,
    label: t(`Cards.Outcome.${wordFor(id, view)}`),
    meaning: t(`Cards.Meaning.${wordFor(id, view)}`),
  }));
}

export function outcomeName({ outcome = "", fed }: Pick<Participant, "outcome" | "fed">): string {
  return fed ? counted("Cards.fed", fed) : t(`Cards.Outcome.${outcome}`);
}

export function intervalOf(seconds: number): string {
  const [unit, size] = seconds % 3600 === 0 ? ["hour", 3600] : ["minute", 60];
  const format = new Intl.NumberFormat(game.i18n.lang, { style: "unit", unit, unitDisplay: "long" });
  return t("Cards.interval", { time: format.format(seconds / size) });
}

function termText(use: string, id: string, value: string | number | boolean): string {
  if (id === "modifier")
    return t("Cards.term", { name: t("Cards.Field.modifier"), value: signed(Number(value)) });
  const name = t(`Cards.Input.${id}`);
  if (typeof value === "boolean") return value ? name : t("Cards.without", { name });
  const choice = USES.find((each) => each.id === use)?.inputs.some(
    (input) => input.id === id && input.type === "choice",
  );
  return t("Cards.term", { name, value: choice ? t(`Cards.Option.${id}.${value}`) : withMinus(value) });
}

/**
 * Everything that went into the terms, so that the Dealer sees what a player has claimed. Where ticks change a
 * difficulty that was named, these are the parts of its sum, and the rows have the total.
 */
export function termsOf({ use: id, inputs = {}, modifier, interval }: CardsView): string[] {
  const use = USES.find((each) => each.id === id);
  const parts = use ? difficultyParts(use, inputs) : [];
  const chosen = (use?.inputs ?? []).flatMap(({ id: input }) => {
    const [value, part] = [inputs[input], parts.find((each) => each.id === input)];
    if (part && input === "difficulty") return t("Cards.base", { value: part.value });
    if (part) return `${t(`Cards.Input.${input}`)} ${signed(part.value)}`;
    return value || (input === "difficulty" && value === 0) ? termText(id, input, value) : [];
  });
  return [
    ...chosen,
    ...(modifier ? [termText(id, "modifier", modifier)] : []),
    ...(interval ? [intervalOf(interval)] : []),
  ];
}

type Namer = (ids: readonly string[]) => string;
type Judged = NonNullable<CardsEvent["judged"]>;

function headline({ type, joined, changes = {} }: CardsEvent, view: CardsView, names: Namer): string[] {
  const [use, name] = [useName(view.use), view.deceiver.label];
  if (type === "opened") {
    if (joined && isOpposed(view))
      return [t("Cards.Says.openedAgainst", { use, name, names: names(joined) })];
    return [t("Cards.Says.opened", { use, names: names([view.deceiver.id, ...(joined ?? [])]) })];
  }
  if (type === "met")
    return joined ? [t(`Cards.Says.${isSearch(view) ? "searched" : "met"}`, { names: names(joined) })] : [];
  if (type === "retested") return [t("Cards.Says.again")];
  if (type === "amended") {
    const terms = Object.entries(changes).map(([id, value]) => termText(view.use, id, value));
    return [
      terms.length > 0 ? t("Cards.Says.amendedTo", { terms: terms.join(", ") }) : t("Cards.Says.amended"),
    ];
  }
  return type === "played" || type === "edited" || type === "dealt"
    ? []
    : [t(`Cards.Says.${type}`, { name })];
}

function placings(judged: Judged, view: CardsView, names: Namer): string {
  const places = [...new Set(judged.map(({ place = 0 }) => place))].sort((a, b) => a - b);
  const ids = places.map((at) => judged.filter(({ place }) => place === at).map(({ id }) => id));
  if (view.use === "initiative") {
    return t("Cards.Says.order", { order: ids.map(names).join(t("Cards.Says.then")) });
  }
  const leaders = judged.filter(({ place }) => place === 1).map(({ id }) => id);
  return leaders.length === 1 ? t("Cards.Says.gains", { name: names(leaders) }) : t("Cards.Says.noGain");
}

function verdicts(judged: Judged, view: CardsView, names: Namer): string[] {
  if (view.test === "group") return [placings(judged, view, names)];
  const groups = new Map<string, Judged>();
  for (const each of judged) groups.set(outcomeName(each), [...(groups.get(outcomeName(each)) ?? []), each]);
  return [...groups].map(([outcome, alike]) => {
    const details = { outcome, names: names(alike.map(({ id }) => id)) };
    if (!isOpposed(view)) return t("Cards.Says.outcome", details);
    const key = `Cards.Verdict.${wordFor(alike[0]?.outcome ?? "", view)}`;
    return view.test === "contest" ? counted(key, alike.length, details) : t(key, details);
  });
}

/** More cards than this are left to the table below the sentence. */
const PLAYS_NAMED = 3;

export function describe(event: CardsEvent, view: CardsView): string[] {
  const labels = new Map(everyone(view).map(({ id, label }) => [id, label]));
  const names: Namer = (ids) => named(ids.map((id) => labels.get(id) ?? t("Stranger")));
  const { down, turned, judged, won, blow } = event;
  const plays = turned?.map(({ id, card, total }) => {
    const form = card === undefined ? "total" : total === undefined ? "card" : "both";
    return t(`Cards.Play.${form}`, {
      name: names([id]),
      card: card ? shortName(card) : "",
      total: total ?? "",
    });
  });
  return [
    ...headline(event, view, names),
    down && t("Cards.Says.down", { names: names(down) }),
    plays && plays.length <= PLAYS_NAMED && t("Cards.Says.turned", { plays: listed(plays) }),
    won && t("Cards.Says.won", { name: view.deceiver.label }),
    blow &&
      t(blow.card === undefined ? "Cards.Says.blow" : "Cards.Says.blowWith", {
        points: blow.points,
        health: blow.health,
        name: view.observers[0]?.label ?? "",
        card: blow.card ? shortName(blow.card) : "",
      }),
    ...(judged ? verdicts(judged, view, names) : []),
  ].filter((line) => typeof line === "string");
}
