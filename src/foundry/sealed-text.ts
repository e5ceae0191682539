import * as v from "valibot";
import { saltOf } from "../engine/keys.ts";
import { jsonOption, type Option } from "../engine/option.ts";
import { readOption } from "./settings.ts";
import { vault } from "./vault.ts";

/** Something is stored, but this tab has no key for it, or it is damaged. */
export const UNREADABLE = Symbol("unreadable");

/** Where a text lies: at a path under a document's `flags.brazen`, in a world setting, or in one entry of that. */
export type Place =
  | { readonly document: Actor | JournalEntry; readonly path: string }
  | { readonly option: Option<string>; readonly id?: string | undefined };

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
): T | undefined | typeof UNREADABLE {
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
