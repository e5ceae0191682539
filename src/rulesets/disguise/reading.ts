import { samePerson } from "../../engine/people.ts";
import type { RuleSetReading } from "../../runtime/rule-set.ts";
import { wornBy } from "./foundry/worn.ts";
import { disguiseKind } from "./model/kind.ts";

export const reading: RuleSetReading = {
  kind: disguiseKind,
  cover(actorUuid) {
    const view = wornBy(actorUuid);
    if (!view) return undefined;
    const unmasked = view.observers.filter(({ outcome }) => outcome === "unmasked");
    return {
      identity: view.model ?? view.part,
      model: view.secrets?.outfit.model?.actor,
      unmaskedBy: (person) => unmasked.some((observer) => samePerson(observer.secrets ?? observer, person)),
    };
  },
};
