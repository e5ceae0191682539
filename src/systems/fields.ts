import { oneOf } from "../rules/guards.ts";
import { SKILL_USES } from "../rules/heist/moves.ts";
import {
  EMPTY_SHEET,
  REPUTATION_LEVELS,
  ROLL_MODES,
  type Part,
  type Reputation,
  type Sheet,
  type Trait,
} from "../rules/sheet.ts";
import type { Skill } from "../rules/skills.ts";
import { parseBonus, parseDie, parseRoll, parseSkillRoll } from "../rules/typed/dice.ts";
import { parseWhole, parseYesNo } from "../rules/typed/numbers.ts";
import { at, entries, orNull, textAt, wholeAt } from "./data.ts";

type Parsers<Key extends keyof Sheet> = { readonly [K in Key]: (value: unknown) => NonNullable<Sheet[K]> };

/** What the GM can map to a data path or type in, each with its parser. A parser may refuse. */
export const FIELDS = {
  pre: (value) => parseWhole(value),
  int: (value) => parseWhole(value),
  perception: parseRoll,
  bluffRoll: parseRoll,
  wildCard: parseYesNo,
  persuasion: parseTrait,
  stealth: parseTrait,
  notice: parseTrait,
  penalty: (value) => parseWhole(value, { min: -99, max: 0 }),
  bennies: (value) => parseWhole(value, { min: 0, max: 99 }),
  masterOfDisguise: parseYesNo,
  deception: parseBonus,
  score: (value) => parseWhole(value),
} as const satisfies Partial<Parsers<keyof Sheet>>;

export type Field = keyof typeof FIELDS;

export function isField(key: string): key is Field {
  return Object.hasOwn(FIELDS, key);
}

export const FIELD_KEYS: readonly Field[] = Object.keys(FIELDS).filter(isField);

/** A count that play changes. It is kept up to date in its typed value, which is never sealed or outranked. */
export function isCounter(key: string): boolean {
  return key === "bennies";
}

const D20_FIELDS: readonly Field[] = ["deception", "score"];

/** The fields that mean something in each game system that has a reader. */
const OWN_FIELDS: Partial<Record<string, readonly Field[]>> = {
  hero6efoundryvttv2: ["pre", "int", "perception", "bluffRoll"],
  swade: ["wildCard", "persuasion", "stealth", "notice", "penalty", "bennies", "masterOfDisguise"],
  dnd5e: D20_FIELDS,
  pf2e: D20_FIELDS,
};

/** Any other system may be played with any of them. */
export function fieldsOf(system: string): readonly Field[] {
  return OWN_FIELDS[system] ?? FIELD_KEYS;
}

const PARSERS: Parsers<keyof Sheet> = {
  ...FIELDS,
  persuasionRoll: parseRoll,
  actingRoll: parseRoll,
  reputations: (value) => entries(value).flatMap(reputation),
  charisma: (value) => parseWhole(value),
  looks: (value) => parseWhole(value),
  bennyEffects: (value) => entries(value).flatMap(part),
  conviction: parseYesNo,
  deceptionMode: (value) => oneOf("deceptionMode", value, ROLL_MODES),
  level: (value) => parseWhole(value),
};

export const SHEET_KEYS = Object.keys(PARSERS).filter((key): key is keyof Sheet => key in PARSERS);

/** A sheet from values of any origin. What its parser refuses is not on the sheet. */
export function parseSheet(valueOf: (key: keyof Sheet) => unknown): Sheet {
  return SHEET_KEYS.reduce((sheet, key) => {
    const value = orNull(() => valueOf(key)) ?? null;
    // Most fields are absent, and a parser's refusal of each would cost more than all the rest.
    return value === null ? sheet : { ...sheet, [key]: orNull(() => PARSERS[key](value)) ?? sheet[key] };
  }, EMPTY_SHEET);
}

/** From a list of `{ id?, label, roll, uses? }`, with a roll such as "+5" or "12-". What is not one is left out. */
export function parseSkills(list: unknown, source: Skill["source"]): Skill[] {
  return entries(list).flatMap((entry): Skill | [] => {
    const [label, roll] = [textAt(entry, "label").trim(), orNull(() => parseSkillRoll(at(entry, "roll")))];
    if (label === "" || roll === null) return [];
    const uses = SKILL_USES.filter((use) => entries(at(entry, "uses")).includes(use));
    const value = roll.dice === "d20" ? roll.bonus : roll.target;
    return { id: textAt(entry, "id") || label, label, dice: roll.dice, value, uses, source };
  });
}

/** A die as text, such as "d8+1", or as an object with `sides` and any other fields of a `Trait`. */
function parseTrait(value: unknown): Trait {
  const die = parseDie(at(value, "sides") ?? value);
  return {
    sides: die.sides,
    modifier: die.modifier + parseWhole(at(value, "modifier") ?? 0),
    wildSides: parseDie(at(value, "wildSides") ?? 6).sides,
    unskilled: at(value, "unskilled") === true,
    parts: entries(at(value, "parts")).flatMap(part),
    conditional: entries(at(value, "conditional")).flatMap(part),
  };
}

function part(data: unknown): Part[] {
  const label = textAt(data, "label");
  const value = wholeAt(data, "value");
  if (value === null) return [];
  return [at(data, "looks") === true ? { label, value, looks: true } : { label, value }];
}

function reputation(data: unknown): Reputation[] {
  const level = REPUTATION_LEVELS.find((known) => known === at(data, "level"));
  return level === undefined ? [] : [{ name: textAt(data, "name"), level }];
}
