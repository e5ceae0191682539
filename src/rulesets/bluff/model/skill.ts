import { mayActFor } from "../../../engine/participants.ts";
import type { Identity } from "../../../engine/people.ts";
import type { Context } from "../../../engine/rulebook.ts";
import type { Person } from "../../../engine/world.ts";
import { worstLiar } from "../../../rules/bluff/crew.ts";
import { heroMargins, type Margins } from "../../../rules/bluff/margins.ts";
import { UNTRAINED_ROLL, check } from "../../../rules/bluff/skill.ts";
import * as d20 from "../../../rules/d20/index.ts";
import { sum } from "../../../rules/dice/faces.ts";
import { refuse } from "../../../rules/refusal.ts";
import { addends } from "../../../rules/sum.ts";
import { parseBonus, parseRoll, parseSkillRoll } from "../../../rules/typed/dice.ts";
import type { BroughtRoll } from "./commands.ts";
import type { Check, Companion, State } from "./state.ts";
import type { BluffView } from "./view.ts";

/** Which dice a bluff's skill rolls use. `level` is the speaker's, in Pathfinder only. */
export interface Game {
  readonly d20: boolean;
  readonly level?: number | undefined;
}

export const HERO: Game = { d20: false };

export type Skill = Pick<Companion, "skill" | "mode" | "source">;

/** A skill roll as it was typed: "13-" or "+5". */
type Typed = number | string | undefined;

const isBareNumber = (roll: number | string): boolean => /^\s*\d+\s*$/.test(String(roll));

/** A typed roll decides, and then the speaker's sheet. */
export function gameOf({ sheet }: Pick<Person, "sheet">, { roll }: { style?: string; roll?: Typed }): Game {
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

/** Someone without the skill has an assumed 6-, or +0. */
export function skillOf({ sheet, sources }: Person, game: Game, typed?: Typed): Skill {
  if (typed !== undefined) return { skill: (game.d20 ? parseBonus : parseRoll)(typed), source: "typed" };
  const key = game.d20 ? "deception" : "bluffRoll";
  const skill = sheet[key];
  if (skill === null) return { skill: game.d20 ? 0 : UNTRAINED_ROLL, source: "assumed" };
  return { skill, mode: (game.d20 && sheet.deceptionMode) || undefined, source: sources[key] ?? "sheet" };
}

export function speakerSkill(state: Pick<State, "d20" | "check" | "rollSource">): Skill {
  const skill = state.d20?.bonus ?? state.check?.target ?? UNTRAINED_ROLL;
  return { skill, mode: state.d20?.mode, source: state.rollSource };
}

export function marginsOfSkill({ skill, mode }: Omit<Skill, "source">, game: Game, modifier = 0): Margins {
  return game.d20
    ? d20.margins({ ...d20Game(game), bonus: skill + modifier, mode })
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

interface Attempt {
  readonly game: Game;
  readonly shown: "open" | "secret";
  readonly modifier?: number;
  /** What the asker's tab rolled through the game system. */
  readonly rolled?: readonly BroughtRoll[] | undefined;
}

export async function rollCheck(
  member: Skill & Identity,
  attempt: Attempt,
  context: Context,
): Promise<Check> {
  const { game, shown, modifier = 0 } = attempt;
  if (!game.d20) {
    const [faces = []] = await context.dice.roll([{ count: 3, sides: 6 }], shown);
    return {
      target: member.skill,
      modifier,
      faces,
      ...check({ target: member.skill, modifier, roll: sum(faces) }),
    };
  }
  const { total, natural, mode, spent } = await rollD20(member, attempt, context);
  const { success, margin, parts } = d20.check({ ...d20Game(game), total: total + modifier, natural });
  const sumParts = [{ id: "total", value: total }, ...addends(["modifier", modifier]), ...parts.slice(1)];
  return {
    target: d20.TARGET,
    modifier,
    faces: [],
    success,
    margin,
    d20: { natural, mode, spent, parts: sumParts },
  };
}

/** The game system rolls a skill that is its own. A player's roll counts for her own character, in the open. */
async function rollD20(
  member: Skill & Identity,
  { shown, rolled = [] }: Attempt,
  context: Context,
): Promise<d20.DeceptionRoll> {
  const { world, sender, dice } = context;
  const uuid = [member.token, member.actor].find((each) => each !== undefined && world.person(each));
  if (member.source === "sheet" && uuid !== undefined) {
    const trusted = sender.gm || (shown === "open" && mayActFor(member, context));
    const brought = rolled.find((roll) => trusted && [member.token, member.actor].includes(roll.uuid));
    const roll = brought ?? (await world.deception?.(uuid));
    if (roll?.faces.length) dice.show({ sides: 20, faces: roll.faces }, shown);
    if (roll) return roll;
  }
  const [faces = []] = await dice.roll([{ count: d20.diceFor(member.mode), sides: 20 }], shown);
  return d20.plainRoll(faces, member.skill, member.mode);
}
