import { rollD6 } from "../../../engine/dice.ts";
import type { Identity } from "../../../engine/people.ts";
import type { Context } from "../../../engine/rulebook.ts";
import { rollD20, type SkillRoll } from "../../../engine/skills.ts";
import type { Person } from "../../../engine/world.ts";
import { worstLiar } from "../../../rules/bluff/crew.ts";
import { heroMargins, type Margins } from "../../../rules/bluff/margins.ts";
import { UNTRAINED_ROLL, check } from "../../../rules/bluff/skill.ts";
import * as d20 from "../../../rules/d20/index.ts";
import { sum } from "../../../rules/dice/faces.ts";
import type { System } from "../../../rules/heist/plan.ts";
import { refuse } from "../../../rules/refusal.ts";
import { LIE, findSkill } from "../../../rules/skills.ts";
import { addends } from "../../../rules/sum.ts";
import { parseBonus, parseRoll, parseSkillRoll } from "../../../rules/typed/dice.ts";
import type { Check, Companion, State } from "./state.ts";
import type { BluffView } from "./view.ts";

/** Which dice a bluff's skill rolls use. `level` is the speaker's, in Pathfinder only. */
export interface Game {
  readonly d20: boolean;
  readonly level?: number | undefined;
}

export const HERO: Game = { d20: false };

export type Skill = Pick<Companion, "skill" | "mode" | "luck" | "source">;

/** A skill roll as it was typed: "13-" or "+5". */
type Typed = number | string | undefined;

export const isBareNumber = (roll: number | string): boolean => /^\s*\d+\s*$/.test(String(roll));

/** A typed roll decides, and then the speaker's sheet. */
export function gameOf({ sheet }: Pick<Person, "sheet">, { roll }: { roll?: Typed }): Game {
  const bySheet = sheet.deception !== null || (sheet.bluffRoll === null && sheet.score !== null);
  const isD20 =
    roll === undefined || isBareNumber(roll) ? bySheet : parseSkillRoll(roll, bySheet).dice === "d20";
  return isD20 ? { d20: true, level: sheet.level ?? undefined } : HERO;
}

export function gameAt({ d20: rules }: Pick<State, "d20">): Game {
  return rules ? { d20: true, level: rules.level } : HERO;
}

export function gameIn(view: BluffView): Game {
  return { d20: view.d20 === true, level: view.secrets?.d20?.level };
}

/** For the functions of `rules/d20`. */
export function d20Game({ level }: Game): d20.Game {
  return level === undefined ? {} : { system: "pf2e", level };
}

export const systemOf = (game: Game): System =>
  game.d20 ? (game.level === undefined ? "dnd5e" : "pf2e") : "hero";

export const isPosing = ({ identity, face }: { identity: string; face?: unknown }): boolean =>
  identity !== "" || face !== undefined;

/** Someone without the skill has an assumed 6-, or +0. */
export function skillOf(
  { sheet, sources, skills }: Person,
  game: Game,
  typed?: Typed,
  posing = false,
): Skill {
  if (typed !== undefined) return { skill: (game.d20 ? parseBonus : parseRoll)(typed), source: "typed" };
  const key = game.d20 ? "deception" : "bluffRoll";
  const skill = sheet[key];
  if (skill === null) return { skill: game.d20 ? 0 : UNTRAINED_ROLL, source: "assumed" };
  const lie = game.d20 ? findSkill(skills, LIE) : undefined;
  return {
    skill: (posing ? lie?.posing : undefined) ?? skill,
    mode: (game.d20 && sheet.deceptionMode) || undefined,
    source: sources[key] ?? "sheet",
    luck: lie?.luck,
  };
}

export function speakerSkill(state: Pick<State, "d20" | "check" | "rollSource">): Skill {
  const skill = state.d20?.bonus ?? state.check?.target ?? UNTRAINED_ROLL;
  return { skill, mode: state.d20?.mode, luck: state.d20?.luck, source: state.rollSource };
}

export function marginsOfSkill(
  { skill, mode, luck }: Omit<Skill, "source">,
  game: Game,
  modifier = 0,
): Margins {
  return game.d20
    ? d20.margins({ ...d20Game(game), bonus: skill + modifier, mode, luck })
    : heroMargins(skill + modifier);
}

export function worstOf<Member extends Skill>(members: readonly Member[], game: Game): Member {
  const rated = members.map((member) => ({ member, margins: marginsOfSkill(member, game) }));
  return worstLiar(rated)?.member ?? refuse("unknownMember");
}

/** The speaker and the companions, as a GM's view has them. */
export function membersIn(view: BluffView): (Skill & Identity & { id: string; hidden?: boolean })[] {
  if (!view.secrets) return [];
  const speaker = {
    ...view.deceiver,
    actor: view.actor,
    ...speakerSkill({ ...view.secrets, check: view.check }),
  };
  return [
    speaker,
    ...view.crew.flatMap(({ secrets, ...member }) => (secrets ? { ...member, ...secrets } : [])),
  ];
}

/** The id of the member who is suggested to answer a pointed question. Only a GM's view can tell. */
export function worstLiarIn(view: BluffView): string | undefined {
  const members = membersIn(view).filter(({ hidden }, index) => index === 0 || !hidden);
  return members.length > 0 ? worstOf(members, gameIn(view)).id : undefined;
}

interface Occasion extends Pick<SkillRoll, "shown" | "opening" | "turn"> {
  readonly modifier?: number;
}

/** The roll at lying that opens a bluff, or backs it up. */
export async function rollCheck(
  member: Skill & Identity,
  state: State,
  { modifier = 0, ...occasion }: Occasion,
  context: Context,
): Promise<Check> {
  const { skill: target, mode, source } = member;
  if (!state.d20) {
    const faces = await rollD6(context.dice, 3, occasion.shown);
    return { target, modifier, faces, ...check({ target, modifier, roll: sum(faces) }) };
  }
  const skill = source === "sheet" ? LIE : undefined;
  const wanted = {
    ...occasion,
    skill,
    value: target,
    mode,
    posing: isPosing(state),
    aside: !occasion.opening,
  };
  const { total, natural, mode: kept, spent } = await rollD20(member, wanted, context);
  const { success, margin, parts } = d20.check({
    ...d20Game(gameAt(state)),
    total: total + modifier,
    natural,
  });
  const sumParts = [{ id: "total", value: total }, ...addends(["modifier", modifier]), ...parts.slice(1)];
  return {
    target: d20.TARGET,
    modifier,
    faces: [],
    success,
    margin,
    d20: { natural, mode: kept, spent, parts: sumParts },
  };
}
