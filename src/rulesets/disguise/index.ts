import { once } from "../../engine/once.ts";
import { lazyApi } from "../../runtime/lazy-api.ts";
import type { RuleSet } from "../../runtime/rule-set.ts";
import { DISGUISE_OPTIONS } from "./model/options.ts";

export const disguise: RuleSet = {
  name: "disguise",
  icon: "fa-mask",
  system: "swade",
  houseRules: Object.values(DISGUISE_OPTIONS),
  reading: async () => (await import("./reading.ts")).reading,
  presenter: once(async () => (await import("./ui/presenter.ts")).presenter),
  windows: async () => (await import("./ui/windows.ts")).windows,
  sideEffects: once(() => import("./foundry/side-effects.ts")),
};

/** `api.disguise` */
export const disguiseApi = lazyApi(
  async () => (await import("./api.ts")).api,
  ["open", "start", "change", "meet", "check", "benny", "keep", "observerBenny", "newScene", "addMaster"],
);
