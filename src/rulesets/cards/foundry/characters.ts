import type { Ledger } from "../../../engine/ledger.ts";
import { SHARED_HOME } from "../../../engine/step.ts";
import { actorAt, actorUuidOf } from "../../../foundry/documents.ts";
import { readOption } from "../../../foundry/settings.ts";
import { ledgers } from "../../../foundry/store.ts";
import { thisViewer } from "../../../foundry/users.ts";
import type { HouseRules } from "../../../rules/cards/house-rules.ts";
import { characterAt, type CharacterView } from "../model/character.ts";
import { MENTAL_HEALTH, readHouseRules } from "../model/options.ts";

export const houseRules = (): HouseRules => readHouseRules(readOption);

/** Undefined until the first card is dealt. */
export const cardLedger = (): Ledger | undefined => ledgers.at(SHARED_HOME, "cards");

/** The skill sheet of a token or an actor, if this user may read it. */
export function characterViewOf(uuid: string | undefined): CharacterView | undefined {
  const actor = actorAt(uuid);
  return (
    actor &&
    characterAt(cardLedger()?.now, actorUuidOf(actor), thisViewer(), {
      mentalHealth: readOption(MENTAL_HEALTH),
    })
  );
}
