import { t } from "../../../foundry/i18n.ts";
import { OPENINGS } from "../../../rules/bluff/audience.ts";
import { PACES } from "../../../rules/bluff/pace.ts";
import { METHODS } from "../../../rules/bluff/pool.ts";
import type { Field } from "../../../ui/fields.ts";
import { EROSIONS, LINGERINGS } from "../../../rules/bluff/time.ts";
import { choicesOf, type Wording } from "./words.ts";

const CHOICES = {
  opening: ["Opening", OPENINGS],
  pace: ["Pace", PACES],
  method: ["Method", METHODS],
  erosion: ["Erosion", EROSIONS],
  lingering: ["Lingering", LINGERINGS],
  questions: ["Questions", ["on", "off"]],
} as const;

type Variant = keyof typeof CHOICES;

/** The parts of a style that can be changed while a bluff runs. */
export const VARIANTS = ["pace", "method", "erosion", "lingering", "questions"] as const;

/** The fields `variant-pace` and so on. */
export function variantFields(
  keys: readonly Variant[],
  values: Readonly<Partial<Record<Variant, string | boolean>>>,
  wording: Wording,
): Field[] {
  return keys.map((key) => {
    const [words, ids] = CHOICES[key];
    return {
      name: `variant-${key}`,
      label: t(`Bluff.Field.${key}`),
      value: key === "questions" ? (values[key] ? "on" : "off") : String(values[key]),
      choices: choicesOf(ids, words, wording),
      wide: true,
    };
  });
}

type Value = string | boolean;

/** What those fields hold, as a command has it. `read` is a method of `Fields`. */
export function variantsIn(
  keys: readonly Variant[],
  read: (name: string, parse: (text: string) => Value) => Value | undefined,
): Partial<Record<Variant, Value>> {
  return Object.fromEntries(
    keys.map((key) => [key, read(`variant-${key}`, (text) => (key === "questions" ? text === "on" : text))]),
  );
}
