import type { DisplayPerson, StoredPerson } from "./people.ts";

/** `number` is stored only for someone whose place in the list no longer gives the one that he has had. */
type Counted = Pick<StoredPerson, "id" | "name" | "named" | "hidden"> & {
  readonly number?: number | undefined;
};

/** Players read one word for all whose names they may not know, so those are counted together. */
const keyOf = ({ name, named }: Counted): string => (named ? name : "");

/** By id, for everyone whom players can see or have seen: his number among those of his name. */
function ordinalsOf(people: readonly Counted[]): Map<string, number> {
  const highest = new Map<string, number>();
  const ordinals = new Map<string, number>();
  const fixed = people.filter(({ number }) => number !== undefined);
  for (const person of fixed)
    highest.set(keyOf(person), Math.max(highest.get(keyOf(person)) ?? 0, person.number ?? 0));
  for (const person of people) {
    if (person.number !== undefined) ordinals.set(person.id, person.number);
    else if (!person.hidden) {
      const next = (highest.get(keyOf(person)) ?? 0) + 1;
      highest.set(keyOf(person), next);
      ordinals.set(person.id, next);
    }
  }
  return ordinals;
}

/** By id: the numbers that players read. Someone who has his name to himself has none. */
export function publicNumbers(people: readonly Counted[]): Map<string, number> {
  const ordinals = ordinalsOf(people);
  const shared = new Set(people.filter(({ id }) => (ordinals.get(id) ?? 0) > 1).map(keyOf));
  for (const person of people) if (!shared.has(keyOf(person))) ordinals.delete(person.id);
  return ordinals;
}

/** `after`, in which everyone has the number that he had in `before`, whoever was removed, hidden or renamed. */
export function keepNumbers<T extends Counted>(before: readonly T[], after: readonly T[]): T[] {
  const had = ordinalsOf(before);
  const keys = new Map(before.map((person) => [person.id, keyOf(person)]));
  const kept = (person: T): number | undefined =>
    keys.get(person.id) === keyOf(person) ? had.get(person.id) : undefined;
  const plain = after.map((person) => ({ ...person, number: undefined }));
  const ordinals = ordinalsOf(plain);
  const moved = new Set(
    after
      .filter((person) => (kept(person) ?? ordinals.get(person.id)) !== ordinals.get(person.id))
      .map(keyOf),
  );
  return after.map((person) => ({ ...person, number: moved.has(keyOf(person)) ? kept(person) : undefined }));
}

/**
 * Puts the players' numbers on the labels, with the hidden last. Anyone else who shares a name on this screen
 * gets the next free number. The hidden never change the label of someone whom players see.
 */
export function labelled<T extends DisplayPerson>(
  people: readonly T[],
  numbers: ReadonlyMap<string, number | undefined> = new Map(),
): T[] {
  const numberOf = ({ id, renamed }: T): number | undefined => (renamed ? undefined : numbers.get(id));
  const namesakes = new Map<string, { all: number; seen: number; highest: number }>();
  const ordered = [...people.filter(({ hidden }) => !hidden), ...people.filter(({ hidden }) => hidden)];
  const counted = ordered.map((person) => {
    const count = namesakes.get(person.name) ?? { all: 0, seen: 0, highest: 0 };
    namesakes.set(person.name, count);
    count.all++;
    if (!person.hidden) count.seen++;
    count.highest = Math.max(count.highest, numberOf(person) ?? 0);
    return { person, count };
  });
  const taken = new Set<string>();
  return counted.map(({ person, count }) => {
    const { name, unnamed, hidden } = person;
    let number = numberOf(person);
    const alone = (hidden ? count.all : count.seen) === 1 && (number === undefined || unnamed);
    if (number === undefined || taken.has(`${name} ${number}`)) number = ++count.highest;
    taken.add(`${name} ${number}`);
    return alone ? person : { ...person, label: `${name} ${number}` };
  });
}
