import { checkText, parseModifier } from "../../../engine/schemas.ts";
import type { Person } from "../../../engine/world.ts";
import { placedTokens } from "../../../foundry/documents.ts";
import { signed, t } from "../../../foundry/i18n.ts";
import { readOption } from "../../../foundry/settings.ts";
import { isPlayerCharacter } from "../../../foundry/users.ts";
import { personAt } from "../../../foundry/world.ts";
import type { Field, Fields, Tick } from "../../../ui/fields.ts";
import { dieText, parseBonus, parsePenalty, parseTrait } from "../model/commands.ts";
import { numbersOf } from "../model/numbers.ts";
import { DISGUISE_OPTIONS } from "../model/options.ts";
import { HALVES, type Outfit, type Typed } from "../model/state.ts";

export const tick = (name: string, checked: boolean): Tick => ({
  name,
  checked,
  label: t(`Disguise.Field.${name}`),
});

/** The conditional effects on either skill, each label once. */
function effectsOf(person: Person): Map<string, number> {
  const numbers = numbersOf(person, {});
  const all = HALVES.flatMap((half) => numbers[half]?.conditional ?? []);
  return new Map(all.map(({ label, value }) => [label, value]));
}

export function clothingTicks(person: Person, outfit: Outfit): Tick[] {
  const hasLooks = game.user.isGM || (person.sheet.looks ?? 0) > 0;
  return [
    ...(["noTools", "concealing", "outOfPlace"] as const).map((name) => tick(name, outfit[name])),
    ...(hasLooks ? [tick("looksFit", outfit.looksFit)] : []),
    ...[...effectsOf(person)].map(([label, value]) => ({
      name: `effect-${label}`,
      label: `${label} ${signed(value)}`,
      checked: outfit.effects.includes(label),
    })),
  ];
}

/** Who may have applied it: the player characters, and for a GM anyone on the scene. */
export function helperField(person: Person, { appliedBy }: Outfit): Field {
  const party = game.actors.filter(isPlayerCharacter).map((actor) => actor.uuid);
  const onScene = game.user.isGM ? placedTokens().map((token) => token.actor?.uuid) : [];
  const choices: Record<string, string> = { "": t("Disguise.Dialog.self") };
  for (const uuid of new Set([appliedBy?.actor, ...party, ...onScene])) {
    const helper = uuid === undefined || uuid === person.actor ? undefined : personAt(uuid);
    if (!helper?.actor) continue;
    const { name } = helper;
    choices[helper.actor] = helper.sheet.masterOfDisguise ? t("Disguise.Dialog.master", { name }) : name;
  }
  return {
    name: "appliedBy",
    label: t("Disguise.Field.appliedBy"),
    choices,
    value: appliedBy?.actor ?? "",
    wide: true,
  };
}

export function numberFields(person: Person, typed: Typed): Field[] {
  const numbers = numbersOf(person, typed);
  const field = (name: keyof Typed, label: string, value: string | number | undefined): Field => {
    const known = typed[name] === undefined ? person.sources[name] : "typed";
    return { name, label, value, source: known ?? (value === undefined ? undefined : "assumed") };
  };
  const deluxe = readOption(DISGUISE_OPTIONS.edition) === "deluxe";
  return [
    ...HALVES.map((half) => {
      const trait = numbers[half];
      return {
        ...field(half, t(`Disguise.Trait.${half}`), trait && dieText(trait)),
        placeholder: t("Disguise.DieExample"),
      };
    }),
    field("penalty", t("Disguise.Field.penalty"), numbers.penalty),
    field("looks", t("Disguise.Field.looks"), numbers.looks),
    ...(deluxe ? [field("charisma", t("Disguise.Modifier.charisma"), numbers.charisma)] : []),
  ];
}

export function readOutfit(fields: Fields, person: Person): Omit<Outfit, "model" | "appliedBy"> {
  const helper = personAt(fields.text("appliedBy"));
  return {
    part: fields.required("guise", checkText) ?? "",
    noTools: fields.checked("noTools"),
    concealing: fields.checked("concealing"),
    outOfPlace: fields.checked("outOfPlace"),
    looksFit: fields.checked("looksFit"),
    effects: [...effectsOf(person).keys()].filter((label) => fields.checked(`effect-${label}`)),
    appliedByMaster: game.user.isGM
      ? fields.checked("appliedByMaster")
      : helper?.sheet.masterOfDisguise === true,
    situation: fields.optional("situation", parseModifier) ?? 0,
    professionalStealth: fields.optional("professionalStealth", parseBonus) ?? 0,
  };
}

/** Only what differs from the sheet, so that the rest goes on following it. */
export function readTyped(fields: Fields, person: Person): Typed {
  if (!game.user.isGM) return {};
  const own = numbersOf(person, {});
  const unless = <T>(value: T | undefined, sheet: T | undefined): T | undefined =>
    value === sheet ? undefined : value;
  const [persuasion, stealth] = HALVES.map((half) => {
    const trait = own[half];
    const sheet = trait && dieText(trait);
    // A sheet can have a d1, which cannot be typed.
    return fields.text(half) === sheet ? undefined : unless(fields.optional(half, parseTrait), sheet);
  });
  return {
    persuasion,
    stealth,
    wildCard: unless(fields.checked("wildCard"), own.wildCard),
    masterOfDisguise: unless(fields.checked("masterOfDisguise"), own.masterOfDisguise),
    penalty: unless(fields.optional("penalty", parsePenalty), own.penalty),
    looks: unless(fields.optional("looks", parseBonus), own.looks),
    charisma: unless(fields.optional("charisma", parseModifier), own.charisma),
  };
}
