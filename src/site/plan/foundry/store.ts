import { notify, t } from "../../../foundry/i18n.ts";
import { UNREADABLE, entryIds, secrets } from "../../../foundry/sealed.ts";
import { refuse } from "../../../rules/refusal.ts";
import { edited, type Edit } from "../model/edits.ts";
import { importOf, type Import } from "../model/importing.ts";
import { readPlan } from "../model/reading.ts";
import { emptyPlan } from "../model/schema.ts";
import { PLANS, planEntry, plans } from "./plans.ts";

export const unreadablePlans = (): string[] =>
  entryIds(PLANS).filter((id) => planEntry(id).read() === UNREADABLE);

/** Takes JSON text or an object. The GM is told if a plan of that name was there already. */
export async function takeIn(data: unknown): Promise<Import> {
  if (!game.user.isGM) refuse("gmOnly");
  const plan = readPlan(data);
  await secrets.ready();
  const result = importOf(plan, plans(), foundry.utils.randomID());
  const { id, outcome, stored } = result;
  if (!stored) return result;
  await planEntry(id).change(() => stored);
  // Two GMs who load the world together both import an adventure's plans. The one that was stored first stays.
  const first = importOf(plan, plans(), id);
  if (first.id !== id && outcome !== "updated") {
    await removePlan(id);
    return first;
  }
  if (outcome === "updated" || outcome === "beside")
    notify("info", t(`Plan.Import.${outcome}`, { name: plan.name }));
  return result;
}

/** Resolves to the plan's id. Importing it again changes nothing. */
export const importPlan = async (data: unknown): Promise<string> => (await takeIn(data)).id;

export async function createPlan(name: string): Promise<string> {
  const id = foundry.utils.randomID();
  await planEntry(id).change(() => emptyPlan(name));
  return id;
}

export function editPlan(id: string, ...edits: Edit[]): Promise<void> {
  return planEntry(id).change((old) => ({ ...old, ...edited(old ?? refuse("unknownPlan"), edits) }));
}

/** One that cannot be read is kept aside by the store. */
export const removePlan = (id: string): Promise<void> => planEntry(id).replace(undefined);
