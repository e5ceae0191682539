import * as v from "valibot";
import { saltOf } from "../engine/keys.ts";
import { jsonOption, type Option } from "../engine/option.ts";
import { refuse } from "../rules/refusal.ts";
import { readOption } from "./settings.ts";
import { vault } from "./vault.ts";

/** Something is stored, but this tab has no key for it, or it is damaged. */
export const UNREADABLE = Symbol("unreadable");

/** Where a text lies: at a path under a document's `flags.brazen`, in a world setting, or in one entry of that. */
export type Place =
  | { readonly document: Actor | JournalEntry; readonly path: string }
  | { readonly option: Option<string>; readonly id?: string | undefined };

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

const ENTRIES = jsonOption("", v.record(v.string(), v.string()), {});
export const entriesIn = (stored: unknown): Record<string, string> => ENTRIES.parse(stored);

/** The whole flag or setting. */
export function storedAt(place: Place): unknown {
  return "option" in place
    ? readOption(place.option)
    : foundry.utils.getProperty(place.document, `flags.brazen.${place.path}`);
}

export const entryOf = (place: Place): string | undefined => ("option" in place ? place.id : undefined);

/** The part of it that is this place's. */
export function textIn(place: Place, stored: unknown): unknown {
  const id = entryOf(place);
  return id === undefined ? stored : entriesIn(stored)[id];
}

export function valueOf<T>(
  schema: v.GenericSchema<unknown, T>,
  text: unknown,
): ReturnType<Sealed<T>["read"]> {
  if (text === undefined || text === null || text === "") return undefined;
  if (typeof text !== "string") return UNREADABLE;
  const json = v.safeParse(
    v.pipe(v.string(), v.parseJson(), schema),
    saltOf(text) ? vault.unseal(text) : text,
  );
  return json.success ? json.output : UNREADABLE;
}

/** The text to store, for a write of many values at once. On a GM's tab, after `secrets.ready()`. */
export function sealedText(value: unknown): string {
  const json = JSON.stringify(value);
  return vault.seal(json) ?? json;
}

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
