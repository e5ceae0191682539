import type { Boon } from "../systems/rolls.ts";
import { SYSTEMS } from "../systems/sheet.ts";
import { actorAt } from "./documents.ts";

/** The Inspiration or Hero Point that this user can spend on this token's or actor's roll. */
export function boonOf(uuid: string): Boon | undefined {
  const [boon, actor] = [SYSTEMS[game.system.id]?.dice?.boon, actorAt(uuid)];
  const payer = actorAt(boon?.payer?.(actor)) ?? actor;
  return boon && payer?.isOwner && boon.count(payer) > 0 ? boon : undefined;
}
