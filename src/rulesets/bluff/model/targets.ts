import type { Heist, HeistMessage, HeistObstacle } from "../../../engine/heist.ts";
import { personOf } from "../../../engine/participants.ts";
import { samePerson } from "../../../engine/people.ts";
import type { Context } from "../../../engine/rulebook.ts";
import { workOnBar } from "../../../rules/bluff/moves.ts";
import { MOVES, type Move, type MoveRule } from "../../../rules/heist/moves.ts";
import { PLAN_DEFAULTS, obstacleDifficulty } from "../../../rules/heist/plan.ts";
import { refuse } from "../../../rules/refusal.ts";
import { isNamed } from "../../../rules/typed/names.ts";
import { isWaitedOn } from "./open-moves.ts";
import { sensesOf } from "./senses.ts";
import { d20Game, gameAt } from "./skill.ts";
import { wasWorkedOn, type Attempt, type Observer, type State } from "./state.ts";

/** What a move is aimed at. */
export interface Aim {
  /** A threshold, or an obstacle's difficulty. */
  readonly value?: number;
  readonly obstacle?: HeistObstacle;
  /** The observer whom the crew sets out to stop. */
  readonly sender?: string | undefined;
  readonly told?: Pick<Attempt, "target" | "obstacle" | "sender" | "secret" | "messages">;
}

interface Scene {
  readonly state: State;
  readonly heist: Heist | undefined;
  readonly context: Context;
}

/** His bracket, if the crew is shown it. A refusal may draw on no other. */
const shownBracket = ({ secrecy }: State, { bracket, hidden, unseen }: Observer): Observer["bracket"] =>
  secrecy === "open" && !hidden && !unseen ? bracket : undefined;

/** Where the crew cannot see that he knows, the move is played, and he stays exposed. */
export function checkWorkOn(state: State, observer: Observer): Observer {
  const workedOn = wasWorkedOn(observer) ?? isWaitedOn(state.failures ?? [], "workOn", observer.id);
  const bar = workOnBar({ bracket: shownBracket(state, observer) ?? "doubtful", workedOn });
  if (bar) refuse(bar);
  return observer.behind ? refuse("notPresent") : observer;
}

/** The target may go unnamed where there is no choice. */
function only<T>([first, ...others]: readonly T[]): T {
  return first !== undefined && others.length === 0 ? first : refuse("needsTarget");
}

function atObserver(id: string | undefined, { state }: Scene): Aim {
  const inView = state.observers.filter(({ hidden }) => !hidden);
  const found =
    id === undefined ? only(inView.filter(({ behind }) => !behind)) : inView.find((each) => each.id === id);
  const observer = checkWorkOn(state, found ?? refuse("unknownObserver"));
  return { value: observer.threshold, told: { target: observer.id } };
}

function atObstacle(id: string | undefined, { state, heist, context }: Scene): Aim {
  const known = (heist?.obstacles ?? []).filter(({ secret }) => context.sender.gm || !secret);
  const open = known.filter(({ steps, done }) => done < steps);
  if (id === undefined && open.length === 0) refuse("unknownObstacle");
  const found =
    id === undefined
      ? only(open)
      : (known.find((each) => isNamed(each.id, id)) ?? known.find((each) => isNamed(each.name, id)));
  const obstacle = found ?? refuse("unknownObstacle");
  if (!open.includes(obstacle)) refuse("obstacleDone", { name: obstacle.name });
  return {
    value: obstacleDifficulty(obstacle.difficulty, d20Game(gameAt(state))),
    obstacle,
    told: { target: obstacle.id, obstacle: obstacle.name, secret: obstacle.secret || undefined },
  };
}

/** A superior who passes a report on may never have been met. */
async function thresholdOf(
  sender: HeistMessage["sender"],
  { state, heist, context }: Scene,
): Promise<number> {
  const met = state.observers.find((observer) => samePerson(observer, sender));
  if (met) return met.threshold;
  const { sharpness = PLAN_DEFAULTS.sharpness } = await context.world.briefing(sender);
  const person = personOf({ ...sender, id: "" }, context);
  return sensesOf({ sharpness }, person, gameAt(state), heist?.level)?.threshold ?? 0;
}

/** `id` is an observer's, or that of a message which the crew is shown. */
async function atSender(given: string | undefined, scene: Scene): Promise<Aim> {
  const { state, heist, context } = scene;
  const underWay = heist?.messages ?? [];
  const shown = underWay.filter(({ shownAs }) => shownAs !== undefined);
  const known = state.observers.filter(
    (each) =>
      shownBracket(state, each) === "exposed" ||
      (!each.hidden && shown.some(({ sender }) => samePerson(sender, each))),
  );
  const id = given ?? only(known).id;
  const message = shown.find((each) => each.shownAs === id || (context.sender.gm && each.id === id));
  const observer = known.find((each) => (message ? samePerson(each, message.sender) : each.id === id));
  const sender = observer ?? message?.sender ?? refuse("cannotHeadOff");
  const group = message?.group ?? (observer && heist?.groupOf(observer));
  const waited = state.failures?.flatMap(({ messages }) => messages ?? []) ?? [];
  const messages = underWay.filter(
    (each) => each.group === group && !each.tried && !waited.includes(each.id),
  );
  const senders = messages.flatMap((each) => (each.sender.hidden ? [] : each.sender));
  const thresholds = await Promise.all(
    (senders.length > 0 ? senders : [sender]).map((each) => thresholdOf(each, scene)),
  );
  return {
    value: Math.max(...thresholds),
    sender: observer?.id,
    told: {
      target: observer?.id ?? message?.shownAs,
      sender: !observer && sender.named && !sender.hidden ? sender.name : undefined,
      messages: messages.map((each) => each.id),
    },
  };
}

type Finder = (id: string | undefined, scene: Scene) => Aim | Promise<Aim>;

const FINDERS: Record<NonNullable<MoveRule["target"]>, Finder> = {
  observer: atObserver,
  obstacle: atObstacle,
  sender: atSender,
};

/** Refuses a target that this move cannot have. */
export async function aimOf(move: Move, id: string | undefined, scene: Scene): Promise<Aim> {
  const { target, needsSite } = MOVES[move];
  if (needsSite && !scene.heist) refuse("needsSite");
  return target ? FINDERS[target](id === "" ? undefined : id, scene) : {};
}
