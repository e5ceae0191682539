import { apiError } from "../../foundry/i18n.ts";
import type { Plan } from "../../rules/heist/plan.ts";
import { Refusal } from "../../rules/refusal.ts";
import { lazyApi } from "../../runtime/lazy-api.ts";
import { planAt, plans } from "./foundry/plans.ts";

/** `api.plan` */
export const planApi = {
  ...lazyApi(
    async () => (await import("./api.ts")).planCalls,
    ["import", "bind", "remove", "rehearse", "manor"],
  ),
  list: (): { id: string; name: string }[] => plans().map(({ id, plan }) => ({ id, name: plan.name })),
  export(id: string): Plan & { readonly brazen: string } {
    try {
      return planAt(id).plan;
    } catch (error) {
      throw error instanceof Refusal ? apiError(error) : error;
    }
  },
};
