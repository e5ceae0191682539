import { CATEGORIES, categoryReached, DIFFICULTIES } from "./difficulty.ts";
import { DEFAULT_HOUSE_RULES } from "./house-rules.ts";
import { succeeds, type Result, type Task } from "./result.ts";

export const QUALITIES = ["failed", ...CATEGORIES] as const;
export type Quality = (typeof QUALITIES)[number];

export const REACTIONS = ["hostile", "cautious", "indifferent", "comfortable", "friendly"] as const;
export type Reaction = (typeof REACTIONS)[number];

const REACTION_AT = {
  beginner: "cautious",
  intermediate: "indifferent",
  professional: "comfortable",
  expert: "friendly",
} as const;

const POINTS_A_MEAL = 5;

/** Creation. Ruling: under 5 the work has failed. */
export function quality({ total }: Result, specialized: boolean): Quality {
  const reached = categoryReached(total) ?? "failed";
  return !specialized && total > DIFFICULTIES.intermediate ? "intermediate" : reached;
}

/** Presence. Ruling: under 5 the other is hostile. */
export function firstImpression({ total }: Result): Reaction {
  const reached = categoryReached(total);
  return reached ? REACTION_AT[reached] : "hostile";
}

/** Hunting and foraging. A joker feeds one even where its number falls short. */
export function peopleFed(result: Result, task: Task, house = DEFAULT_HOUSE_RULES): number {
  if (!succeeds(result, task, house)) return 0;
  return 1 + Math.floor(Math.max(0, result.total - task.difficulty) / POINTS_A_MEAL);
}
