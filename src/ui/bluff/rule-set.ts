import { bluffKind } from "../../ruse/bluff/kind.ts";
import { BLUFF_OPTIONS } from "../../ruse/bluff/options.ts";
import { once } from "../../ruse/once.ts";
import type { RuleSet } from "../rule-set.ts";
import { watchClock } from "./clock.ts";
import { PRESETS } from "./presets.ts";

export const ruleSet: RuleSet = {
  kind: bluffKind,
  icon: "fa-masks-theater",
  system: "hero6efoundryvttv2",
  options: Object.values(BLUFF_OPTIONS),
  stores: [PRESETS],
  herald: once(async () => (await import("./herald.ts")).herald),
  windows: async () => (await import("./windows.ts")).windows,
  watch: watchClock,
};
