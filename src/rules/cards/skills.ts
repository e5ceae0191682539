import { refuse } from "../refusal.ts";
import type { Suit } from "./card.ts";
import { CLUBS } from "./data/clubs.ts";
import { DIAMONDS } from "./data/diamonds.ts";
import { HEARTS } from "./data/hearts.ts";
import { SPADES } from "./data/spades.ts";
import type { Skill, SkillEntry, Use } from "./skill.ts";

function ofSuit(suit: Suit, entries: readonly SkillEntry[]): Skill[] {
  return entries.map((entry) => ({
    ...entry,
    suit,
    uses: entry.uses.map((use) => ({ ...use, skill: entry.id, suit })),
  }));
}

export const SKILLS: readonly Skill[] = [
  ...ofSuit("clubs", CLUBS),
  ...ofSuit("spades", SPADES),
  ...ofSuit("hearts", HEARTS),
  ...ofSuit("diamonds", DIAMONDS),
];

export const USES: readonly Use[] = SKILLS.flatMap((skill) => skill.uses);

export function skillOf(id: string): Skill {
  return SKILLS.find((skill) => skill.id === id) ?? refuse("cardSkillUnknown", { skill: id });
}

export function useOf(id: string): Use {
  return USES.find((use) => use.id === id) ?? refuse("cardUseUnknown", { use: id });
}
