import { refuse } from "../../rules/refusal.ts";
import { call } from "../../runtime/api-calls.ts";
import { sceneOnScreen } from "../foundry/sites.ts";
import { bindByName } from "./foundry/binding.ts";
import { planAt } from "./foundry/plans.ts";
import { importPlan, removePlan } from "./foundry/store.ts";

export const planCalls = {
  import: (data: object | string): Promise<string> => call(() => importPlan(data)),
  bind: (id: string): Promise<void> => call(() => bindByName(id, sceneOnScreen())),
  remove: (id: string): Promise<void> => call(() => removePlan(planAt(id).id)),
  manor: (): Promise<string> =>
    call(async () => (game.user.isGM ? (await import("./manor/index.ts")).buildManor() : refuse("gmOnly"))),
};
