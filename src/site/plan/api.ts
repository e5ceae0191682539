import * as v from "valibot";
import { typed } from "../../engine/schemas.ts";
import type { Rehearsal } from "../../rules/heist/rehearsal.ts";
import { refuse } from "../../rules/refusal.ts";
import { parseWhole, parseYesNo } from "../../rules/typed/numbers.ts";
import { call, listOf, subjectOf, type Subject } from "../../runtime/api-calls.ts";
import { optionsOf } from "../../runtime/api-options.ts";
import { sceneOnScreen } from "../foundry/sites.ts";
import { bindByName } from "./foundry/binding.ts";
import { planAt } from "./foundry/plans.ts";
import { party, rehearsePlan } from "./foundry/rehearsing.ts";
import { importPlan, removePlan } from "./foundry/store.ts";

const RehearseOptions = v.object({
  crew: v.optional(typed<string[], Subject | Iterable<Subject>>((given) => listOf(given).map(subjectOf))),
  runs: v.optional(typed((given) => parseWhole(given, { min: 1, max: 100_000 }))),
  assets: v.optional(typed<boolean, boolean | string>(parseYesNo)),
  seed: v.optional(typed(parseWhole)),
});

export const planCalls = {
  import: (data: object | string): Promise<string> => call(() => importPlan(data)),
  bind: (id: string): Promise<void> => call(() => bindByName(id, sceneOnScreen())),
  remove: (id: string): Promise<void> => call(() => removePlan(planAt(id).id)),
  rehearse: (id: string, options?: v.InferInput<typeof RehearseOptions>): Promise<Rehearsal> =>
    call(() => {
      const { crew = party(), ...rest } = optionsOf(RehearseOptions, options);
      return rehearsePlan(planAt(id), crew, rest);
    }),
  manor: (): Promise<string> =>
    call(async () => (game.user.isGM ? (await import("./manor/index.ts")).buildManor() : refuse("gmOnly"))),
};
