import { systemSetting } from "../../../foundry/actor-sheet.ts";
import { actorAt, flagOf } from "../../../foundry/documents.ts";
import { PATHS } from "../../../foundry/options.ts";
import { readOption } from "../../../foundry/settings.ts";
import { ledgers } from "../../../foundry/store.ts";
import { isPlayerCharacter } from "../../../foundry/users.ts";
import { readActorSheet } from "../../../foundry/world.ts";
import { SWADE_SYSTEM } from "../../../systems/swade.ts";
import { disguiseKind } from "../model/kind.ts";
import type { BennyPort } from "../model/receipts.ts";

const RECEIPTS = "bennies";
const GM_BENNIES = "flags.swade.bennies";

/** Where the count is kept. One that is typed, or that a system works out, is kept on our own flag. */
function pathOf(actor: Actor): string {
  const path = readOption(PATHS).bennies || (game.system.id === SWADE_SYSTEM ? "system.bennies.value" : "");
  const stored = path !== "" && typeof foundry.utils.getProperty(actor._source, path) === "number";
  return stored && readActorSheet(actor).sources.bennies === "sheet" ? path : "flags.brazen.typed.bennies";
}

const userAt = (uuid: string): User.Stored | undefined => game.users.find((user) => user.uuid === uuid);

/** The system's own `spendBenny` would announce each in chat, and could not be repeated safely. */
export const bennyPort: BennyPort = {
  read(holder) {
    const [actor, user] = [actorAt(holder), userAt(holder)];
    if (actor) return { count: readActorSheet(actor).sheet.bennies ?? 0, receipts: flagOf(actor, RECEIPTS) };
    return (
      user && {
        count: Number(foundry.utils.getProperty(user, GM_BENNIES)) || 0,
        receipts: flagOf(user, RECEIPTS),
      }
    );
  },

  async write(holder, count, receipts) {
    const actor = actorAt(holder);
    const changes: Record<string, unknown> = {
      [actor ? pathOf(actor) : GM_BENNIES]: count,
      [`flags.brazen.${RECEIPTS}`]: receipts,
    };
    // Foundry leaves out a value that looks unchanged, and then the two could be rolled back apart.
    await actor?.update(changes, { diff: false });
    await userAt(holder)?.update(changes, { diff: false });
  },

  gainer(actor) {
    const hardChoices = game.system.id === SWADE_SYSTEM && systemSetting("hardChoices") === true;
    return hardChoices && isPlayerCharacter(actorAt(actor)) ? game.user.uuid : undefined;
  },

  ledgers: () => ledgers.all.filter(({ kind }) => kind.name === disguiseKind.name),
  now: () => Date.now(),
};
