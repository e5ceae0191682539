import { samePerson } from "../../engine/people.ts";
import { t } from "../../foundry/i18n.ts";
import { currentView, viewsOf } from "../../foundry/store.ts";
import type { Cover, RuleSetReading } from "../../runtime/rule-set.ts";
import { cardsKind } from "./model/kind.ts";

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

export const reading: RuleSetReading = {
  kind: cardsKind,
  titleOf: (ruse) => t(`Cards.Use.${currentView(cardsKind, ruse).use}`),
  cover,
};
