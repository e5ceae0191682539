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

/** On whom a question falls: the worst liar of those in view who have answered least, so that it goes round. */
export function nextToAnswer(state: State): Member {
  const inView = membersOf(state).filter(({ hidden }, index) => index === 0 || !hidden);
  const answers = ({ id }: Member): number => state.answers?.[id] ?? 0;
  const least = Math.min(...inView.map(answers));
  return worstOf(
    inView.filter((member) => answers(member) === least),
    gameAt(state),
  );
}
