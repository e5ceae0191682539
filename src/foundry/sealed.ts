import type * as v from "valibot";
import type { Option } from "../engine/option.ts";
import { refuse } from "../rules/refusal.ts";
import { UNREADABLE, entriesIn, storedAt, textIn, valueOf, type Place } from "./sealed-text.ts";
import { readOption } from "./settings.ts";
import { vault } from "./vault.ts";

export { UNREADABLE, sealedText, valueOf } from "./sealed-text.ts";

/** A value that only GMs may read. It is stored as JSON text, which is sealed unless the world has that off. */
export interface Sealed<T> {
  /** Undefined where there is none. */
  read(): T | undefined | typeof UNREADABLE;
  readOrRefuse(): T | undefined;
  /** Refuses to write over what cannot be read. `edit` runs again if another GM has written meanwhile. */
  change(edit: (old: T | undefined) => T | undefined): Promise<void>;
  /** Also writes over what cannot be read, which is then kept aside. */
  replace(value: T | undefined): Promise<void>;
}

/** What the rest of the module may ask about sealing. */
export const secrets: Pick<typeof vault, "ready" | "locked" | "sealing" | "listen"> = vault;

function sealed<T>(place: Place, schema: v.GenericSchema<unknown, T>): Sealed<T> {
  const readable = (text: unknown): T | undefined => {
    const value = valueOf(schema, text);
    return value === UNREADABLE ? refuse(vault.locked() ? "locked" : "sealedUnreadable") : value;
  };
  const text = (): unknown => textIn(place, storedAt(place));
  const writing = (): Promise<typeof import("./sealed-writing.ts")> => import("./sealed-writing.ts");
  return {
    read: () => valueOf(schema, text()),
    readOrRefuse: () => readable(text()),
    change: async (edit) => (await writing()).change(place, readable, edit),
    replace: async (value) => (await writing()).replace(place, schema, value),
  };
}

/** `path` is under `flags.brazen`, and may have dots. */
export function sealedFlag<T>(
  document: Actor | JournalEntry,
  path: string,
  schema: v.GenericSchema<unknown, T>,
): Sealed<T> {
  return sealed({ document, path }, schema);
}

export function sealedSetting<T>(option: Option<string>, schema: v.GenericSchema<unknown, T>): Sealed<T> {
  return sealed({ option }, schema);
}

/** One of many values in a setting. Each is sealed by itself, and its id is not. */
export function sealedEntry<T>(
  option: Option<string>,
  id: string,
  schema: v.GenericSchema<unknown, T>,
): Sealed<T> {
  return sealed({ option, id }, schema);
}

export const entryIds = (option: Option<string>): string[] => Object.keys(entriesIn(readOption(option)));
