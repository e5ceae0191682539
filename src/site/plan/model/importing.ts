import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { bindingsFor } from "./edits.ts";
import { nameKey } from "./names.ts";
import { UNBOUND, type BoundPlan, type PlanFile } from "./schema.ts";

export interface StoredPlan extends BoundPlan {
  readonly id: string;
  /** The digest of the file that it was imported from. While the plan has the same, no GM has edited it. */
  readonly imported?: string | undefined;
}

export interface Import {
  readonly id: string;
  /** `beside`: a GM has edited the plan of this name, so that one is kept and the file is a second plan. */
  readonly outcome: "added" | "known" | "updated" | "beside";
  /** What to store under the id, if anything. */
  readonly stored?: Omit<StoredPlan, "id">;
}

const digestOf = (plan: PlanFile): string => bytesToHex(sha256(utf8ToBytes(JSON.stringify(plan))));

/** A file has no id, so a plan is known again by its content, and a newer version of it by its name. */
export function importOf(plan: PlanFile, plans: readonly StoredPlan[], newId: string): Import {
  const imported = digestOf(plan);
  const namesakes = plans.filter((each) => nameKey(each.plan.name) === nameKey(plan.name));
  const known =
    namesakes.find((each) => digestOf(each.plan) === imported) ??
    plans.find((each) => each.imported === imported);
  if (known) return { id: known.id, outcome: "known" };

  const older = namesakes.find((each) => each.imported === digestOf(each.plan));
  const stored = {
    plan,
    imported,
    bindings: bindingsFor(plan, (older ?? namesakes.at(-1))?.bindings ?? UNBOUND),
  };
  if (older) return { id: older.id, outcome: "updated", stored };
  return { id: newId, outcome: namesakes.length > 0 ? "beside" : "added", stored };
}
