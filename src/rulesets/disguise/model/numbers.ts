import type { Person } from "../../../engine/world.ts";
import type { Level } from "../../../rules/alarm/levels.ts";
import { hasEffect, listModifiers, modifier, sumOf } from "../../../rules/disguise/modifiers.ts";
import {
  familiarity,
  isAttentive,
  listBonuses,
  type Observer as Relation,
} from "../../../rules/disguise/observers.ts";
import { UNSKILLED, WILD_SIDES, type Edition } from "../../../rules/disguise/traits.ts";
import { withoutLooks, type Trait } from "../../../rules/sheet.ts";
import { parseDie } from "../../../rules/typed/dice.ts";
import type { Check, Half, Look, NamedModifier, Observer, Outfit, Spent, TraitDice, Typed } from "./state.ts";
import type { Roll } from "./throws.ts";

/** What the alarm does to an observer. */
export const AT_LEVEL: Readonly<Record<Level, { readonly attentive: boolean; readonly notice: number }>> = {
  calm: { attentive: false, notice: 0 },
  uneasy: { attentive: false, notice: 0 },
  alert: { attentive: true, notice: 0 },
  lockdown: { attentive: true, notice: 2 },
};

export const PLAIN_OUTFIT: Outfit = {
  part: "",
  noTools: false,
  concealing: false,
  outOfPlace: false,
  looksFit: false,
  appliedByMaster: false,
  situation: 0,
  professionalStealth: 0,
  effects: [],
};

/** What a disguise needs of its wearer. A trait is undefined where it is neither on the sheet nor typed. */
export interface Numbers extends Record<Half, Trait | undefined> {
  readonly wildCard: boolean;
  readonly conviction: true | undefined;
  readonly masterOfDisguise: boolean;
  readonly penalty: number;
  readonly looks: number;
  readonly charisma: number | undefined;
}

export function typedTrait(text: string): Trait {
  return { ...parseDie(text), wildSides: WILD_SIDES, unskilled: false, parts: [], conditional: [] };
}

export function numbersOf({ sheet, player }: Pick<Person, "sheet" | "player">, typed: Typed): Numbers {
  const trait = (half: Half): Trait | undefined => {
    const [text, own] = [typed[half], sheet[half]];
    return text === undefined ? (own ? withoutLooks(own) : undefined) : typedTrait(text);
  };
  return {
    persuasion: trait("persuasion"),
    stealth: trait("stealth"),
    wildCard: typed.wildCard ?? sheet.wildCard ?? player,
    conviction: sheet.conviction || undefined,
    masterOfDisguise: typed.masterOfDisguise ?? sheet.masterOfDisguise ?? false,
    penalty: typed.penalty ?? sheet.penalty ?? 0,
    looks: typed.looks ?? sheet.looks ?? 0,
    charisma: typed.charisma ?? sheet.charisma ?? undefined,
  };
}

/** A trait's modifier taken apart, with the conditional effects that are ticked. */
function partsOf(trait: Trait, effects: readonly string[], halves: Record<Half, 0 | 1>): NamedModifier[] {
  const named = (id: string, value: number, label?: string): NamedModifier => ({
    ...modifier(id, halves.persuasion && value, halves.stealth && value),
    label,
  });
  const unskilled = trait.unskilled ? UNSKILLED.modifier : 0;
  const own = trait.parts.reduce((rest, { value }) => rest - value, trait.modifier - unskilled);
  const parts = [...trait.parts, ...trait.conditional.filter(({ label }) => effects.includes(label))];
  return [
    named("unskilled", unskilled),
    named("skill", own),
    ...parts.map(({ label, value }) => named("effect", value, label)),
  ];
}

/** One line for each cause, whether it changes one roll or both. */
function merged(list: readonly NamedModifier[]): NamedModifier[] {
  const lines = new Map<string, NamedModifier>();
  for (const each of list) {
    const key = `${each.id} ${each.label ?? ""}`;
    const old = lines.get(key);
    lines.set(key, old ? { ...old, ...sumOf([old, each]) } : each);
  }
  return [...lines.values()].filter(hasEffect);
}

const diceOf = (
  { sides, wildSides }: Trait,
  { wildCard, conviction }: Pick<TraitDice, "wildCard" | "conviction">,
): TraitDice => ({
  sides,
  wildSides,
  wildCard,
  conviction,
});

export type Side = Pick<Check, "dice" | "modifiers">;

/** The deceiver's dice and modifiers. Undefined while a trait is missing. */
export function sideOf(numbers: Numbers, outfit: Outfit, edition: Edition): Side | undefined {
  const { persuasion, stealth, masterOfDisguise: master, looks, charisma } = numbers;
  if (!persuasion || !stealth) return undefined;
  return {
    dice: { persuasion: diceOf(persuasion, numbers), stealth: diceOf(stealth, numbers) },
    modifiers: merged([
      ...partsOf(persuasion, outfit.effects, { persuasion: 1, stealth: 0 }),
      ...partsOf(stealth, outfit.effects, { persuasion: 0, stealth: 1 }),
      ...listModifiers({ ...outfit, edition, master, looks, charisma }),
      modifier("condition", numbers.penalty),
    ]),
  };
}

export function deceiverRoll({ dice, modifiers }: Side, half: Half): Roll {
  return { ...dice[half], modifier: sumOf(modifiers)[half] };
}

export function relationOf(observer: Observer, { model }: Pick<Outfit, "model">): Relation {
  const { knowsModel, knowsDeceiver, level = "calm" } = observer;
  const attentive = observer.attentive || AT_LEVEL[level].attentive;
  return { impersonating: model !== undefined, attentive, knowsModel, knowsDeceiver };
}

/** What an observer's sheet and the alarm add to Notice, whatever the disguise. */
export function ownModifiers({ notice, effects, penalty, level = "calm" }: Observer): NamedModifier[] {
  return merged([
    ...partsOf(notice, effects, { persuasion: 1, stealth: 1 }),
    modifier("condition", penalty),
    modifier("alarm", AT_LEVEL[level].notice),
  ]);
}

/** How an observer would go into a check now. */
export function lookOf(observer: Observer, outfit: Outfit): Omit<Look, "check"> {
  const relation = relationOf(observer, outfit);
  return {
    hidden: observer.hidden,
    attentive: isAttentive(relation),
    knowsModel: familiarity(relation),
    dice: diceOf(observer.notice, observer),
    modifiers: [...ownModifiers(observer), ...listBonuses(relation)],
  };
}

export function noticeRoll({ dice, modifiers }: Pick<Look, "dice" | "modifiers">, half: Half): Roll {
  return { ...dice, modifier: sumOf(modifiers)[half] };
}

/** Once a scene. Someone who was passed while inattentive still has their Notice roll to come. */
export function isDue(observer: Observer, outfit: Outfit): boolean {
  const { look } = observer;
  return !look?.reaction || (!look.persuasion && isAttentive(relationOf(observer, outfit)));
}

/** The Bennies on a sheet, less those that are `spent` in any disguise and have yet to come off it. */
export function benniesOf(spent: readonly Spent[], person: Person | undefined): number {
  const owed = spent.filter((benny) => benny.owed && benny.actor === person?.actor);
  return Math.max(0, (person?.sheet.bennies ?? 0) - owed.length);
}

/** The Notice roll that an observer lost, if there is one. */
export function lostRoll(look: Look | undefined): Half | undefined {
  if (!look?.persuasion || !look.outcome || look.outcome === "unmasked") return undefined;
  return look.outcome === "fooled" ? "persuasion" : "stealth";
}
