import { EMPTY_SHEET, type Sheet } from "../rules/sheet.ts";
import { LIE, type Skill } from "../rules/skills.ts";
import { at, entries, invoke, isNamed, itemsOf, keysAt, orNull, textAt, usesOf, wholeAt } from "./data.ts";
import type { Surroundings, UseTable } from "./data.ts";
import type { SystemDice } from "./rolls.ts";

const USES: UseTable = {
  lying: "deception",
  performing: "performance",
  persuading: "diplomacy",
  lore: "arcana nature occultism religion society",
  charm: "diplomacy",
  insight: "perception",
  threats: "intimidation",
  bribes: "diplomacy",
  tools: "thievery crafting",
  stealth: "stealth",
  searching: "perception",
  force: "athletics",
  perception: "perception",
  athletics: "athletics acrobatics",
};

const HERO_POINTS = "system.resources.heroPoints.value";

/** Feats and spells ask about these, on the liar's side and on the listener's. */
const lying = (posing?: boolean): string[] =>
  posing ? ["action:lie", "action:impersonate"] : ["action:lie"];

const statisticOf = (actor: unknown, key: string): unknown =>
  at(actor, key === "perception" ? key : `skills.${key}`);

/** A statistic with the effects that count only in a lie. */
function inLie(actor: unknown, key: string, posing?: boolean): unknown {
  const statistic = statisticOf(actor, key);
  return orNull(() => invoke(statistic, "withRollOptions", { extraRollOptions: lying(posing) })) ?? statistic;
}

/** A hazard has neither Deception nor Perception. */
export function readPf2e(actor: unknown, { setting }: Surroundings = {}): Sheet {
  const deception = inLie(actor, "deception");
  const perception = wholeAt(inLie(actor, "perception"), "dc.value");
  const lieToMe = hasLieToMe(actor) ? wholeAt(deception, "dc.value") : null;
  const withoutLevel = orNull(() => setting?.("proficiencyVariant")) === true;
  return {
    ...EMPTY_SHEET,
    deception: wholeAt(deception, "mod"),
    score: perception === null ? null : Math.max(perception, lieToMe ?? perception),
    level: withoutLevel ? 0 : wholeAt(actor, "system.details.level.value"),
  };
}

/** The feat has no rule element, so the system does not apply it. An NPC has it as an action, often with no slug. */
function hasLieToMe(actor: unknown): boolean {
  return itemsOf(actor, "feat", "action").some(
    (item) => textAt(item, "slug") === "lie-to-me" || isNamed(textAt(item, "name"), "Lie to Me"),
  );
}

/** Perception, and every skill. The system keeps a character's lores among them. */
export function pf2eSkills(actor: unknown): Skill[] {
  return ["perception", ...keysAt(actor, "skills")].flatMap((key): Skill | [] => {
    const lies = key === "deception";
    const statistic = lies ? inLie(actor, key) : statisticOf(actor, key);
    const value = wholeAt(statistic, "mod");
    if (value === null) return [];
    const posing = lies ? (wholeAt(inLie(actor, key, true), "mod") ?? value) : value;
    return {
      id: lies ? LIE : key,
      key,
      label: textAt(statistic, "label") || key,
      dice: "d20",
      value,
      uses: at(statistic, "lore") === true ? ["lore"] : usesOf(USES, key),
      source: "sheet",
      ...(posing !== value && { posing }),
    };
  });
}

export const pf2eDice: SystemDice = {
  async roll(actor, { key, posing, hand }) {
    // A blind roll never waits for physical dice. Foundry 13 and 14 each have their own name for the mode, and
    // the trait `secret` would overrule both.
    const unattended = { skipDialog: true, rollMode: "blindroll", messageMode: "blind" };
    const attended = hand && {
      ...(hand.dialog !== undefined && { skipDialog: !hand.dialog }),
      callback(_roll: unknown, _outcome: unknown, message: unknown): void {
        if (entries(at(message, "whisper")).length > 0) hand.onPrivate();
      },
    };
    return await invoke(statisticOf(actor, key), "roll", {
      createMessage: false,
      extraRollOptions: key === "deception" ? lying(posing) : [],
      ...(attended ?? unattended),
    });
  },

  boon: {
    id: "heroPoint",
    stacks: false,
    buys: () => "reroll",
    // Only a familiar has a master.
    payer: (actor) => textAt(actor, "master.uuid"),
    count: (actor) => wholeAt(actor, HERO_POINTS) ?? 0,
    changes: (count, actor) => ({
      [HERO_POINTS]: Math.min(count, wholeAt(actor, "system.resources.heroPoints.max") ?? count),
    }),
  },
};
