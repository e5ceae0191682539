import { EMPTY_SHEET, type Reputation, type Sheet } from "../rules/sheet.ts";
import type { Skill } from "../rules/skills.ts";
import { parseRoll } from "../rules/typed/dice.ts";
import { at, entries, isNamed, orNull, textAt, usesOf, wholeAt } from "./data.ts";
import type { Surroundings, UseTable } from "./data.ts";

export const HERO_SYSTEM = "hero6efoundryvttv2";

/** These actor types have the fields, but the numbers in them mean nothing. */
const WITHOUT_INT = ["vehicle", "base2"];
const WITHOUT_PRE = [...WITHOUT_INT, "computer", "ai"];

/** By XMLID. Seduction is the 5th edition's Charm. */
const USES: UseTable = {
  lying: "ACTING DISGUISE FORGERY",
  performing: "ACTING MIMICRY ORATORY VENTRILOQUISM",
  persuading: "PERSUASION ORATORY",
  lore: "KNOWLEDGE_SKILL PROFESSIONAL_SKILL SCIENCE_SKILL BUREAUCRATICS HIGH_SOCIETY STREETWISE",
  charm: "CHARM SEDUCTION CONVERSATION PERSUASION",
  insight: "CONVERSATION DEDUCTION LIPREADING",
  threats: "INTERROGATION",
  bribes: "BRIBERY TRADING",
  tools:
    "LOCKPICKING SECURITY_SYSTEMS MECHANICS ELECTRONICS COMPUTER_PROGRAMMING SYSTEMS_OPERATION " +
    "BUGGING CRYPTOGRAPHY SLEIGHT_OF_HAND",
  stealth: "STEALTH SHADOWING",
  searching: "CONCEALMENT CRIMINOLOGY RESEARCH PERCEPTION",
  force: "DEMOLITIONS HOIST",
  perception: "PERCEPTION",
  athletics: "ACROBATICS BREAKFALL CLIMBING CONTORTIONIST",
};

/** An item bought under Powers or Equipment has that section's type, so the type is not used to find it. */
const itemsOn = (actor: unknown): unknown[] => entries(at(actor, "items")).filter(isSwitchedOn);

function isBluff(skill: unknown, { names }: Surroundings): boolean {
  const paths = ["name", "system.ALIAS", "system.NAME"];
  return paths.some((path) => isNamed(textAt(skill, path), "Bluff", names?.bluff));
}

/** Bluff is left out, since the sheet has it. The system has no roll that posts nothing, so none has a key. */
export function heroSkills(actor: unknown, surroundings: Surroundings): Skill[] {
  return itemsOn(actor).flatMap((item): Skill | [] => {
    const [value, label] = [rollOf(item), textAt(item, "name")];
    if (value === null || !isSkill(item) || isBluff(item, surroundings)) return [];
    const uses = usesOf(USES, textAt(item, "system.XMLID"));
    return { id: textAt(item, "id") || label, label, dice: "3d6", value, uses, source: "sheet" };
  });
}

export function readHero(actor: unknown, surroundings: Surroundings = {}): Sheet {
  const type = textAt(actor, "type");
  const items = itemsOn(actor);
  const skills = items.filter(isSkill);
  return {
    ...EMPTY_SHEET,
    // `value` is what Drains and Aids have left; `max` is what was bought.
    pre: WITHOUT_PRE.includes(type) ? null : wholeAt(actor, "system.characteristics.pre.value"),
    int: WITHOUT_INT.includes(type) ? null : wholeAt(actor, "system.characteristics.int.value"),
    perception: bestRoll(items.filter(is("PERCEPTION"))),
    bluffRoll: bestRoll(skills.filter((skill) => isBluff(skill, surroundings))),
    persuasionRoll: bestRoll(skills.filter(is("PERSUASION"))),
    actingRoll: bestRoll(skills.filter(is("ACTING"))),
    reputations: items.filter(is("REPUTATION")).flatMap(reputation),
  };
}

/** Matches by XMLID, because an item can be renamed or translated. */
function is(xmlid: string): (item: unknown) => boolean {
  return (item) => at(item, "system.XMLID") === xmlid;
}

/** A live item's `isActive` also covers equipment that is not carried, and a power that is out of its slot. */
function isSwitchedOn(item: unknown): boolean {
  return (at(item, "isActive") ?? at(item, "system.active")) !== false;
}

/** Tells a skill from a power that has the same name. */
function isSkill(item: unknown): boolean {
  const known = ["CUSTOMSKILL", "PERSUASION", "ACTING", "PERCEPTION"].includes(textAt(item, "system.XMLID"));
  return known || at(item, "type") === "skill" || at(item, "system.xmlTag") === "SKILL";
}

function rollOf(item: unknown): number | null {
  return orNull(() => parseRoll(at(item, "system.roll")));
}

function bestRoll(skills: readonly unknown[]): number | null {
  const rolls = skills.map(rollOf).filter((roll) => roll !== null);
  return rolls.length > 0 ? Math.max(...rolls) : null;
}

function reputation(item: unknown): Reputation[] {
  const name = textAt(item, "name");
  const adders = entries(at(item, "system.ADDER"));
  if (adders.some((adder) => at(adder, "XMLID") === "EXTREME")) return [{ name, level: "Extreme" }];
  const roll = rollOf(item);
  if (roll === null) return [];
  return [{ name, level: roll >= 14 ? "14" : roll >= 11 ? "11" : "8" }];
}
