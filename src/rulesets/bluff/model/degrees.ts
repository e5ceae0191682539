import { rollD6 } from "../../../engine/dice.ts";
import type { HeistObstacle } from "../../../engine/heist.ts";
import { personOf } from "../../../engine/participants.ts";
import type { Context } from "../../../engine/rulebook.ts";
import { rollD20 } from "../../../engine/skills.ts";
import { UNTRAINED_ROLL } from "../../../rules/bluff/skill.ts";
import type { D20Roll } from "../../../rules/d20/index.ts";
import { sum } from "../../../rules/dice/faces.ts";
import { degreeOf, succeeds, type Degree } from "../../../rules/heist/degree.ts";
import type { Move } from "../../../rules/heist/moves.ts";
import { refuse } from "../../../rules/refusal.ts";
import { LIE, findSkill, type Skill } from "../../../rules/skills.ts";
import { parseBonus, parseSkillRoll } from "../../../rules/typed/dice.ts";
import type { Member } from "./members.ts";
import { skillsFor, type RatedSkill } from "./open-moves.ts";
import { d20Game, gameAt, isBareNumber, isPosing } from "./skill.ts";
import type { Attempt, State } from "./state.ts";

/** A number that no sheet stands behind. */
function bare(value: number, d20: boolean): RatedSkill {
  return {
    id: "",
    label: "",
    dice: d20 ? "d20" : "3d6",
    value,
    uses: [],
    source: "typed",
    fits: true,
    usual: true,
  };
}

/** Where her skill at lying was typed for this bluff, that takes the place of the sheet's. */
function skillsOf(member: Member, state: State, context: Context): readonly Skill[] {
  const skills = personOf(member, context)?.skills ?? [];
  const lie = skills.find(({ id }) => id === LIE);
  if (lie && member.source === "sheet") return skills;
  const own: Skill = {
    ...bare(member.skill, state.d20 !== undefined),
    id: LIE,
    label: lie?.label ?? "",
    uses: ["lying"],
  };
  return [own, ...skills.filter((skill) => skill !== lie)];
}

interface Choice {
  readonly roll: Move | "answer" | "asset";
  readonly obstacle?: HeistObstacle | undefined;
  /** A skill of the sheet, or a roll as it was typed. */
  readonly wanted?: string | undefined;
  readonly mayType?: boolean;
}

/** By default her best that fits. With none, it is her best stretch, or for want of a sheet an untrained roll. */
export function chooseSkill(member: Member, choice: Choice, state: State, context: Context): RatedSkill {
  const { roll, obstacle, wanted, mayType = context.sender.gm } = choice;
  const skills = skillsFor(skillsOf(member, state, context), roll, obstacle);
  const d20 = state.d20 !== undefined;
  if (!wanted) return skills.find(({ fits, usual }) => fits || !usual) ?? bare(d20 ? 0 : UNTRAINED_ROLL, d20);
  const skill = findSkill(skills, wanted);
  if (skill) return skill;
  if (!/\p{Nd}/u.test(wanted)) refuse("unknownSkill", { name: member.name, skill: wanted });
  if (!mayType) refuse("gmSkill");
  if (d20 && isBareNumber(wanted)) return bare(parseBonus(wanted), true);
  const typed = parseSkillRoll(wanted, d20);
  return typed.dice === "d20" ? bare(typed.bonus, true) : bare(typed.target, false);
}

interface Test {
  readonly skill: Skill;
  readonly difficulty: number;
  /** Names the occasion, so that a roll which arrives late counts for no other. */
  readonly turn: string;
  readonly secret?: boolean;
}

/** Call it after a command's last refusal. */
export async function rollDegree(
  member: Member,
  { skill, difficulty, turn, secret }: Test,
  state: State,
  context: Context,
): Promise<Pick<Attempt, "degree" | "skill" | "roll">> {
  const hidden = secret === true || member.hidden || context.dice.inPrivate || state.secrecy === "blind";
  const shown = hidden ? "secret" : "open";
  const posing = skill.id === LIE && isPosing(state);
  const [value, mode] = [(posing ? skill.posing : undefined) ?? skill.value, skill.mode];
  const label = skill.label || undefined;
  const common = { skill: value, private: hidden || undefined };
  if (skill.dice === "3d6") {
    const faces = await rollD6(context.dice, 3, shown);
    const total = sum(faces);
    return {
      degree: degreeOf({ skill: value, roll: total }, difficulty),
      skill: label,
      roll: { ...common, faces, total },
    };
  }
  const degreeBy = (roll: D20Roll): Degree => degreeOf({ ...d20Game(gameAt(state)), ...roll }, difficulty);
  const { plain, ...roll } = await rollD20(
    member,
    {
      ...{ value, mode, shown, turn, posing },
      skill: skill.source === "sheet" ? skill.id : undefined,
      fails: (each) => !succeeds(degreeBy(each)),
    },
    context,
  );
  return { degree: degreeBy(roll), skill: label, roll: { ...common, ...roll, d20: true } };
}
