import { refuse } from "../rules/refusal.ts";
import { checkObserverCount, findPerson, nameFor, storedPersonOf } from "./participants.ts";
import { samePerson, type Identity, type StoredPerson } from "./people.ts";
import type { Context } from "./rulebook.ts";
import type { Person } from "./world.ts";

/** Someone whom a request names: a token or an actor, or only a name. */
export interface Named {
  readonly uuid?: string | undefined;
  readonly name?: string | undefined;
  /** For a person of a site's plan. */
  readonly planned?: string | undefined;
  readonly hidden?: boolean | undefined;
}

export interface Arrival<N, T> {
  readonly newcomer: N;
  /** Undefined for someone who is only a name. */
  readonly person: Person | undefined;
  /** How they look now, under the id that they have in this ruse or will get. */
  readonly stored: StoredPerson;
  /** Their record, if they were met before. */
  readonly known: T | undefined;
  /** They were hidden when they were met, and are not now. */
  readonly appears: boolean;
}

/**
 * Finds each newcomer in the world and among `observers`. Repeats, the deceivers themselves and those who
 * notice nothing are left out.
 */
export function identify<N extends Named, T extends StoredPerson>(
  newcomers: readonly N[],
  { deceivers, observers }: { deceivers: readonly Identity[]; observers: readonly T[] },
  context: Context,
): Arrival<N, T>[] {
  const passed = [...deceivers];
  const found = new Set<T>();
  return newcomers.flatMap((newcomer): Arrival<N, T> | [] => {
    if (newcomer.uuid === undefined) {
      const { planned, hidden = false } = newcomer;
      const name = newcomer.name || refuse("noName");
      if (passed.some((other) => samePerson(other, { planned }))) return [];
      passed.push({ planned });
      const known = observers.find((other) => samePerson(other, { planned }));
      const stored = {
        id: known?.id ?? context.world.newId(),
        name,
        named: true,
        planned,
        hidden,
        player: false,
      };
      return { newcomer, person: undefined, stored, known, appears: known?.hidden === true && !hidden };
    }
    const person = findPerson(newcomer.uuid, context);
    // Someone who was asked for by name is refused by name. A plan's room is entered whoever lies in it.
    if (person.unaware && newcomers.length === 1 && newcomer.planned === undefined)
      refuse("cannotNotice", { name: nameFor(person, context) });
    if (person.unaware || passed.some((other) => samePerson(other, person))) return [];
    passed.push(person);
    // Two tokens of one actor are two people, unless the first has been deleted.
    const replaced = ({ token, actor }: T): boolean =>
      actor !== undefined && actor === person.actor && token !== undefined && !context.world.person(token);
    const known =
      observers.find((other) => samePerson(other, person)) ??
      observers.find((other) => replaced(other) && !found.has(other));
    if (known) found.add(known);
    const stored = storedPersonOf(person, known?.id ?? context.world.newId());
    return { newcomer, person, stored, known, appears: known?.hidden === true && !person.hidden };
  });
}

/**
 * `observers` with these records in place of their old ones. Newcomers go last, and so does whoever steps into
 * view: an earlier place would tell players how long he has watched.
 */
export function enrolled<T extends StoredPerson>(observers: readonly T[], records: readonly T[]): T[] {
  const all = new Map(observers.map((observer) => [observer.id, observer]));
  for (const record of records) {
    if (all.get(record.id)?.hidden && !record.hidden) all.delete(record.id);
    all.set(record.id, record);
  }
  checkObserverCount(all.size);
  return [...all.values()];
}
