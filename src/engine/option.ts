import * as v from "valibot";

/** A world setting that a kind of ruse reads. Its texts are `BRAZEN.Setting.<key>.name` and `.hint`. */
export interface Option<T> {
  readonly key: string;
  /** Numbers are kept as text, so that they can be typed as anywhere else. */
  readonly initial: string | boolean;
  /** Each with the language key of its label. */
  readonly choices?: Readonly<Record<string, string>>;
  /** Refuses what it cannot read. */
  readonly parse: (stored: unknown) => T;
}

export function toggle(key: string, initial: boolean): Option<boolean> {
  return { key, initial, parse: (stored) => stored === true };
}

/** `labels` is the language key that each choice's id is appended to. */
export function choice<T extends string>(
  key: string,
  choices: readonly T[],
  initial: NoInfer<T>,
  labels: string,
): Option<T> {
  return {
    key,
    initial,
    choices: Object.fromEntries(choices.map((id) => [id, `${labels}.${id}`])),
    parse: (stored) => choices.find((id) => id === stored) ?? initial,
  };
}

export function typedOption<T>(key: string, initial: string, parse: (stored: unknown) => T): Option<T> {
  return { key, initial, parse };
}

/** Text that the module stores, and that is empty until then. */
export const textOption = (key: string): Option<string> => typedOption(key, "", String);

/** Data that a window of ours keeps. What cannot be read counts as `fallback`, and stays until it is saved over. */
export function jsonOption<T>(
  key: string,
  schema: v.GenericSchema<unknown, T>,
  fallback: NoInfer<T>,
): Option<T> {
  return {
    key,
    initial: JSON.stringify(fallback),
    parse(stored) {
      try {
        return v.parse(schema, JSON.parse(String(stored)));
      } catch {
        return fallback;
      }
    },
  };
}
