import { skillCap } from "../calculators.ts";
import type { SkillEntry } from "../skill.ts";
import { DIFFICULTY, plain, tick } from "./entries.ts";

export const HEARTS: readonly SkillEntry[] = [
  {
    id: "lore",
    actions: ["free"],
    specializations: ["mechanics", "medicine", "history", "physics", "chemistry", "locksmithing"],
    openEnded: true,
    uses: [
      {
        id: "lore",
        kind: "fixed",
        action: "free",
        specialization: null,
        inputs: [DIFFICULTY, tick("specialized")],
        calculate: ({ specialized }) => ({ cap: skillCap("lore", specialized) }),
      },
    ],
  },
  {
    id: "presence",
    actions: ["reaction"],
    specializations: ["appearance", "gravitas", "naturalLeader"],
    uses: [
      {
        id: "firstImpression",
        kind: "graded",
        scale: "impression",
        action: "reaction",
        specialization: null,
        inputs: [tick("specialized")],
      },
    ],
  },
  {
    id: "research",
    actions: ["scene"],
    specializations: ["research", "streetwise"],
    uses: [
      {
        id: "research",
        kind: "fixed",
        action: "scene",
        specialization: "research",
        inputs: [DIFFICULTY, tick("fittingLore")],
        calculate: ({ specialized, flag }) => ({
          cap: skillCap("research", specialized || flag("fittingLore")),
        }),
      },
      plain("streetwise", "free"),
    ],
  },
  {
    id: "willpower",
    actions: ["reaction"],
    specializations: ["skeptical", "stubborn", "concentration"],
    uses: [plain("concentration", "reaction")],
  },
];
