import { mayActFor } from "../../../engine/participants.ts";
import type { Context } from "../../../engine/rulebook.ts";
import { MOVE_DICE } from "../../../rules/bluff/moves.ts";
import { succeeds } from "../../../rules/heist/degree.ts";
import { refuse } from "../../../rules/refusal.ts";
import { waiting, type Settled } from "./assets.ts";
import type { Of } from "./commands.ts";
import { chooseSkill, rollDegree } from "./degrees.ts";
import { shownFor } from "./depletion.ts";
import { memberIn, nextToAnswer, type Member } from "./members.ts";
import { gainOwn } from "./observers.ts";
import { rollCheck } from "./skill.ts";
import { hasRooms, type Attempt, type CommandResult, type Observer, type State } from "./state.ts";

/** Whoever the GM names, or has put the question to. */
function answerer(state: State, by = state.question?.by): Member {
  return by === undefined ? nextToAnswer(state) : memberIn(state, by);
}

/** The GM says who must answer the pointed question, and may word it. */
export function pose(state: State, command: Of<"pose">): CommandResult {
  const question = state.question ?? refuse("noQuestion");
  const posed = { by: answerer(state, command.by).id, text: command.text ?? question.text };
  return {
    state: { ...state, question: { ...question, ...posed } },
    event: { type: "posed", who: question.askers, ...posed },
  };
}

/** A player may only roll, in rooms, for a question that has fallen on her character. */
function checkPlayersAnswer(state: State, command: Of<"answer">, context: Context): void {
  if (command.answer !== "roll" || !hasRooms(state)) refuse("gmOnly");
  const by = state.question?.by ?? refuse("noQuestion");
  if ((command.by ?? by) !== by || !mayActFor(memberIn(state, by), context)) refuse("notYourQuestion");
}

/** Against the highest threshold among the askers. */
async function rollAnswer(
  state: State,
  member: Member,
  askers: readonly string[],
  context: Context,
): Promise<Pick<Attempt, "degree" | "skill" | "roll" | "difficulty">> {
  const difficulty = Math.max(
    ...state.observers.flatMap(({ id, threshold }) => (askers.includes(id) ? threshold : [])),
  );
  const skill = chooseSkill(member, { roll: "answer" }, state, context);
  const test = { skill, difficulty, turn: `answer ${askers[0] ?? ""}`, secret: state.secrecy !== "open" };
  return {
    ...(await rollDegree(member, test, state, context)),
    difficulty: [{ id: "threshold", value: difficulty }],
  };
}

/** One answer serves all the askers. */
export async function answer(old: State, command: Of<"answer">, context: Context): Promise<CommandResult> {
  if (!context.sender.gm) checkPlayersAnswer(old, command, context);
  const { askers: who, text } = old.question ?? refuse("noQuestion");
  const member = answerer(old, command.by);
  const answers = hasRooms(old)
    ? { ...old.answers, [member.id]: (old.answers?.[member.id] ?? 0) + 1 }
    : undefined;
  const state = { ...old, question: undefined, answers };
  const rolls = command.answer === "roll";
  const check =
    rolls && !hasRooms(state)
      ? await rollCheck(member, state, { shown: shownFor(state), turn: who[0] }, context)
      : undefined;
  const rolled = rolls && !check ? await rollAnswer(state, member, who, context) : undefined;
  const called = {
    degree: (check?.success ?? command.answer === "good") ? "success" : "failure",
    called: true,
  } as const;
  const made: Attempt = { id: context.step, move: "answer", by: member.id, who, ...(rolled ?? called) };
  // Behind the screen the crew does not learn how it went, and so can spend nothing on it.
  const waits = state.secrecy === "open" ? waiting(state, made) : undefined;
  const { state: after, attempt } = waits ?? (await takeAnswer(state, made, context));
  const told = { who, by: member.id, text, check, own: attempt.own, attempt: (rolled ?? waits) && attempt };
  return {
    state: after,
    event: { type: "answered", ...told, answer: succeeds(made.degree) ? "good" : "bad" },
  };
}

/** After a good answer the askers are judged again, and may still see through it. */
export async function takeAnswer(state: State, made: Attempt, context: Context): Promise<Settled> {
  const own = succeeds(made.degree) ? MOVE_DICE.goodAnswer : undefined;
  const observers: Observer[] = [];
  for (const observer of state.observers) {
    if (!made.who?.includes(observer.id) || observer.bracket === "exposed") observers.push(observer);
    else
      observers.push(
        own ? await gainOwn(observer, "answer", own, context) : { ...observer, bracket: "exposed" },
      );
  }
  return { state: { ...state, observers }, attempt: { ...made, own } };
}
