import { saltOf } from "../engine/keys.ts";
import type { Person, World } from "../engine/world.ts";
import { EMPTY_SHEET } from "../rules/sheet.ts";
import { readActorSheet, readActorSkills } from "./actor-sheet.ts";
import { briefingOf } from "./briefing.ts";
import { actorAt, actorUuidOf, flagOf, tokenAt } from "./documents.ts";
import { layersIn, lookOf, pictureOf, takeOff, type Look } from "./face-layers.ts";
import { nameIsShown } from "./names.ts";
import { canNotice } from "./people.ts";
import { readOption } from "./settings.ts";
import { sees } from "./sight.ts";
import { isPlayerCharacter } from "./users.ts";
import { vault } from "./vault.ts";

export { readActorSheet, remember } from "./actor-sheet.ts";

/** Someone as players see them now. A token that wears another's face has that name and picture. */
export function personAt(uuid: string): Person | undefined {
  const token = tokenAt(uuid);
  const actor = actorAt(uuid);
  const looks = token ?? actor?.prototypeToken;
  if (!looks) return undefined;
  const player = isPlayerCharacter(actor);
  const toAll: readonly unknown[] = [CONST.TOKEN_DISPLAY_MODES.HOVER, CONST.TOKEN_DISPLAY_MODES.ALWAYS];
  const observes = (user: User): boolean =>
    !user.isGM && actor?.testUserPermission(user, "OBSERVER") === true;
  const reading = actor ? readActorSheet(actor) : { sheet: EMPTY_SHEET, sources: {} };
  let skills: Person["skills"] | undefined;
  return {
    token: token?.uuid,
    actor: actor && actorUuidOf(actor),
    name: looks.name || (actor?.name ?? ""),
    // Foundry itself signs a player's chat messages with their token's name.
    named: player || (nameIsShown(actor, token) ?? toAll.includes(looks.displayName)),
    watched: toAll.includes(looks.displayBars) || game.users.some(observes),
    img: portraitOf(lookOf(looks)),
    own: token && game.user.isGM ? ownFaceOf(token) : undefined,
    hidden: token?.hidden ?? false,
    player,
    unaware: !canNotice(token ?? actor),
    ...reading,
    // Most people only watch, and nobody asks for theirs.
    get skills() {
      return (skills ??= actor ? readActorSkills(actor, reading) : []);
    },
  };
}

function ownFaceOf(token: TokenDocument): Person["own"] {
  const layers = layersIn(flagOf(token, "faces"));
  if (layers.length === 0) return undefined;
  const { look } = layers.map(({ ruse }) => ruse).reduce(takeOff, { look: lookOf(token._source), layers });
  return { name: String(look.name), img: portraitOf(look) };
}

/** A video or a wildcard path cannot be shown as a portrait. */
function portraitOf(look: Look): string | undefined {
  const path = pictureOf(look);
  return path && path.length < 2000 && !/\*|\.(webm|mp4|m4v|ogv)$/i.test(path) ? path : undefined;
}

export const world: World = {
  person: personAt,
  briefing: briefingOf,
  sees,
  roll: async (...asked) => (await import("./skill-rolls.ts")).rollUnattended(...asked),
  deception: async (uuid) => (await import("./skill-rolls.ts")).rollUnattended(uuid, "lie"),
  flag(actor, key) {
    const value = flagOf(actorAt(actor) ?? {}, key);
    return typeof value === "string" && saltOf(value) ? vault.unseal(value) : value;
  },
  option: readOption,
  time: () => game.time.worldTime,
  newId: () => foundry.utils.randomID(),
};
