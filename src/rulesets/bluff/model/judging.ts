import { judge, type Bracket } from "../../../rules/bluff/brackets.ts";
import { asksQuestion, judgeAgain } from "../../../rules/bluff/moves.ts";
import { nextToAnswer } from "./members.ts";
import { hasPool, hasRooms, ownPoints, type Observer, type Question, type State } from "./state.ts";

export function bracketOf(observer: Observer, poolTotal: number): Bracket {
  return judge({ poolTotal, own: ownPoints(observer), threshold: observer.threshold }).bracket;
}

/** Everyone is judged again after each step. */
export function rejudge(state: State): State {
  if (!hasPool(state)) return state;
  const poolTotal = state.pool.total;
  const askers = new Set(state.question?.askers);
  const answered = new Set(state.failures?.flatMap(({ who }) => who ?? []));
  // The DCV effect shows on the token, so it must go before anything happens in secret.
  const inTheOpen = state.secrecy === "open" && !state.ended;

  function judged(observer: Observer): Observer {
    const { id, asked: askedBefore, hidden, count } = observer;
    if (observer.bracket === "exposed" || state.ended) return observer;
    if ((askers.has(id) || answered.has(id)) && poolTotal > 0) return { ...observer, bracket: "doubtful" };
    const mayAsk = state.questions && asksQuestion({ poolTotal, askedBefore, hidden, crowd: count > 1 });
    const { bracket, asks } = judgeAgain({ ...observer, poolTotal, own: ownPoints(observer), mayAsk });
    if (asks) askers.add(id);
    return { ...observer, bracket, asked: asks || askedBefore };
  }

  const observers = state.observers.map(judged).map(({ unguarded, ...observer }) => ({
    ...observer,
    unguarded: inTheOpen && unguarded?.bracket === observer.bracket ? unguarded : undefined,
  }));
  // Under a veil he stays among the askers, or players would learn that he has seen through it.
  if (inTheOpen) for (const { id, bracket } of observers) if (bracket === "exposed") askers.delete(id);
  const question = askers.size > 0 && !state.ended ? questionOf(state, [...askers]) : undefined;
  return { ...state, observers, question, jump: poolTotal > 0 ? state.jump : undefined };
}

/** In rooms it falls on someone at once, so that she can roll without the GM. A blind bluff's waits to be put. */
function questionOf(state: State, askers: string[]): Question {
  const { question } = state;
  const putAtOnce = hasRooms(state) && state.secrecy !== "blind";
  return {
    askers,
    by: question?.by ?? (putAtOnce ? nextToAnswer(state).id : undefined),
    text:
      question?.text ?? state.observers.find((each) => each.question && askers.includes(each.id))?.question,
  };
}

/** The GM has settled where this observer stands, so his question needs no answer. */
export function withoutAsker(state: State, id: string): State {
  const askers = state.question?.askers.filter((asker) => asker !== id) ?? [];
  return { ...state, question: askers.length > 0 ? { ...state.question, askers } : undefined };
}

/** A question shows that a blind roll succeeded, so there players learn of it only once the GM puts it. */
export const isQuestionKnown = ({ question, secrecy }: State): boolean =>
  secrecy !== "blind" || question?.by !== undefined;
