import { once } from "../../engine/once.ts";
import { textOption } from "../../engine/option.ts";
import { runInBackground } from "../../foundry/i18n.ts";
import { lazyApi } from "../../runtime/lazy-api.ts";
import type { RuleSet } from "../../runtime/rule-set.ts";
import { isD20System } from "../../systems/d20.ts";
import { BLUFF_OPTIONS, DEFAULT_STYLE, HIDE_UNSEEN, PLAYERS_ROLL, timeOptions } from "./model/options.ts";
import { addReadTool } from "./ui/read-tool.ts";
import { registerTour } from "./ui/tour.ts";

export const bluff: RuleSet = {
  name: "bluff",
  icon: "fa-masks-theater",
  system: "hero6efoundryvttv2",
  leadsHeists: true,
  adaptedTo: ["dnd5e", "pf2e"],
  options: [DEFAULT_STYLE, HIDE_UNSEEN],
  get houseRules() {
    const inRounds = isD20System(game.system.id) ? timeOptions("BRAZEN.Bluff.D20") : {};
    return [PLAYERS_ROLL, ...Object.values({ ...BLUFF_OPTIONS, ...inRounds })];
  },
  stores: [textOption("presets")],
  reading: async () => (await import("./reading.ts")).reading,
  presenter: once(async () => (await import("./ui/presenter.ts")).presenter),
  windows: async () => (await import("./ui/windows.ts")).windows,
  sideEffects: once(() => import("./foundry/side-effects.ts")),
  selfChecks: async () => (await import("./foundry/self-check.ts")).RUSE_CHECKS,
  setup() {
    addReadTool();
    // A tour reads its progress from a core setting, which is not yet registered in `init`.
    runInBackground(registerTour());
  },
};

/** `api.bluff` */
export const bluffApi = lazyApi(
  async () => (await import("./api.ts")).api,
  [
    "open",
    "start",
    "meet",
    "move",
    "stay",
    "spend",
    "letStand",
    "deplete",
    "slip",
    "reinforce",
    "workOn",
    "answer",
    "read",
    "configure",
  ],
);
