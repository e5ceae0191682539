import { viewsOf } from "../../foundry/store.ts";
import { disguiseKind, type DisguiseView } from "../../ruse/disguise/kind.ts";
import { DISGUISE_OPTIONS } from "../../ruse/disguise/options.ts";
import { once } from "../../ruse/once.ts";
import { samePerson } from "../../ruse/people.ts";
import type { RuleSet } from "../rule-set.ts";

/** The disguise that an actor has on, as far as this user may know. */
export function wornBy(actorUuid: string | undefined): DisguiseView | undefined {
  return viewsOf(disguiseKind).findLast(({ actor, status }) => actor === actorUuid && status === "running");
}

export const ruleSet: RuleSet = {
  kind: disguiseKind,
  icon: "fa-mask",
  system: "swade",
  options: Object.values(DISGUISE_OPTIONS),
  herald: once(async () => (await import("./herald.ts")).herald),
  windows: async () => (await import("./windows.ts")).windows,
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
