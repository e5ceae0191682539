import { list, oneOf, quote, record } from "../guards.ts";
import { refuse } from "../refusal.ts";

export const CONTACTS = ["radio", "runner", "none"] as const;
export type Contact = (typeof CONTACTS)[number];

export const DEFAULT_CONTACT: Contact = "runner";

/** The beats that a message takes. With `none` it never arrives by itself. */
export const DELAYS: Readonly<Record<Contact, number | null>> = { radio: 1, runner: 3, none: null };

export interface Person {
  readonly id: string;
  /** What a refusal calls him. His id by default. */
  readonly name?: string;
  /** Those without one form a group for each room in which they were first met. */
  readonly group?: string;
  readonly superior?: string | null;
  readonly contact?: Contact;
  /** A player character asks nobody, is not asked, and sends nothing. */
  readonly player?: boolean;
  /** Nor does someone who can notice nothing. What he has sent keeps its way. */
  readonly unaware?: boolean | undefined;
}

const nameOf = ({ id, name }: Person): string => quote(name ?? id);

/** The people by id. Refuses a missing superior, and a chain of superiors that returns to itself. */
export function checkChain(people: readonly Person[]): Map<string, Person> {
  const byId = new Map<string, Person>();
  for (const person of list("people", people)) {
    oneOf("contact", record("people", person).contact ?? DEFAULT_CONTACT, CONTACTS);
    if (byId.has(person.id)) refuse("sitePersonTwice", { name: nameOf(person) });
    byId.set(person.id, person);
  }
  const superiorOf = (person: Person): Person | undefined =>
    typeof person.superior === "string"
      ? (byId.get(person.superior) ?? refuse("superiorMissing", { name: nameOf(person) }))
      : undefined;

  // Each walk stops at someone whom an earlier one has passed, so everyone is visited once.
  const checked = new Set<Person>();
  for (const first of byId.values()) {
    const path = new Set<Person>();
    for (let next: Person | undefined = first; next && !checked.has(next); next = superiorOf(next)) {
      if (path.has(next)) {
        const walked = [...path];
        refuse("superiorLoop", {
          chain: [...walked.slice(walked.indexOf(next)), next].map(nameOf).join(" → "),
        });
      }
      path.add(next);
    }
    for (const person of path) checked.add(person);
  }
  return byId;
}
