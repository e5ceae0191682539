import { EMPTY_SHEET, type Sheet } from "../rules/sheet.ts";
import { LIE, type Skill } from "../rules/skills.ts";
import { DND5E_SYSTEM, PF2E_SYSTEM } from "./d20.ts";
import { at, type Surroundings } from "./data.ts";
import { dnd5eDice, dnd5eSkills, readDnd5e } from "./dnd5e.ts";
import { SHEET_KEYS, isCounter, isField, parseSheet, parseSkills } from "./fields.ts";
import { HERO_SYSTEM, heroSkills, readHero } from "./hero.ts";
import { readPaths, type Paths } from "./paths.ts";
import { pf2eDice, pf2eSkills, readPf2e } from "./pf2e.ts";
import type { SystemDice } from "./rolls.ts";
import { SWADE_SYSTEM, readSwade } from "./swade.ts";

export { FIELDS, FIELD_KEYS, type Field } from "./fields.ts";
export type { Paths } from "./paths.ts";

/** Each function takes an actor of unknown shape, and those that read never throw. */
interface GameSystem {
  read(actor: unknown, surroundings: Surroundings): Sheet;
  skills?(actor: unknown, surroundings: Surroundings): Skill[];
  readonly dice?: SystemDice;
}

export const SYSTEMS: Readonly<Partial<Record<string, GameSystem>>> = {
  [HERO_SYSTEM]: { read: readHero, skills: heroSkills },
  [SWADE_SYSTEM]: { read: readSwade },
  [DND5E_SYSTEM]: { read: readDnd5e, skills: dnd5eSkills, dice: dnd5eDice },
  [PF2E_SYSTEM]: { read: readPf2e, skills: pf2eSkills, dice: pf2eDice },
};

export type Source = "sheet" | "typed";

/** Another module's reader. It returns any fields of a `Sheet`, as values or as a person would type them. */
export type Reader = (actor: unknown) => unknown;

export interface ReadOptions extends Surroundings {
  /** The game system's id. */
  readonly system: string;
  readonly paths?: Paths;
  /** The values remembered on the actor, by field, and its typed `skills`. */
  readonly typed?: unknown;
  /** What `typedOver` gave when they were typed. */
  readonly typedOver?: unknown;
  /** Takes the place of the system's built-in reader, unless it throws. */
  readonly reader?: Reader;
  readonly onReaderError?: (error: unknown) => void;
}

export interface Reading {
  readonly sheet: Sheet;
  /** No entry for a value that is not on the sheet. */
  readonly sources: Readonly<Partial<Record<keyof Sheet, Source>>>;
}

/** Data paths outrank the system's reader. For typed values, see `givesWay`. It never throws. */
export function readSheet(actor: unknown, options: ReadOptions): Reading {
  const layers: [Source, Sheet][] = [
    ["sheet", readSystem(actor, options)],
    ["sheet", readPaths(actor, options.paths ?? {})],
    ["typed", parseSheet((key) => (isField(key) ? at(options.typed, key) : null))],
  ];
  let sheet = EMPTY_SHEET;
  const sources: Partial<Record<keyof Sheet, Source>> = {};
  for (const [source, layer] of layers) {
    for (const key of SHEET_KEYS) {
      const value = layer[key];
      if (value === null || (Array.isArray(value) && value.length === 0)) continue;
      if (source === "typed" && givesWay(key, layer, sheet, at(options.typedOver, key))) continue;
      sheet = { ...sheet, [key]: value };
      sources[key] = source;
    }
  }
  return { sheet, sources };
}

/** An unskilled trait only marks a skill that the character has yet to buy. */
function has(sheet: Sheet, key: keyof Sheet): boolean {
  return sheet[key] !== null && at(sheet[key], "unskilled") !== true;
}

/** A value that was typed to fill a gap gives way once the sheet has one. One typed over the sheet's does not. */
function givesWay(key: keyof Sheet, typed: Sheet, sheet: Sheet, over: unknown): boolean {
  if (isCounter(key) || !has(sheet, key)) return false;
  if (typeof over === "boolean") return !over;
  // Format 1 did not record which it was. There, only a better Bluff skill is taken to be newer.
  return key === "bluffRoll" && (sheet.bluffRoll ?? 0) > (typed.bluffRoll ?? 0);
}

/** For each of these fields, whether the sheet has a value now. Store it when they are typed, as `typedOver`. */
export function typedOver(
  actor: unknown,
  options: ReadOptions,
  keys: readonly string[],
): Record<string, boolean> {
  const { sheet } = readSheet(actor, { ...options, typed: undefined });
  return Object.fromEntries(keys.filter(isField).map((key) => [key, has(sheet, key)]));
}

/** What another module's reader gives. Undefined where there is none, or it throws. */
function readByModule(actor: unknown, { reader, onReaderError }: ReadOptions): unknown {
  try {
    return reader && (reader(actor) ?? {});
  } catch (error) {
    onReaderError?.(error);
    return undefined;
  }
}

function readSystem(actor: unknown, options: ReadOptions): Sheet {
  const given = readByModule(actor, options);
  if (given !== undefined) return parseSheet((key) => at(given, key));
  return SYSTEMS[options.system]?.read(actor, options) ?? EMPTY_SHEET;
}

/** All that a character can roll: the skill at lying as `reading` has it, the sheet's others, and the typed. */
export function readSkills(actor: unknown, options: ReadOptions, { sheet, sources }: Reading): Skill[] {
  const given = at(readByModule(actor, options), "skills");
  const listed = given ? parseSkills(given, "sheet") : SYSTEMS[options.system]?.skills?.(actor, options);
  const others = [...(listed ?? []), ...parseSkills(at(options.typed, "skills"), "typed")];
  const field = sheet.deception === null ? "bluffRoll" : "deception";
  const [own, value] = [others.find(({ id }) => id === LIE), sheet[field]];
  if (value === null || own?.value === value) return others;
  // The value was typed, mapped to a path or read by another module, so the game system cannot roll it.
  const lie: Skill = {
    id: LIE,
    label: own?.label ?? options.localize?.(`Skill.${field}`) ?? field,
    dice: field === "deception" ? "d20" : "3d6",
    value,
    uses: ["lying"],
    source: sources[field] ?? "sheet",
    mode: sheet.deceptionMode ?? undefined,
  };
  return [lie, ...others.filter((skill) => skill !== own)];
}
