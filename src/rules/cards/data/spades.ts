import { climbDifficulty } from "../calculators.ts";
import { DIFFICULTIES } from "../difficulty.ts";
import type { Answers, SkillEntry, Terms } from "../skill.ts";
import { against, DIFFICULTY, plain, tick } from "./entries.ts";

const CLIMB_INPUTS = [DIFFICULTY, tick("rope")];

function climb({ number, flag }: Answers): Partial<Terms> {
  return { difficulty: climbDifficulty(number("difficulty"), { rope: flag("rope") }) };
}

/** Its specializations are weapons, which the character names. */
function attack(id: string): SkillEntry {
  return {
    id,
    actions: ["standard"],
    specializations: [],
    openEnded: true,
    uses: [
      {
        id,
        kind: "opposed",
        action: "standard",
        specialization: null,
        against: against("dodge", id),
        inputs: [tick("specialized"), tick("surprised")],
        calculate: ({ flag }) => ({ shownFirst: flag("surprised") ? "opponent" : "self" }),
      },
    ],
  };
}

export const SPADES: readonly SkillEntry[] = [
  {
    id: "athletics",
    actions: ["move"],
    specializations: ["climbing", "running", "swimming", "grappling", "driving", "riding"],
    uses: [
      {
        id: "climbing",
        kind: "fixed",
        action: "move",
        specialization: "climbing",
        inputs: CLIMB_INPUTS,
        calculate: climb,
      },
      {
        id: "climbingChase",
        kind: "group",
        scale: "chase",
        action: "move",
        specialization: "climbing",
        inputs: CLIMB_INPUTS,
        calculate: climb,
      },
      {
        id: "running",
        kind: "fixed",
        action: "move",
        specialization: "running",
        inputs: [],
        calculate: () => ({ difficulty: DIFFICULTIES.intermediate }),
      },
      plain("outrunHazard", "move", "running"),
      {
        id: "footRace",
        kind: "group",
        scale: "chase",
        action: "move",
        specialization: "running",
        inputs: [],
      },
      plain("swimming", "move"),
      {
        id: "swimmingChase",
        kind: "group",
        scale: "chase",
        action: "move",
        specialization: "swimming",
        inputs: [DIFFICULTY],
      },
      // Ruling: the chapter only names these three. A grapple is opposed; the others are plain tests.
      {
        id: "grappling",
        kind: "opposed",
        action: "move",
        specialization: "grappling",
        against: against("athletics", "grappling"),
        inputs: [],
      },
      plain("driving", "move"),
      plain("riding", "move"),
    ],
  },
  {
    id: "initiative",
    actions: ["automatic"],
    specializations: ["initiative"],
    uses: [
      {
        id: "initiative",
        kind: "group",
        scale: "order",
        action: "automatic",
        specialization: "initiative",
        inputs: [],
      },
    ],
  },
  attack("melee"),
  attack("ranged"),
];
