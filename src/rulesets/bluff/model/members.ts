import type { StoredPerson } from "../../../engine/people.ts";
import { refuse } from "../../../rules/refusal.ts";
import { gameAt, speakerSkill, worstOf, type Skill } from "./skill.ts";
import type { Companion, State } from "./state.ts";

export type Member = StoredPerson & Skill;

export function companionsOf({ crew = [] }: Pick<State, "crew">): Companion[] {
  return crew.filter(({ left }) => !left);
}

/** The speaker, and then the companions who have not left. */
export function membersOf(state: State): Member[] {
  return [{ ...state.bluffer, ...speakerSkill(state) }, ...companionsOf(state)];
}

/** The speaker where no id is given. */
export function memberIn(state: State, id = state.bluffer.id): Member {
  return membersOf(state).find((member) => member.id === id) ?? refuse("unknownMember");
}

/** Of those in view. */
export function worstLiarOf(state: State): Member {
  return worstOf(
    membersOf(state).filter(({ hidden }, index) => index === 0 || !hidden),
    gameAt(state),
  );
}
