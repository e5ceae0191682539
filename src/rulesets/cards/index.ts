import { once } from "../../engine/once.ts";
import { samePerson } from "../../engine/people.ts";
import { uuidOf } from "../../foundry/documents.ts";
import { t } from "../../foundry/i18n.ts";
import { currentView, viewsOf } from "../../foundry/store.ts";
import { lazyApi } from "../../runtime/lazy-api.ts";
import type { Cover, RuleSet } from "../../runtime/rule-set.ts";
import { characterViewOf } from "./foundry/characters.ts";
import { cardsKind } from "./model/kind.ts";
import { CARD_OPTIONS } from "./model/options.ts";

function cover(actorUuid: string): Cover | undefined {
  const disguise = viewsOf(cardsKind).findLast(
    ({ use, status, deceiver }) => use === "disguise" && status === "running" && deceiver.actor === actorUuid,
  );
  if (!disguise) return undefined;
  return {
    identity: disguise.text,
    model: disguise.secrets?.model,
    unmaskedBy: (person) =>
      disguise.observers.some((each) => each.outcome === "pierced" && samePerson(each, person)),
  };
}

export const cards: RuleSet = {
  kind: cardsKind,
  icon: "fa-diamond",
  houseRules: Object.values(CARD_OPTIONS),
  presenter: once(async () => (await import("./ui/presenter.ts")).presenter),
  windows: async () => (await import("./ui/windows.ts")).windows,
  sideEffects: once(() => import("./foundry/initiative.ts")),
  titleOf: (ruse) => t(`Cards.Use.${currentView(cardsKind, ruse).use}`),
  cover,
};

/** `api.cards` */
export const cardsApi = {
  ...lazyApi(
    async () => (await import("./api.ts")).api,
    ["open", "start", "play", "meet", "retest", "betray", "amend", "setTracker", "edit", "deal"],
  ),
  /** A copy. Undefined for a character that is not this user's. */
  character: (subject: unknown) => structuredClone(characterViewOf(uuidOf(subject))),
};
