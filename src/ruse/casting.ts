import { LIMITS } from "../rules/limits.ts";
import { refuse } from "../rules/refusal.ts";
import type { Cast } from "./people.ts";
import type { Context } from "./rulebook.ts";
import type { Person } from "./world.ts";

/** Whom a request names. To a player, a hidden token that is not theirs is one that does not exist. */
export function findPerson(uuid: string, { world, sender }: Context): Person {
  const person = world.person(uuid);
  if (!person || (person.hidden && !mayActFor(person, { sender }))) refuse("unknownPerson");
  return person;
}

export function mayActFor(
  { actor }: { actor?: string | undefined },
  { sender }: Pick<Context, "sender">,
): boolean {
  return sender.gm || (actor !== undefined && sender.owns(actor));
}

/** The one who deceives: someone with an actor, which is the sender's own unless they are a GM. */
export function findDeceiver(uuid: string, context: Context): Person & { readonly actor: string } {
  const person = findPerson(uuid, context);
  if (!mayActFor(person, context)) refuse("notYours");
  return { ...person, actor: person.actor ?? refuse("noActor", { name: person.name }) };
}

export function castOf({ name, named, img, token, actor, hidden, player }: Person, id: string): Cast {
  return { id, name: name.slice(0, LIMITS.text), named, img, token, actor, hidden, player };
}

/** Someone who is only a name that the GM typed. */
export function extraOf(name: string, id: string): Cast {
  return { id, name, named: true, hidden: false, player: false };
}

/** The name to use in a refusal, which its sender reads. */
export function nameFor({ name, named }: Pick<Cast, "name" | "named">, { sender }: Context): string {
  return sender.gm || named ? name : "?";
}

export function checkObserverCount(count: number): void {
  if (count > LIMITS.observers) refuse("tooManyObservers", { max: LIMITS.observers });
}
