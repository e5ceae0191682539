import type { Luck, Mode } from "./d20/index.ts";
import type { SkillUse } from "./heist/moves.ts";
import { isNamed } from "./typed/names.ts";

/** The id of a character's skill at lying, in every game. */
export const LIE = "lie";

/** Something on a character's sheet that can be rolled: a skill, a tool, a lore or Perception. */
export interface Skill {
  readonly id: string;
  readonly label: string;
  readonly dice: "d20" | "3d6";
  /** The bonus to a d20, or the number to roll under. */
  readonly value: number;
  readonly uses: readonly SkillUse[];
  readonly source: "sheet" | "typed";
  readonly mode?: Mode | undefined;
  readonly luck?: Luck | undefined;
  /** Its value while the character passes for someone else, where that differs. */
  readonly posing?: number | undefined;
  /** What the game system calls it. Only a skill that the system rolls itself has one. */
  readonly key?: string | undefined;
}

/** By its id, its key in the game system, or its label, in any letter case. */
export function findSkill<S extends Skill>(skills: readonly S[], name: string): S | undefined {
  return (
    skills.find(({ id }) => id === name) ??
    skills.find(({ id, key, label }) => [id, key ?? id, label].some((each) => isNamed(each, name)))
  );
}

/** About what advantage is worth on a d20. */
const EDGE = { advantage: 3, normal: 0, disadvantage: -3 };

/** For sorting skills of one game, the best first. */
export function byWorth(a: Skill, b: Skill): number {
  return b.value + EDGE[b.mode ?? "normal"] - a.value - EDGE[a.mode ?? "normal"];
}

/** Whether the character's skills come from a sheet. Otherwise they are typed, and none is a stretch. */
export function listsSkills(skills: readonly Skill[]): boolean {
  return skills.some(({ id, source }) => id !== LIE && source === "sheet");
}
