import { SKILL_USES, type SkillUse } from "../rules/heist/moves.ts";
import { LIMITS } from "../rules/limits.ts";
import { parseWhole } from "../rules/typed/numbers.ts";

export { isNamed } from "../rules/typed/names.ts";

/** The names that skills go by in this world, beside their English ones. */
export type SkillNames = Readonly<Partial<Record<"bluff" | "persuasion" | "stealth" | "notice", string>>>;

/** What a reader may need beside the actor. */
export interface Surroundings {
  readonly names?: SkillNames;
  /** Reads one of the game system's own world settings. It may throw. */
  readonly setting?: (key: string) => unknown;
  /** The text of the language key `BRAZEN.<key>`. */
  readonly localize?: (key: string) => string;
  /** The page's globals, where a game system keeps its tables and labels. */
  readonly globals?: unknown;
}

/** A value that cannot be read or parsed is not on the sheet. */
export function orNull<Value>(read: () => Value): Value | null {
  try {
    return read();
  } catch {
    return null;
  }
}

/** The value at a dotted path, or null if a getter on the way throws. */
export function at(data: unknown, path: string): unknown {
  return orNull(() => path.split(".").reduce(field, data));
}

export function field(data: unknown, key: string): unknown {
  return typeof data === "object" && data !== null ? Reflect.get(data, key) : undefined;
}

/** Calls a method that a game system or another module adds, and that has no type here. Throws if it is missing. */
export function invoke(owner: unknown, method: string, ...args: unknown[]): unknown {
  const found = field(owner, method);
  if (typeof found !== "function") throw new TypeError(`There is no method "${method}".`);
  return Reflect.apply(found, owner, args);
}

function isIterable(data: unknown): data is Iterable<unknown> {
  return typeof data === "object" && data !== null && Symbol.iterator in data;
}

/** The entries of an array, or of one of Foundry's collections. */
export function entries(data: unknown): unknown[] {
  return orNull(() => (isIterable(data) ? [...data] : [])) ?? [];
}

export function keysAt(data: unknown, path: string): string[] {
  const record = at(data, path);
  return typeof record === "object" && record !== null ? Object.keys(record) : [];
}

export function itemsOf(actor: unknown, ...types: string[]): unknown[] {
  return entries(at(actor, "items")).filter((item) => types.includes(textAt(item, "type")));
}

export function textAt(data: unknown, path: string): string {
  const value = at(data, path);
  return typeof value === "string" ? value.slice(0, LIMITS.text) : "";
}

export function wholeAt(data: unknown, path: string): number | null {
  const value = at(data, path) ?? null;
  return value === null ? null : orNull(() => parseWhole(value));
}

/** For each use, the keys of a game system's skills that have it, with spaces between. */
export type UseTable = Readonly<Record<SkillUse, string>>;

export function usesOf(table: UseTable, key: string): SkillUse[] {
  return SKILL_USES.filter((use) => table[use].split(" ").includes(key));
}
