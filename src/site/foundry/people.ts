import { actorAt, actorUuidOf, tokenAt } from "../../foundry/documents.ts";
import { canNotice, isCreature } from "../../foundry/people.ts";
import { isPlayerCharacter } from "../../foundry/users.ts";
import { personAt } from "../../foundry/world.ts";
import { DEFAULT_CONTACT } from "../../rules/alarm/chain.ts";
import type { LookUp } from "../model/noting.ts";
import type { Member } from "../model/state.ts";
import { dossierOf } from "./dossiers.ts";

export const tokensOn = (scenes: readonly string[]): TokenDocument[] =>
  scenes.flatMap((id) => game.scenes.get(id)?.tokens.contents ?? []);

/** The actors of the NPCs on these scenes, each with a token of his. */
export function npcsOn(scenes: readonly string[]): Map<Actor, TokenDocument> {
  const npcs = new Map<Actor, TokenDocument>();
  for (const token of tokensOn(scenes)) {
    const { actor } = token;
    if (isCreature(actor) && !isPlayerCharacter(actor) && !npcs.has(actor)) npcs.set(actor, token);
  }
  return npcs;
}

/**
 * The key of whom a dossier's `superior` means here. A token of another scene stands for its copy on these. An actor
 * stands for his one unlinked token, or for the one that he was `seen` with, so that a namesake never takes his place.
 */
export function superiorOn(
  scenes: readonly string[],
  uuid: string | null | undefined,
  seen: Readonly<Record<string, Member>> = {},
): string | undefined {
  const [, scene = "", id = ""] = /^Scene\.(\w+)\.Token\.(\w+)/.exec(uuid ?? "") ?? [];
  const copies = scenes.includes(scene)
    ? []
    : scenes.map((each) => game.scenes.get(each)?.tokens.get(id)?.actor);
  const actor = copies.find(Boolean) ?? actorAt(uuid ?? undefined);
  if (!actor || actor.isToken || actor.prototypeToken.actorLink) return actor && actorUuidOf(actor);
  const tokens = tokensOn(scenes).flatMap((token) =>
    token.actorId === actor.id && token.actor ? actorUuidOf(token.actor) : [],
  );
  const known = Object.keys(seen).filter((who) => who.endsWith(`.${actor.uuid}`));
  const [only, ...others] = known.length === 1 && !tokens.includes(known[0] ?? "") ? known : tokens;
  return (others.length === 0 ? only : undefined) ?? actorUuidOf(actor);
}

/** Someone as he is now. `seen` is the token that he last had, and he is down if he has none any more. */
export const lookUp: LookUp = (who, seen, { scenes, people }) => {
  const actor = actorAt(who);
  const token =
    tokenAt(who) ??
    tokenAt(seen) ??
    (actor &&
      tokensOn(scenes).find((each) => each.actorLink && each.actor && actorUuidOf(each.actor) === who));
  const person = personAt(token?.uuid ?? who);
  if (!person) return undefined;
  const { name, named, img, hidden, player } = person;
  const dossier = actor && dossierOf(actor);
  const superior = superiorOn(scenes, dossier?.superior, people);
  const down = (token ? !canNotice(token) : seen !== undefined || !canNotice(actor)) || undefined;
  return {
    ...{ name, named, img, hidden, player, down },
    token: token?.uuid ?? seen,
    actor: actor && actorUuidOf(actor),
    unaware: down,
    unread: actor && !dossier,
    group: dossier?.group ?? "",
    superior: superior === who ? undefined : superior,
    contact: dossier?.contact ?? DEFAULT_CONTACT,
  };
};
