import { publicNumbers } from "../../../engine/numbering.ts";
import { audienceOf, publicPersonOf } from "../../../engine/people.ts";
import type { Audience } from "../../../engine/step.ts";
import { speakerShown } from "./face.ts";
import { isQuestionKnown } from "./judging.ts";
import { membersOf } from "./members.ts";
import { isTargetPick } from "./observers.ts";
import { hasPool, statusOf, wasWorkedOn, type Attempt, type AudienceState, type State } from "./state.ts";

/** The one place that says what players know of a bluff. Every member's player knows the same. */
export function project(state: State): Record<Audience, AudienceState> {
  const audiences = audiencesOf(state);
  if (audiences.length === 0) return {};
  const known = knowledgeOf(state);
  return Object.fromEntries(audiences.map((audience) => [audience, known]));
}

function audiencesOf(state: State): Audience[] {
  const { bluffer, secrecy, proposal } = state;
  // A companion's player must not learn of a hidden NPC.
  if (bluffer.hidden && !bluffer.player) return [];
  const crewOnly = secrecy === "blind" || proposal !== undefined;
  return membersOf(state).flatMap((member) => audienceOf(member, crewOnly) ?? []);
}

export function knowledgeOf(state: State): AudienceState {
  const { bluffer, claim, secrecy, check, answered, rolledFor, style, used, sum, face, proposal } = state;
  const blind = secrecy === "blind";
  const moved = state.moved?.filter((id) => !state.crew?.some((each) => each.hidden && each.id === id));
  const roll = { check, limped: state.limped, sum: sum && { headcount: sum.headcount, parts: sum.known } };
  return {
    bluffer: publicPersonOf(speakerShown(state)),
    actor: bluffer.actor,
    claim,
    secrecy,
    answered,
    rolledFor,
    style,
    used,
    d20: state.d20 && true,
    // Even a failure is a secret of a blind roll.
    status: blind && !state.ended ? "running" : statusOf(state),
    ...(!blind && roll),
    picks: blind ? [] : state.picks.filter((pick) => !isTargetPick(pick)),
    pool: secrecy === "open" && hasPool(state) ? state.pool : undefined,
    observers: observersKnown(state),
    crew: crewKnown(state),
    question: questionKnown(state),
    face: face && !face.masked ? { name: face.name, img: face.img } : undefined,
    proposal: proposal && { agreed: proposal.agreed },
    room: state.room,
    headedOff: state.headedOff,
    escaping: state.escaping,
    moved: moved?.length ? moved : undefined,
    assets: state.assets?.map(({ rolled, ...asset }) => asset),
    failures: state.failures?.map((failure) => attemptKnown(failure, false)),
  };
}

/** Players are told the degree, and never the difficulty. What the pool loses is theirs only while they see it. */
export function attemptKnown(attempt: Attempt, seesPool: boolean): Attempt {
  const { difficulty, messages, reports, nothingLeft, secret, roll, dice, ...known } = attempt;
  return {
    ...known,
    ...(secret && { target: undefined, obstacle: undefined, steps: undefined }),
    roll: roll?.private ? undefined : roll,
    dice: seesPool || (dice ?? 0) > 0 ? dice : undefined,
  };
}

function observersKnown({ observers, secrecy }: State): AudienceState["observers"] {
  const numbers = publicNumbers(observers);
  return observers
    .filter(({ hidden }) => !hidden)
    .map((observer) => {
      const { id, count, bracket, extra, unseen, behind } = observer;
      return {
        ...publicPersonOf(observer),
        count,
        number: numbers.get(id),
        behind,
        workedOn: wasWorkedOn(observer),
        ...(secrecy === "open" && { bracket: unseen ? undefined : bracket, extra, unseen }),
      };
    });
}

/** A companion's roll is shown only if it was made in the open, or has been revealed. */
function crewKnown({ crew = [], secrecy }: State): AudienceState["crew"] {
  const inView = crew.filter(({ hidden }) => !hidden);
  if (inView.length === 0) return undefined;
  return inView.map((companion) => {
    const { actor, quiet, left, check } = companion;
    return {
      ...publicPersonOf(companion),
      actor,
      quiet,
      left,
      check: secrecy === "open" ? check : undefined,
    };
  });
}

function questionKnown(state: State): AudienceState["question"] {
  const { question } = state;
  if (!question || !isQuestionKnown(state)) return undefined;
  const isHidden = state.crew?.some(({ id, hidden }) => hidden && id === question.by);
  return isHidden ? { ...question, by: undefined } : question;
}
