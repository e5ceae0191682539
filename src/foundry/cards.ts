import type { HouseRules } from "../rules/cards/house-rules.ts";
import { characterAt, type CharacterView } from "../ruse/cards/character.ts";
import { cardsKind } from "../ruse/cards/kind.ts";
import { readHouseRules } from "../ruse/cards/options.ts";
import type { Ledger } from "../ruse/ledger.ts";
import { SHARED_HOME } from "../ruse/step.ts";
import { actorAt } from "./documents.ts";
import { readOption } from "./settings.ts";
import { ledgers } from "./store.ts";
import { thisViewer } from "./users.ts";

export const houseRules = (): HouseRules => readHouseRules(readOption);

/** Undefined until the first card is dealt. */
export const cardLedger = (): Ledger | undefined => ledgers.at(SHARED_HOME, cardsKind.name);

/** The skill sheet of a token or an actor, if this user may read it. */
export function characterOf(uuid: string | undefined): CharacterView | undefined {
  const actor = actorAt(uuid);
  return actor && characterAt(cardLedger()?.now, actor.uuid, thisViewer(), houseRules());
}
