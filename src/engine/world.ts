import type { D20Roll } from "../rules/d20/index.ts";
import type { Sheet } from "../rules/sheet.ts";
import type { Skill } from "../rules/skills.ts";
import type { Briefing } from "./briefing.ts";
import type { Heist, Party } from "./heist.ts";
import type { Option } from "./option.ts";
import type { Identity } from "./people.ts";

/** The user who asked, as Foundry names them. */
export interface Sender {
  readonly id: string;
  readonly gm: boolean;
  owns(actorUuid: string): boolean;
}

/** A token, or an actor that has none, as it is now. */
export interface Person {
  /** UUIDs. An unlinked token's actor has one of its own. */
  readonly token: string | undefined;
  readonly actor: string | undefined;
  /** The token's name, or the prototype token's. */
  readonly name: string;
  /** Whether players are shown that name. */
  readonly named: boolean;
  readonly img: string | undefined;
  /** Their own name and picture, while an NPC's token wears another's face. Only a GM's client has it. */
  readonly own?: { readonly name: string; readonly img: string | undefined } | undefined;
  readonly hidden: boolean;
  /** A player owns the actor. */
  readonly player: boolean;
  /** A player can follow their numbers: on the character sheet, or on the token's bars. */
  readonly watched?: boolean;
  /** Dead, unconscious, or no creature at all: they notice nothing. */
  readonly unaware?: boolean;
  readonly sheet: Sheet;
  readonly skills: readonly Skill[];
  readonly sources: Readonly<Partial<Record<keyof Sheet, "sheet" | "typed">>>;
}

/** What a decision may read of the world. */
export interface World {
  /** Undefined for what was deleted, or is neither a token nor an actor. */
  person(uuid: string): Person | undefined;
  /** Secret: only a GM's client can read dossiers. */
  briefing(person: Identity): Promise<Briefing>;
  /** The open site, as these deceivers find it. Secret, like a briefing. */
  heist?(party: Party): Promise<Heist | undefined>;
  /** Whether the first token can see the second. Undefined where that cannot be told, as with no canvas. */
  sees(token: string, other: string): boolean | undefined;
  /** Whether this user may know of a token or an actor. Without it, she may know of all who are not hidden. */
  knownTo?(sender: Sender, uuid: string): boolean;
  /** Rolls a skill through the game system, and asks nobody. Undefined where it cannot: roll a plain d20. */
  roll?(uuid: string, skill: string, posing?: boolean): Promise<D20Roll | undefined>;
  /** One of our sealed flags on an actor, as JSON text. Undefined where there is none that can be read. */
  flag(actor: string, key: string): unknown;
  option<T>(option: Option<T>): T;
  /** World time, in seconds. */
  time(): number;
  newId(): string;
}
