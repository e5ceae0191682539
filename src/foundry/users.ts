import type { Viewer } from "../engine/people.ts";
import type { Sender } from "../engine/world.ts";
import { actorAt, playsAs } from "./documents.ts";
import { t } from "./i18n.ts";
import { nameNow } from "./names.ts";

export { isPlayerCharacter } from "./documents.ts";

export function senderOf(user: User.Stored): Sender {
  return {
    id: user.id,
    gm: user.isGM,
    owns: (uuid) => actorAt(uuid)?.testUserPermission(user, "OWNER") ?? false,
  };
}

export function thisViewer(): Viewer {
  return { ...senderOf(game.user), stranger: t("Stranger"), nameNow };
}

/** A player who owns this actor and no other, or none at all. */
export function playerViewer(actorUuid?: string): Viewer {
  return { ...thisViewer(), gm: false, owns: (uuid) => uuid === actorUuid };
}

export function gmIds(): string[] {
  return game.users.filter((user) => user.isGM).map((user) => user.id);
}

/** The players who own an actor. */
export function ownerIds(actorUuid: string): string[] {
  return game.users.filter((user) => playsAs(user, actorAt(actorUuid))).map((user) => user.id);
}

export function playerOnline(actorUuid: string): boolean {
  return game.users.some((user) => user.active && playsAs(user, actorAt(actorUuid)));
}

export function gmOnline(): boolean {
  return game.users.activeGM !== null;
}
