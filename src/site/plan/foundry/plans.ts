import * as v from "valibot";
import { textOption } from "../../../engine/option.ts";
import { UNREADABLE, entryIds, sealedEntry, type Sealed } from "../../../foundry/sealed.ts";
import { refuse } from "../../../rules/refusal.ts";
import type { StoredPlan } from "../model/importing.ts";

/** The world's plans by id, each sealed by itself. */
export const PLANS = textOption("plans");

/** A plan is checked in full as it is written. Reading loads at the start, and checks only its outline. */
const Outline = v.object({ plan: v.object({ name: v.string() }), bindings: v.object({}) });
const Stored = v.custom<Omit<StoredPlan, "id">>((stored) => v.is(Outline, stored));

export const planEntry = (id: string): Sealed<Omit<StoredPlan, "id">> => sealedEntry(PLANS, id, Stored);

/** Those that can be read here. A player has none. */
export function plans(): StoredPlan[] {
  return (game.user.isGM ? entryIds(PLANS) : []).flatMap((id) => {
    const stored = planEntry(id).read();
    return stored && stored !== UNREADABLE ? { ...stored, id } : [];
  });
}

export function planAt(id: string): StoredPlan {
  if (!game.user.isGM) refuse("gmOnly");
  const stored = entryIds(PLANS).includes(id) ? planEntry(id).readOrRefuse() : undefined;
  return { ...(stored ?? refuse("unknownPlan")), id };
}
