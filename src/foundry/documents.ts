import { isRecord } from "../engine/patch.ts";
import { originalActorId } from "../systems/shapes.ts";
import { firstUuid, presentUuid } from "./teleports.ts";

const WORLD_UUID = /^(Actor\.\w+|Scene\.\w+\.Token\.\w+(\.Actor\.\w+)?)$/;

/** Only the world's own actors and tokens take part in a ruse; a compendium's would have to be fetched. */
function lookUp(uuid: string | undefined): unknown {
  return uuid !== undefined && WORLD_UUID.test(uuid)
    ? fromUuidSync(presentUuid(uuid), { strict: false })
    : null;
}

export function actorAt(uuid: string | undefined): Actor | undefined {
  const found = lookUp(uuid);
  if (found instanceof TokenDocument) return found.actor ?? undefined;
  return found instanceof Actor ? found : undefined;
}

export function tokenAt(uuid: string | undefined): TokenDocument | undefined {
  const found = lookUp(uuid);
  if (found instanceof Actor) return found.token ?? undefined;
  return found instanceof TokenDocument ? found : undefined;
}

/** What ruses know an actor by. It stays the same through a teleport and a change of shape. */
export function actorUuidOf(actor: Actor): string {
  const original = actor.isToken ? undefined : game.actors.get(originalActorId(actor) ?? "");
  return original?.uuid ?? firstUuid(actor.uuid);
}

export function playsAs(user: User, actor: Actor | null | undefined): boolean {
  return (
    !user.isGM && user.role !== CONST.USER_ROLES.NONE && actor?.testUserPermission(user, "OWNER") === true
  );
}

/** Foundry's own `hasPlayerOwner` also counts a user whose role is None, such as a GM who has left. */
export function isPlayerCharacter(actor: Actor | null | undefined): boolean {
  return game.users.some((user) => playsAs(user, actor));
}

/** The tokens of the scene on screen. None where the canvas is off. */
export function placedTokens(): foundry.canvas.placeables.Token[] {
  return canvas.ready ? (canvas.tokens?.placeables ?? []) : [];
}

/**
 * The UUID of a token, an actor or a UUID. An actor that has one token on the scene on screen stands for
 * that token, which is what players see of it.
 */
export function uuidOf(subject: unknown): string | undefined {
  if (subject instanceof foundry.canvas.placeables.Token) return subject.document.uuid;
  if (subject instanceof TokenDocument) return subject.uuid;
  const actor = subject instanceof Actor ? actorAt(subject.uuid) : undefined;
  const uuid = actor ? actorUuidOf(actor) : subject instanceof Actor ? subject.uuid : subject;
  if (typeof uuid !== "string") return undefined;
  const [only, ...others] = placedTokens().filter(
    (token) => token.actor && actorUuidOf(token.actor) === uuid,
  );
  return only && others.length === 0 ? only.document.uuid : uuid;
}

/** The token that a ruse began with, or on another scene the one token of its actor. */
export function tokenOnScreen(token: string | undefined, actor: string | undefined): string | undefined {
  const present = tokenAt(token);
  return present && placedTokens().some(({ document }) => document === present)
    ? present.uuid
    : uuidOf(actor);
}

export function targetUuids(): string[] {
  return [...game.user.targets].map((token) => token.document.uuid);
}

/** Whom this user most likely means: their selected token, or else their character. */
export function chosenUuid(): string | undefined {
  const [token] = canvas.ready ? (canvas.tokens?.controlled ?? []) : [];
  return uuidOf(token ?? game.user.character);
}

/** One of our flags, read from a document or its data without trusting their shape. */
export function flagOf(document: { readonly flags?: unknown }, key?: string): unknown {
  const flags = isRecord(document.flags) ? document.flags.brazen : undefined;
  if (key === undefined) return flags;
  return isRecord(flags) ? flags[key] : undefined;
}
