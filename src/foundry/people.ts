import type { DisplayPerson, Viewer } from "../engine/people.ts";
import { viewAt } from "../engine/reading.ts";
import { actorAt, tokenAt } from "./documents.ts";
import { sees } from "./sight.ts";
import { ledgers } from "./store.ts";
import { isPlayerCharacter, senderOf } from "./users.ts";

/** The types of actor that are things or gatherings, in dnd5e, pf2e, Hero and Savage Worlds. */
const THINGS = ["vehicle", "group", "encounter", "hazard", "loot", "party", "base2"];

/** As those systems name them. */
const SENSELESS = ["dead", "unconscious", "sleeping", "petrified", "asleep", "knockedOut", "incapacitated"];

export function isCreature(actor: Actor | null | undefined): actor is Actor {
  return !!actor && !THINGS.includes(actor.type);
}

/** A token with no actor stands for someone whose numbers the GM types. */
export function canNotice(subject: TokenDocument | Actor | undefined): boolean {
  const [token, actor] = subject instanceof Actor ? [subject.token, subject] : [subject, subject?.actor];
  if (token?.combatant?.isDefeated) return false;
  if (!actor) return true;
  // In dnd5e the merely incapacitated still see and hear.
  const senseless = SENSELESS.filter((status) => status !== "incapacitated" || game.system.id === "swade");
  return (
    isCreature(actor) &&
    ![CONFIG.specialStatusEffects.DEFEATED, ...senseless].some((id) => actor.statuses.has(id))
  );
}

export function mayKnowOf(user: User.Stored, uuid: string): boolean {
  return knownTo(user)(uuid);
}

/** A player may know of her own characters and the party's, of whom her map shows her, and of whom she has met. */
export function knownTo(user: User.Stored): (uuid: string) => boolean {
  let met: ReadonlyMap<unknown, unknown> | undefined;
  return (uuid) => {
    const [token, actor] = [tokenAt(uuid), actorAt(uuid)];
    if (user.isGM || actor?.testUserPermission(user, "OWNER")) return true;
    if (token?.hidden) return false;
    if (isPlayerCharacter(actor)) return true;
    if (!token) return actor?.testUserPermission(user, "LIMITED") === true;
    return isOnMapOf(user, token) || (met ??= peopleMet({ ...senderOf(user), stranger: "" })).has(token);
  };
}

/** Where sight cannot be told, as in the dark off the scene on screen, only a wall hides someone. */
function isOnMapOf(user: User, token: TokenDocument): boolean {
  const scene = token.parent;
  if (!scene || token.actor?.statuses.has(CONFIG.specialStatusEffects.INVISIBLE)) return false;
  const eyes = scene.tokens.filter(({ actor }) => actor?.testUserPermission(user, "OBSERVER") === true);
  if (!scene.tokenVision) return scene.active || eyes.length > 0;
  return eyes.some(({ uuid }) => sees(uuid, token.uuid) !== false);
}

/** The observers of every ruse that this viewer knows of, by token. The newest ruse decides a label. */
export function peopleMet(
  viewer: Viewer,
  { running = false } = {},
): Map<TokenDocument | undefined, DisplayPerson> {
  const views = ledgers.all
    .toSorted((a, b) => (a.entries[0]?.step.at ?? 0) - (b.entries[0]?.step.at ?? 0))
    .flatMap(({ kind, now, ruses }) => ruses.flatMap((id) => viewAt(kind, now, id, viewer) ?? []))
    .filter(({ status }) => !running || status === "running");
  const observers = views.flatMap((view) => view.observers.filter(({ token }) => tokenAt(token)));
  return new Map(observers.map((observer) => [tokenAt(observer.token), observer]));
}
