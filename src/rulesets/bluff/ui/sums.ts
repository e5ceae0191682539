import { counted, listed, number, signed, t, withMinus } from "../../../foundry/i18n.ts";
import { sum } from "../../../rules/dice/faces.ts";
import { totalOf } from "../../../rules/sum.ts";
import type { Check, Part, Sum } from "../model/state.ts";
import type { BluffCompanion, BluffView } from "../model/view.ts";
import { pickLabel, pickName, term, type Wording } from "./words.ts";

/** The parts that the audience takes from the dice, after all that the bluffer brings. */
const AUDIENCE_PARTS = ["halved", "crowd", "people", "minimum"];

/** "+1 Demand: Reasonable", or "−2 for 4 people". */
export function partText({ id, value, label }: Part, wording: Wording, headcount = 0): string {
  const name = id === "pick" && label ? pickName(label, wording, "Bluff.Sum.pickName") : label;
  const details = { value: signed(value), name: name ?? "", people: number(headcount) };
  return t(`Bluff.Part.${name && (id === "pick" || id === "custom") ? "named" : id}`, details);
}

/** "makes it by 5, +67 further dice = 72; halved 36; −26 for 16,000 people: 10 dice". */
function openingText({ parts, headcount }: Sum, wording: Wording): string {
  const brought = parts.filter(({ id }) => !AUDIENCE_PARTS.includes(id));
  const costs = parts.filter(({ id }) => AUDIENCE_PARTS.includes(id));
  const terms = brought
    .map((part) =>
      part.id === "margin" ? term("Sum.margin", wording, { value: part.value }) : partText(part, wording),
    )
    .join(t("Bluff.Sum.comma"));
  const subtotal = totalOf(brought);
  const steps = [
    brought.length > 1 && costs.length > 0 ? `${terms} = ${withMinus(subtotal)}` : terms,
    ...costs.map((part) =>
      part.id === "halved"
        ? t("Bluff.Sum.halved", { dice: subtotal + part.value })
        : partText(part, wording, headcount),
    ),
  ];
  return counted("Bluff.Sum.dice", totalOf(parts), { steps: steps.join(t("Bluff.Sum.semicolon")) });
}

/** "13", or where there is more to it, "14 (score 16, −2 …)". `key` is where the parts' words are. */
export function explained(parts: readonly Part[], key: string): string {
  const total = withMinus(totalOf(parts));
  if (parts.length < 2) return total;
  const terms = parts.map(({ id, value }, index) =>
    t(`${key}.${id}`, { value: index === 0 ? withMinus(value) : signed(value) }),
  );
  return t("Bluff.Sum.explained", { total, terms: terms.join(t("Bluff.Sum.comma")) });
}

/** "9 against 13-", or "17 (d20 12, +5 Deception) against 10". */
export function rollText({ d20, faces, target, modifier }: Check): string {
  if (!d20) {
    const needed = `${target + modifier}-`;
    const shown = modifier === 0 ? needed : `${needed} (${target} ${signed(modifier)})`;
    return t("Bluff.Sum.against", { roll: sum(faces), target: shown });
  }
  const { natural, spent } = d20;
  const parts = d20.parts.flatMap((part) =>
    part.id === "total" && natural !== undefined
      ? [
          { id: "die", value: natural },
          { id: "bonus", value: part.value - natural },
        ]
      : part,
  );
  const roll = explained(parts, "Bluff.RollPart");
  return t("Bluff.Sum.against", { roll: spent ? t(`Bluff.Spent.${spent}`, { roll }) : roll, target });
}

/** A skill roll and how it went. */
function checkText(check: Check): string {
  const result = check.success ? (check.d20 ? "Bluff.madeOnD20" : "Bluff.made") : "Bluff.missed";
  return t(result, { roll: rollText(check), margin: check.margin });
}

/** "Rook plays along well: 9 against 11-." */
export function companionText({ label, quiet, check }: BluffCompanion): string {
  if (quiet) return t("Bluff.Crew.keepsQuiet", { name: label });
  if (!check) return t("Bluff.Crew.playsAlong", { name: label });
  return t(check.success ? "Bluff.Crew.helps" : "Bluff.Crew.hinders", { name: label, roll: rollText(check) });
}

/** The modifiers in force, the GM's own among them. */
export function modifierLabels(view: BluffView): string[] {
  const custom = (view.secrets?.custom ?? []).map(
    ({ label, dice }) => `${label || t("Bluff.Field.further")} ${signed(dice)}`,
  );
  return [...view.picks.map((id) => pickLabel(id, view)), ...custom];
}

/** The skill roll and the dice that it bought. Without a sum, as after a failure, the modifiers are listed. */
export function rollLines(view: BluffView, sum = view.sum): string[] {
  const modifiers = modifierLabels(view);
  if (view.check?.success && sum) {
    return [
      t(view.check.saved ? "Bluff.saved" : "Bluff.rolled", {
        roll: rollText(view.check),
        sum: openingText(sum, view),
      }),
    ];
  }
  return [
    ...(view.check ? [checkText(view.check)] : []),
    ...(modifiers.length > 0 ? [t("Bluff.modifiers", { picks: listed(modifiers) })] : []),
  ];
}
