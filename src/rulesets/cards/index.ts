import { once } from "../../engine/once.ts";
import { uuidOf } from "../../foundry/documents.ts";
import { lazyApi } from "../../runtime/lazy-api.ts";
import type { RuleSet } from "../../runtime/rule-set.ts";
import { characterViewOf } from "./foundry/characters.ts";
import { CARD_OPTIONS } from "./model/options.ts";

export const cards: RuleSet = {
  name: "cards",
  icon: "fa-diamond",
  houseRules: Object.values(CARD_OPTIONS),
  reading: async () => (await import("./reading.ts")).reading,
  presenter: once(async () => (await import("./ui/presenter.ts")).presenter),
  windows: async () => (await import("./ui/windows.ts")).windows,
  sideEffects: once(() => import("./foundry/initiative.ts")),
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
