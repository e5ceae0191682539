import { labelled } from "../../engine/numbering.ts";
import type { OutlinedObserver } from "../../engine/outline.ts";
import type { DisplayPerson, Identity } from "../../engine/people.ts";
import type { PlannedPerson } from "../../rules/heist/plan.ts";
import type { BoundPlan } from "../plan/model/schema.ts";
import { standing } from "./progress.ts";
import type { Position, Site } from "./state.ts";

/** The key that a person of the plan has on a site. */
export const whoOf = (id: string): string => `plan.${id}`;

function cached<Key extends object, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const values = new WeakMap<Key, Value>();
  return (key) => {
    const value = values.get(key) ?? make(key);
    values.set(key, value);
    return value;
  };
}

/** The people of a plan by their keys, and by the tokens and actors that they are bound to. */
const castOf = cached(({ plan, bindings }: BoundPlan) => {
  const uuids = new Map(Object.entries(bindings.people));
  const cast = new Map<string | undefined, PlannedPerson>();
  for (const person of plan.people ?? [])
    cast.set(whoOf(person.id), person).set(uuids.get(person.id), person);
  cast.delete(undefined);
  return cast;
});

const keysByToken = cached((people: Site["people"]) => {
  const keys = new Map(Object.entries(people).map(([who, { token }]) => [token, who]));
  keys.delete(undefined);
  return keys;
});

/** Undefined for someone who is not in the site's plan. */
export function plannedAs({ plan }: Site, { planned, token, actor }: Identity): PlannedPerson | undefined {
  const cast = plan && castOf(plan);
  // An unlinked token's actor has the token's UUID at the start of its own.
  return cast?.get(planned) ?? cast?.get(token ?? actor?.replace(/\.Actor\.\w+$/, "")) ?? cast?.get(actor);
}

/** The token or the actor that a person of the plan is bound to. */
export const uuidOf = ({ plan }: Site, { id }: PlannedPerson): string | undefined =>
  plan && Object.hasOwn(plan.bindings.people, id) ? plan.bindings.people[id] : undefined;

/** Someone keeps the key that he was first noted under, also if he is added to the plan or taken out of it later. */
export function keyOn(site: Site, person: Identity): string | undefined {
  const { planned, token, actor } = person;
  const noted = planned ?? (site.plan && keysByToken(site.people).get(token));
  const own = actor ?? token;
  const part = own !== undefined && Object.hasOwn(site.people, own) ? undefined : plannedAs(site, person);
  return noted ?? (part ? whoOf(part.id) : own);
}

/** Someone who is only a name, and not in the plan, gets a key from his ruse. */
export const keyOf = (site: Site, ruse: string, observer: Identity & Pick<OutlinedObserver, "id">): string =>
  keyOn(site, observer) ?? `${ruse}.${observer.id}`;

/** Everyone's position as the site last noted it. */
export function positionsOf({ log }: Site): Map<string, Position> {
  return new Map(standing(log, "dossiers").flatMap(({ positions }) => Object.entries(positions)));
}

/** By key, and numbered where several share a name. */
export const labelsOf = cached((people: Site["people"]): ReadonlyMap<string, DisplayPerson> => {
  const all = Object.entries(people).map(([id, { name, img, token, hidden }]) => ({
    id,
    name,
    label: name,
    img,
    token,
    hidden,
  }));
  return new Map(labelled(all).map((person) => [person.id, person]));
});
