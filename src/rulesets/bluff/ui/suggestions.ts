import type { Person } from "../../../engine/world.ts";
import { actorAt } from "../../../foundry/documents.ts";
import { t } from "../../../foundry/i18n.ts";
import { viewsOf } from "../../../foundry/store.ts";
import { readActorSheet } from "../../../foundry/world.ts";
import type { Style } from "../../../rules/bluff/styles.ts";
import type { Reputation } from "../../../rules/sheet.ts";
import type { Cover } from "../../../runtime/rule-set.ts";
import { observerFor } from "../../../ui/picking.ts";
import { bluffKind } from "../model/kind.ts";
import type { Wording } from "./words.ts";

/** A modifier that is one press away. One that the situation calls for has a label that says why. */
export interface Suggestion {
  readonly id: string;
  readonly label?: string;
}

interface Situation {
  readonly speaker: Person;
  readonly identity: string;
  readonly cover: Cover | undefined;
  readonly observers: readonly Person[];
}

const STORY = ["demand.reasonable", "means.apparent", "means.demonstrated"];
const LIKELIEST: Record<Style, readonly string[]> = {
  walkIn: [...STORY, "demandSensible", "blufferNerves.nervous", "dutyConflict.slight"],
  longCon: [...STORY, "targetIdeals.appealed", "targetInclined.moderate", "targetResists.moderate"],
  article: [...STORY, "targetSurprised", "blufferNerves.nervous", "dutyConflict.slight"],
  standOff: [
    "violence.violent",
    "means.demonstrated",
    "targetCovered",
    "blufferCovered",
    "blufferNerves.nervous",
  ],
};
const LIKELIEST_ON_D20 = [
  ...STORY,
  "targetInclined.moderate",
  "targetInclined.strong",
  "targetResists.moderate",
];

const MOST_SUGGESTED = 7;

/** The modifiers that fit a game and a style, after those that the situation calls for. */
export function suggestionsFor({ d20, style = "article" }: Wording, situation?: Situation): Suggestion[] {
  const usual = d20 && style !== "standOff" ? LIKELIEST_ON_D20 : LIKELIEST[style];
  const called = situation
    ? [...inCombat(situation), ...reputation(situation), ...repeatedThreat(situation)]
    : [];
  return [...called, ...usual.map((id) => ({ id }))].slice(0, MOST_SUGGESTED);
}

function inCombat({ speaker }: Situation): Suggestion[] {
  return actorAt(speaker.token ?? speaker.actor)?.inCombat ? [{ id: "inCombat" }] : [];
}

/** Whether a reputation helps or hurts is for the table to say, so both are offered. */
function reputation(situation: Situation): Suggestion[] {
  return reputationsOf(situation)
    .slice(0, 2)
    .flatMap(({ name, level }) => {
      const label = name.includes(t("Bluff.Row.reputation")) ? name : t("Bluff.Dialog.reputation", { name });
      return ["for", "against"].map((side) => ({ id: `reputation.${side}${level}`, label }));
    });
}

/** Under an assumed identity it is the reputation of the person impersonated. */
function reputationsOf({ speaker, identity, cover }: Situation): readonly Reputation[] {
  if (identity === "") return speaker.sheet.reputations;
  if (!game.user.isGM) return [];
  const model =
    (identity === cover?.identity ? actorAt(cover.model) : undefined) ?? game.actors.getName(identity);
  return model ? readActorSheet(model).sheet.reputations : [];
}

/** Where this speaker has threatened one of these people before. */
function repeatedThreat({ speaker, observers }: Situation): Suggestion[] {
  const threatened = viewsOf(bluffKind)
    .filter((view) => view.secrets?.threat && view.check && view.actor === speaker.actor)
    .flatMap((view) => view.observers);
  const again = observers.find((person) => observerFor(threatened, person));
  return again ? [{ id: "repeated", label: t("Bluff.Dialog.repeated", { name: again.name }) }] : [];
}
