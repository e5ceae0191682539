import { once } from "../../engine/once.ts";
import { samePerson } from "../../engine/people.ts";
import { lazyApi } from "../../runtime/lazy-api.ts";
import type { RuleSet } from "../../runtime/rule-set.ts";
import { wornBy } from "./foundry/worn.ts";
import { disguiseKind } from "./model/kind.ts";
import { DISGUISE_OPTIONS } from "./model/options.ts";

export const disguise: RuleSet = {
  kind: disguiseKind,
  icon: "fa-mask",
  system: "swade",
  houseRules: Object.values(DISGUISE_OPTIONS),
  presenter: once(async () => (await import("./ui/presenter.ts")).presenter),
  windows: async () => (await import("./ui/windows.ts")).windows,
  sideEffects: once(() => import("./foundry/side-effects.ts")),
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

/** `api.disguise` */
export const disguiseApi = lazyApi(
  async () => (await import("./api.ts")).api,
  ["open", "start", "change", "meet", "check", "benny", "keep", "observerBenny", "newScene", "addMaster"],
);
