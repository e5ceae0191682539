import type { Chronicle, Correspondent } from "../../engine/chronicle.ts";
import { labelled } from "../../engine/numbering.ts";
import { samePerson, type Identity } from "../../engine/people.ts";
import type { Figure, Replay } from "./frames.ts";

/** What a debrief is made from. It holds the GMs' secrets. */
export interface Material extends Pick<Chronicle, "dispatches" | "happenings" | "retracted" | "ending"> {
  /** What players call the site. Undefined for a single ruse. */
  readonly site: string | undefined;
  readonly replays: readonly Replay[];
}

export function materialFrom(replays: readonly Replay[], chronicle?: Chronicle, site?: string): Material {
  const { dispatches = [], happenings = [], retracted = [], ending } = chronicle ?? {};
  const found = replays.filter(({ frames }) => frames.length > 0);
  const own = dispatches.filter(({ ruse }) => found.some(({ id }) => id === ruse));
  return { site, replays: found, dispatches: own, happenings, retracted, ending };
}

/** Someone in a debrief, however many of its ruses he was in. */
export interface Character extends Omit<Figure, "id"> {
  readonly key: string;
  /** He speaks for a ruse, so he cannot be left out of it. */
  readonly leads: boolean;
}

/** What the GM keeps from the players. */
export interface Secrets {
  /** The keys of characters, and the ids of ruses. */
  readonly people: ReadonlySet<string>;
  readonly ruses: ReadonlySet<string>;
  /** The names that players have not learned. */
  readonly names: boolean;
  readonly rolls: boolean;
}

/** Undefined for someone who is withheld. */
export type LabelOf = (ruse: string, person: Correspondent) => string | undefined;

export const NO_SECRETS: Secrets = { people: new Set(), ruses: new Set(), names: false, rolls: false };

const keysOf = ({ planned, token, actor }: Identity): string[] =>
  [planned ?? [], token ?? [], actor ?? []].flat();

/** Finds a person among many without looking at each. */
class Lookup<T extends Identity> {
  readonly #byKey = new Map<string, T[]>();

  constructor(people: Iterable<T> = []) {
    for (const person of people) this.add(person);
  }

  add(person: T): void {
    for (const key of keysOf(person)) this.#byKey.set(key, [...(this.#byKey.get(key) ?? []), person]);
  }

  find(person: Identity, fits: (each: T) => boolean = () => true): T | undefined {
    const near = keysOf(person).flatMap((key) => this.#byKey.get(key) ?? []);
    return near.find((each) => samePerson(each, person) && fits(each));
  }
}

/**
 * Everyone in these ruses. Someone who was in view in one ruse and hidden in another, or who speaks in one and
 * watches another, is two characters under one label, so that the second can stay secret.
 */
export class Characters {
  readonly all: Character[] = [];
  readonly #everyone = new Lookup<Character>();
  readonly #ruses = new Map<string, { byId: Map<string, Character>; lookup: Lookup<Character> }>();

  constructor({ replays, dispatches }: Pick<Material, "replays" | "dispatches">) {
    for (const { id, frames, figures } of replays) {
      const speakers = new Set(frames.map(({ view }) => view.deceiver.id));
      const byId = new Map(
        figures.map((each) => [each.id, this.#add(each, `${id} ${each.id}`, speakers.has(each.id))]),
      );
      this.#ruses.set(id, { byId, lookup: new Lookup(byId.values()) });
    }
    for (const { ruse, from, to, origin } of dispatches) {
      for (const person of [from, to, origin]) {
        if (!person || this.find(ruse, person)) continue;
        this.#add(
          { ...person, knownAs: person.named ? person.name : "" },
          keysOf(person)[0] ?? person.name,
          false,
        );
      }
    }
  }

  /** By their ids in that ruse. */
  of(ruse: string): ReadonlyMap<string, Character> {
    return this.#ruses.get(ruse)?.byId ?? new Map();
  }

  find(ruse: string, person: Correspondent): Character | undefined {
    const asHidden = ({ hidden }: Character): boolean => hidden === person.hidden;
    if (keysOf(person).length > 0)
      return this.#ruses.get(ruse)?.lookup.find(person) ?? this.#everyone.find(person, asHidden);
    // Someone who is only a name has nothing else to be known by.
    const namesake = (each: Character): boolean => each.name === person.name && keysOf(each).length === 0;
    return (
      [...this.of(ruse).values()].find(namesake) ?? this.all.find((each) => namesake(each) && asHidden(each))
    );
  }

  /** Namesakes are numbered after the withheld are taken out, so that no number is missing. */
  labels(withheld: ReadonlySet<Character>, hideNames: boolean, stranger: string): Map<Character, string> {
    const shown = this.all.filter((character) => !withheld.has(character));
    const nameOf = ({ name, knownAs }: Character): string => (hideNames ? knownAs || stranger : name);
    const lookup = new Lookup(shown);
    const firstOf = (character: Character): Character =>
      lookup.find(character, (each) => nameOf(each) === nameOf(character)) ?? character;
    const people = [...new Set(shown.map(firstOf))].map((each) => {
      const name = nameOf(each);
      return { id: each.key, name, label: name, hidden: each.hidden };
    });
    const labels = new Map(labelled(people).map(({ id, label }) => [id, label]));
    return new Map(shown.map((character) => [character, labels.get(firstOf(character).key) ?? stranger]));
  }

  labelOf(labels: ReadonlyMap<Character, string>): LabelOf {
    return (ruse, person) => {
      const character = this.find(ruse, person);
      return character && labels.get(character);
    };
  }

  #add(person: Omit<Figure, "id">, key: string, leads: boolean): Character {
    const known = this.#everyone.find(
      person,
      // Behind another's face she must not be taken for the one who spoke under her own.
      (each) =>
        each.hidden === person.hidden && each.leads === leads && (!leads || each.knownAs === person.knownAs),
    );
    if (known) return known;
    const character = { ...person, key, leads };
    this.all.push(character);
    this.#everyone.add(character);
    return character;
  }
}

function without(whole: Material, ruses: ReadonlySet<string>): Material {
  return {
    ...whole,
    replays: whole.replays.filter(({ id }) => !ruses.has(id)),
    dispatches: whole.dispatches.filter(({ ruse }) => !ruses.has(ruse)),
  };
}

/** Whether a character is one of these, who were gathered from more ruses or from fewer. */
function among(characters: readonly Character[]): (character: Character) => boolean {
  const [keys, lookup] = [new Set(characters.map(({ key }) => key)), new Lookup(characters)];
  return (character) =>
    keys.has(character.key) || !!lookup.find(character, ({ hidden }) => hidden === character.hidden);
}

/** The material without the withheld ruses, its characters, and those of them who are withheld. */
export function withhold(
  whole: Material,
  secrets: Secrets,
): { material: Material; characters: Characters; withheld: Set<Character> } {
  const material = without(whole, secrets.ruses);
  // Gathered anew, so that a withheld ruse has no part in anyone's name, number or place in the order.
  const characters = new Characters(material);
  const isTicked = among(new Characters(whole).all.filter(({ key }) => secrets.people.has(key)));
  const withheld = new Set(characters.all.filter((character) => !character.leads && isTicked(character)));
  return { material, characters, withheld };
}

/** Before the GM has ticked anything: all that players do not know to exist, and the names that they lack. */
export function defaultSecrets(whole: Material): Secrets {
  const unknown = whole.site === undefined ? [] : whole.replays.filter(({ known }) => !known);
  const ruses = new Set(unknown.map(({ id }) => id));
  const { replays, dispatches } = without(whole, ruses);
  const shown = new Characters({ replays, dispatches });
  const met = new Set(replays.flatMap(({ id }) => [...shown.of(id).values()]));
  const isUnmet = among(shown.all.filter((character) => !met.has(character)));
  const people = new Characters(whole).all.filter((each) => !each.leads && (each.hidden || isUnmet(each)));
  return { people: new Set(people.map(({ key }) => key)), ruses, names: true, rolls: false };
}
