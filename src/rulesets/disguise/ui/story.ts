import { counted, named, signed, t, withMinus } from "../../../foundry/i18n.ts";
import type { DisguiseView } from "../model/kind.ts";
import type { DisguiseEvent, Half } from "../model/state.ts";
import { modifierRows, throwText } from "./rolls.ts";
import { bands } from "./words.ts";

type Change = NonNullable<DisguiseEvent["changes"]>[number];

/** The card's heading shows these two. */
const GUISE: readonly string[] = ["model", "part"];
const CHOICES: Readonly<Record<string, string>> = {
  knowsModel: "Familiarity",
  offer: "Offer",
  level: "Level",
};

function namesOf(ids: readonly string[], { observers }: DisguiseView): string {
  const wanted = new Set(ids);
  return named(observers.filter(({ id }) => wanted.has(id)).map(({ label }) => label));
}

function changeText({ field, value }: Change): string {
  const name = t(`Disguise.Field.${field}`);
  if (value === true) return t("Disguise.Story.set", { name });
  if (value === false || value === undefined || value === "") return t("Disguise.Story.unset", { name });
  const choices = CHOICES[field];
  const shown =
    typeof value === "number" ? signed(value) : choices ? t(`Disguise.${choices}.${value}`) : value;
  return t("Disguise.Story.value", { name, value: shown });
}

function headline(event: DisguiseEvent, view: DisguiseView, changes: readonly Change[]): string {
  const { type, who = [], rolls = [], drew, refunded, gone } = event;
  const roll = (of: Half): string[] =>
    rolls
      .filter(({ half }) => half === of)
      .map(({ total, criticalFailure }) =>
        t(criticalFailure ? "Disguise.Event.botch" : "Disguise.Event.roll", {
          trait: t(`Disguise.Trait.${of}`),
          total: withMinus(total),
        }),
      );
  const details = { name: view.deceiver.label, names: gone ?? namesOf(who, view), model: view.model ?? "" };
  const said =
    type === "identified" && view.secrets?.outfit.onlyAName
      ? "onlyAName"
      : type === "dismissed" && gone
        ? "removed"
        : type;
  return [
    t(`Disguise.Event.${said}`, details),
    ...changes.map(changeText),
    ...roll("persuasion"),
    ...(drew ? [t("Disguise.Event.drew")] : []),
    ...roll("stealth"),
    ...(refunded ? [counted("Disguise.Event.refunded", refunded)] : []),
  ].join(" ");
}

/** One paragraph, since the card shows the rest with dice and portraits. */
export function brief(event: DisguiseEvent, view: DisguiseView): string[] {
  if (event.type === "retracted") return [];
  const changes = event.changes?.filter(({ field }) => event.type === "changed" || !GUISE.includes(field));
  return [headline(event, view, changes ?? [])];
}

function diceLines({ check, thrown = [] }: DisguiseEvent, view: DisguiseView): string[] {
  const observers = new Map(view.observers.map((observer) => [observer.id, observer]));
  return thrown.flatMap(({ id, half, from, to }) => {
    const observer = id === undefined ? undefined : observers.get(id);
    const look = observer?.secrets?.look;
    const [made, rolls] = id === undefined ? [view.check?.id, view.check] : [look?.check, look];
    const tries = made === check ? rolls?.[half]?.slice(from, to) : undefined;
    const name = observer
      ? t(`Disguise.Story.${half}`, { name: observer.label })
      : t(`Disguise.Trait.${half}`);
    const rows = modifierRows((look ?? view.secrets)?.modifiers ?? []);
    const modifiers = rows.flatMap((row) => (row[half] ? `${row.label} ${row[half]}` : [])).join(", ");
    return (tries ?? []).map((each, index) => {
      const roll = from + index > 0 ? t("Disguise.Story.reroll", { roll: name }) : name;
      return t(modifiers ? "Disguise.Story.modified" : "Disguise.Story.plain", {
        roll,
        dice: throwText(each),
        modifiers,
      });
    });
  });
}

/** All of a step, for the history and the archive. */
export function describe(event: DisguiseEvent, view: DisguiseView): string[] {
  if (event.type === "retracted") return [];
  const outcomes = bands().flatMap(({ id, label }) => {
    const ids = event.judged?.filter(({ band }) => band === id).map((each) => each.id) ?? [];
    return ids.length > 0 ? t("Disguise.Story.value", { name: label, value: namesOf(ids, view) }) : [];
  });
  const dice = diceLines(event, view);
  // The dice give the totals too. Only after a reroll is it worth saying which one stands.
  const rolls = dice.length > 0 && event.type !== "rerolled" ? [] : event.rolls;
  return [headline({ ...event, rolls }, view, event.changes ?? []), ...dice, ...outcomes];
}
