import { isRecord } from "../engine/patch.ts";
import type { NameNow } from "../engine/people.ts";
import { flagOf, isPlayerCharacter, tokenAt } from "./documents.ts";

/**
 * Whether players may know this name, in a world where the Anonymous module or pf2e's setting decides that.
 * Anonymous switches pf2e's setting off, and has to be asked about the actor.
 */
export function nameIsShown(actor: Actor | null | undefined, token?: TokenDocument): boolean | undefined {
  const { getProperty } = foundry.utils;
  const anonymous: unknown = game.modules.get("anonymous");
  const ask = isRecord(anonymous) && anonymous.active && getProperty(anonymous, "api.playersSeeName");
  if (actor && typeof ask === "function") return Boolean(Reflect.apply(ask, undefined, [actor]));
  if (!token || game.system.id !== "pf2e") return undefined;
  return getProperty(game, "pf2e.settings.tokens.nameVisibility")
    ? Boolean(getProperty(token, "playersCanSeeName"))
    : undefined;
}

export function showsToAll(displayMode: unknown): boolean {
  return displayMode === CONST.TOKEN_DISPLAY_MODES.HOVER || displayMode === CONST.TOKEN_DISPLAY_MODES.ALWAYS;
}

/** The last answer for each token that a view has asked about. */
const answers = new Map<TokenDocument, NameNow | undefined>();

/** A player's character keeps her name, whatever she passes for. */
function answerFor(token: TokenDocument): NameNow | undefined {
  if (isPlayerCharacter(token.actor)) return undefined;
  // A token that has worn a face may have been met under it, and its own name would give that away.
  const name = flagOf(token, "faces") === undefined ? token.name || undefined : undefined;
  // A nameplate that is switched off again does not make players forget.
  const shown = nameIsShown(token.actor, token) ?? (showsToAll(token.displayName) || undefined);
  // A hidden token's name may have changed to one that players must not learn yet.
  return { name, shown: shown && (token.hidden || name === undefined ? undefined : true) };
}

export function nameNow(uuid: string): NameNow | undefined {
  const token = tokenAt(uuid);
  return token && answers.set(token, answerFor(token)).get(token);
}

/** Calls back when `nameNow` would give another answer than it gave. */
export function onNameChange(listener: () => void): void {
  for (const hook of ["updateActor", "updateToken", "createSetting", "updateSetting"] as const) {
    Hooks.on(hook, ({ id, key }: { id: string | null; key?: unknown }) => {
      // Each step writes to an actor and to a setting of ours, and must not have every token looked at.
      const isAffected = (token: TokenDocument): boolean =>
        typeof key === "string" ? !key.startsWith("brazen.") : id === token.id || id === token.actorId;
      const asked = [...answers].filter(([token]) => isAffected(token));
      const changed = asked.filter(([token, was]) => {
        const now = answerFor(token);
        // A player's screen does not stir for a name that she may not read.
        return now?.shown !== was?.shown || (now?.name !== was?.name && (game.user.isGM || now?.shown));
      });
      for (const [token] of changed) answers.delete(token);
      if (changed.length > 0) listener();
    });
  }
}
