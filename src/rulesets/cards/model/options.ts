import { choice, toggle, typedOption, type Option } from "../../../engine/option.ts";
import {
  DEFAULT_HOUSE_RULES,
  HOUSE_CHOICES,
  HOUSE_RANGES,
  houseRules,
  type HouseRules,
} from "../../../rules/cards/house-rules.ts";
import { parseWhole } from "../../../rules/typed/numbers.ts";

const keyOf = (rule: string): string => `cards${rule.charAt(0).toUpperCase()}${rule.slice(1)}`;

function number(rule: keyof typeof HOUSE_RANGES): Option<number> {
  const [min, max] = HOUSE_RANGES[rule];
  return typedOption(keyOf(rule), String(DEFAULT_HOUSE_RULES[rule]), (text) =>
    parseWhole(text, { min, max }),
  );
}

function pick(rule: keyof typeof HOUSE_CHOICES): Option<string> {
  return choice<string>(
    keyOf(rule),
    HOUSE_CHOICES[rule],
    DEFAULT_HOUSE_RULES[rule],
    `BRAZEN.Cards.House.${rule}`,
  );
}

export const MENTAL_HEALTH = number("mentalHealth");

/** A setting for each house rule. A change counts from the next card on. */
export const CARD_OPTIONS: Readonly<Record<keyof HouseRules, Option<unknown>>> = {
  ace: number("ace"),
  jack: number("jack"),
  queen: number("queen"),
  king: number("king"),
  joker: number("joker"),
  handSize: number("handSize"),
  npcPlaysTopCard: toggle(keyOf("npcPlaysTopCard"), DEFAULT_HOUSE_RULES.npcPlaysTopCard),
  mentalHealth: MENTAL_HEALTH,
  damage: pick("damage"),
  specializationBonus: number("specializationBonus"),
  suitBonus: number("suitBonus"),
  fixedTie: pick("fixedTie"),
  opposedTie: pick("opposedTie"),
  jokerTie: pick("jokerTie"),
};

export function readHouseRules(read: (option: Option<unknown>) => unknown): HouseRules {
  return houseRules(
    Object.fromEntries(Object.entries(CARD_OPTIONS).map(([rule, option]) => [rule, read(option)])),
  );
}
