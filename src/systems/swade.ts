import { TRAIT_SIDES, sum } from "../rules/dice/faces.ts";
import { EMPTY_SHEET, type Part, type Sheet, type Trait } from "../rules/sheet.ts";
import { at, entries, isNamed, itemsOf, orNull, textAt, wholeAt } from "./data.ts";
import type { Surroundings } from "./data.ts";

export const SWADE_SYSTEM = "swade";
export const MASTER_OF_DISGUISE = "master-of-disguise";

/** Each Edge's bonus to Persuasion in the Adventure Edition, and to Charisma in Deluxe. */
const LOOKS = {
  attractive: { persuasion: 1, charisma: 2 },
  "very-attractive": { persuasion: 2, charisma: 4 },
  noble: { persuasion: 2, charisma: 2 },
};

const ARISTOCRAT_BONUS = 2;
const JOKER_BONUS = 2;
const ENCUMBERED_PENALTY = -2;

export function readSwade(actor: unknown, surroundings: Surroundings = {}): Sheet {
  if (!["character", "npc"].includes(textAt(actor, "type"))) return EMPTY_SHEET;
  const wildCard = at(actor, "isWildcard");
  const edges = itemsOf(actor, "edge");
  const looksEdges = Object.keys(LOOKS).flatMap((swid) => find(edges, swid) ?? []);
  const looksLabels = looksEdges.map((edge) => textAt(edge, "name"));
  // The system has no Charisma, so a Deluxe table keeps it as an additional stat.
  const charisma = wholeAt(actor, "system.additionalStats.charisma.value");
  const persuasion = trait(actor, "persuasion", surroundings, looksLabels);
  const convictionOn = orNull(() => surroundings.setting?.("enableConviction")) !== false;
  return {
    ...EMPTY_SHEET,
    wildCard: typeof wildCard === "boolean" ? wildCard : null,
    persuasion: persuasion && withAristocrat(persuasion, find(edges, "aristocrat")),
    stealth: trait(actor, "stealth", surroundings),
    notice: trait(actor, "notice", surroundings),
    penalty: penalty(actor),
    bennies: wholeAt(actor, "system.bennies.value"),
    charisma,
    looks: looks(edges, charisma === null ? "persuasion" : "charisma"),
    masterOfDisguise: find(edges, MASTER_OF_DISGUISE) !== undefined,
    bennyEffects: entries(at(actor, "system.stats.globalMods.bennyTrait"))
      .filter((effect) => !at(effect, "ignore"))
      .flatMap((effect) => part(effect, [])),
    conviction: convictionOn && wildCard === true && at(actor, "system.details.conviction.active") === true,
  };
}

/** The Edge helps only among the elite, so it is offered unticked. Its own effect, if it has one, is used instead. */
function withAristocrat(persuasion: Trait, edge: unknown): Trait {
  const label = textAt(edge, "name");
  const listed = [...persuasion.parts, ...persuasion.conditional].some((each) => isNamed(each.label, label));
  if (edge === undefined || listed) return persuasion;
  return { ...persuasion, conditional: [...persuasion.conditional, { label, value: ARISTOCRAT_BONUS }] };
}

/** What the system adds only at the moment of rolling, so that no list of effects holds it. */
function rollTimeEffects(actor: unknown, skill: unknown, { localize = String }: Surroundings): Part[] {
  const effects: Part[] = [];
  if (at(actor, "system.encumbered") === true && at(skill, "system.attribute") === "agility") {
    effects.push({ label: localize("SheetEffect.encumbered"), value: ENCUMBERED_PENALTY });
  }
  if (at(actor, "hasJoker") === true) {
    const value = wholeAt(actor, "flags.swade.jokerBonus") ?? JOKER_BONUS;
    effects.push({ label: localize("SheetEffect.joker"), value });
  }
  return effects;
}

/** By swid, or else by name: a home-made item's swid can be "none", or a slug of a translated name. */
function find(items: readonly unknown[], swid: string, name?: string): unknown {
  return (
    items.find((item) => at(item, "system.swid") === swid) ??
    items.find((item) => isNamed(textAt(item, "name"), swid.replaceAll("-", " "), name))
  );
}

function trait(
  actor: unknown,
  swid: "persuasion" | "stealth" | "notice",
  surroundings: Surroundings,
  looksLabels: string[] = [],
): Trait | null {
  const skill = find(itemsOf(actor, "skill"), swid, surroundings.names?.[swid]);
  const unskilled = skill === undefined;
  const sides = unskilled ? 4 : traitSides(skill, "system.die.sides", [1, ...TRAIT_SIDES]);
  if (sides === null) return null;

  const globalMods = at(actor, "system.stats.globalMods");
  const effects = [
    at(skill, "system.effects"),
    at(globalMods, "trait"),
    at(globalMods, textAt(skill, "system.attribute")),
    rollTimeEffects(actor, skill, surroundings),
  ].flatMap(entries);
  const partsWhere = (conditional: boolean): Part[] =>
    effects
      .filter((effect) => Boolean(at(effect, "ignore")) === conditional)
      .flatMap((effect) => part(effect, looksLabels));
  const parts = partsWhere(false);
  const base = unskilled ? -2 : (wholeAt(skill, "system.die.modifier") ?? 0);
  return {
    sides,
    modifier: base + sum(parts.map(({ value }) => value)),
    wildSides: traitSides(skill, "system.wild-die.sides") ?? 6,
    unskilled,
    parts,
    conditional: partsWhere(true),
  };
}

function traitSides(skill: unknown, path: string, known = TRAIT_SIDES): number | null {
  return known.find((sides) => sides === wholeAt(skill, path)) ?? null;
}

/** An effect whose value is a formula is left out. */
function part(effect: unknown, looksLabels: readonly string[]): Part[] {
  const label = textAt(effect, "label");
  const value = wholeAt(effect, "value");
  if (value === null) return [];
  return [isNamed(label, ...looksLabels) ? { label, value, looks: true } : { label, value }];
}

function penalty(actor: unknown): number | null {
  const read = (path: string): number | null => wholeAt(actor, `system.${path}`);
  if (read("wounds.value") === null && read("fatigue.value") === null) return null;
  const felt = (track: string): number =>
    Math.max(0, (read(`${track}.value`) ?? 0) - (read(`${track}.ignored`) ?? 0));
  const hurt = Math.min(3, felt("wounds")) + felt("fatigue") - (read("woundsOrFatigue.ignored") ?? 0);
  const distracted = at(actor, "system.status.isDistracted") === true ? 2 : 0;
  return 0 - Math.max(0, hurt) - distracted;
}

/** Very Attractive replaces Attractive; Noble adds to either. */
function looks(edges: readonly unknown[], bonusTo: "persuasion" | "charisma"): number {
  const bonus = (swid: keyof typeof LOOKS): number =>
    find(edges, swid) === undefined ? 0 : LOOKS[swid][bonusTo];
  return Math.max(bonus("attractive"), bonus("very-attractive")) + bonus("noble");
}
