import { LIMITS } from "../rules/limits.ts";
import { refuse } from "../rules/refusal.ts";
import type { StoredPerson } from "./people.ts";
import type { Context } from "./rulebook.ts";
import type { Person } from "./world.ts";

/** Whom a request names. To a player, someone whom she may not know of does not exist. */
export function findPerson(uuid: string, { world, sender }: Context): Person {
  const person = world.person(uuid);
  const known = world.knownTo?.(sender, uuid) ?? !person?.hidden;
  if (!person || !(known || mayActFor(person, { sender }))) refuse("unknownPerson");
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

export function storedPersonOf(
  { name, named, img, token, actor, planned, hidden, player }: Omit<StoredPerson, "id">,
  id: string,
): StoredPerson {
  return { id, name: name.slice(0, LIMITS.text), named, img, token, actor, planned, hidden, player };
}

/** The name to use in a refusal, which its sender reads. */
export function nameFor({ name, named }: Pick<StoredPerson, "name" | "named">, { sender }: Context): string {
  return sender.gm || named ? name : "?";
}

export function checkObserverCount(count: number): void {
  if (count > LIMITS.observers) refuse("tooManyObservers", { max: LIMITS.observers });
}

/** By their token, or by their actor once that is gone. Undefined for someone who is only a name. */
export function personOf({ token, actor }: StoredPerson, { world }: Context): Person | undefined {
  return [token, actor].flatMap((uuid) => (uuid === undefined ? [] : (world.person(uuid) ?? [])))[0];
}

/** Someone whom players are about to see for the first time: as they look now, not as they did while hidden. */
export function nowVisible<T extends StoredPerson>(stored: T, context: Context): T {
  const { name, named, img } = storedPersonOf(
    personOf(stored, context) ?? {
      ...stored,
      named: stored.named && (stored.token ?? stored.actor) === undefined,
    },
    stored.id,
  );
  return { ...stored, name, named, img, hidden: false };
}

interface Watched<T extends StoredPerson> {
  readonly observers: T[];
}

export function observerIn<T extends StoredPerson>({ observers }: Watched<T>, id: string): T {
  return observers.find((observer) => observer.id === id) ?? refuse("unknownObserver");
}

export function withObserver<S extends Watched<StoredPerson>>(state: S, changed: S["observers"][number]): S {
  return { ...state, observers: state.observers.map((old) => (old.id === changed.id ? changed : old)) };
}
