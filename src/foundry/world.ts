import * as v from "valibot";
import type { Person, World } from "../engine/world.ts";
import { EMPTY_SHEET } from "../rules/sheet.ts";
import type { Reading } from "../systems/sheet.ts";
import { readActorSheet, readActorSkills } from "./actor-sheet.ts";
import { briefingOf, heistOf } from "./briefing.ts";
import { actorAt, actorUuidOf, flagOf, tokenAt } from "./documents.ts";
import { layersIn, lookOf, pictureOf, takeOff, type Look } from "./face-layers.ts";
import { nameIsShown, showsToAll } from "./names.ts";
import { canNotice, mayKnowOf } from "./people.ts";
import { UNREADABLE, valueOf } from "./sealed.ts";
import { readOption } from "./settings.ts";
import { sees } from "./sight.ts";
import { isPlayerCharacter } from "./users.ts";

export { readActorSheet, remember } from "./actor-sheet.ts";

/**
 * Someone as players see them now. An NPC's token that wears another's face has that name and picture. A player's
 * character always has her own.
 */
export function personAt(uuid: string): Person | undefined {
  const token = tokenAt(uuid);
  const actor = actorAt(uuid);
  const looks = token ?? actor?.prototypeToken;
  if (!looks) return undefined;
  const player = isPlayerCharacter(actor);
  const observes = (user: User): boolean =>
    !user.isGM && actor?.testUserPermission(user, "OBSERVER") === true;
  const own = token && (player || game.user.isGM) ? ownFaceOf(token) : undefined;
  let reading: Reading | undefined;
  let skills: Person["skills"] | undefined;
  const read = (): Reading =>
    (reading ??= actor ? readActorSheet(actor) : { sheet: EMPTY_SHEET, sources: {} });
  return {
    token: token?.uuid,
    actor: actor && actorUuidOf(actor),
    name: looks.name || (actor?.name ?? ""),
    // Foundry itself signs a player's chat messages with their token's name.
    named: player || (nameIsShown(actor, token) ?? showsToAll(looks.displayName)),
    watched: showsToAll(looks.displayBars) || game.users.some(observes),
    // With `randomImg`, a prototype token's path is a pattern.
    img: !token && actor?.prototypeToken.randomImg ? undefined : portraitOf(lookOf(looks)),
    ...(player ? own : { own }),
    hidden: token?.hidden ?? false,
    player,
    unaware: !canNotice(token ?? actor),
    // Reading a sheet is the costly part, and most callers want only a name or a token.
    get sheet() {
      return read().sheet;
    },
    get sources() {
      return read().sources;
    },
    get skills() {
      return (skills ??= actor ? readActorSkills(actor, read()) : []);
    },
  };
}

function ownFaceOf(token: TokenDocument): Person["own"] {
  const layers = layersIn(flagOf(token, "faces"));
  if (layers.length === 0) return undefined;
  const { look } = layers.map(({ ruse }) => ruse).reduce(takeOff, { look: lookOf(token._source), layers });
  return { name: String(look.name), img: portraitOf(look) };
}

/** A video cannot be shown as a portrait. */
function portraitOf(look: Look): string | undefined {
  const path = pictureOf(look);
  return path && path.length < 2000 && !/\.(webm|mp4|m4v|ogv)$/i.test(path) ? path : undefined;
}

export const world: World = {
  person: personAt,
  briefing: briefingOf,
  heist: heistOf,
  sees,
  knownTo({ id, gm }, uuid) {
    const user = game.users.get(id);
    return gm || (user !== undefined && mayKnowOf(user, uuid));
  },
  roll: async (...asked) => (await import("./skill-rolls.ts")).rollUnattended(...asked),
  flag(actor, key) {
    const value = valueOf(v.unknown(), flagOf(actorAt(actor) ?? {}, key));
    return value === undefined || value === UNREADABLE ? undefined : JSON.stringify(value);
  },
  option: readOption,
  time: () => game.time.worldTime,
  newId: () => foundry.utils.randomID(),
};
