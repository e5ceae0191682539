import { keepNumbers } from "../../../engine/numbering.ts";
import { mayActFor } from "../../../engine/participants.ts";
import { defineRulebook, type Context } from "../../../engine/rulebook.ts";
import { refuse } from "../../../rules/refusal.ts";
import { alarm } from "./alarm.ts";
import { tell } from "./announcements.ts";
import { giveAsset } from "./assets.ts";
import { answerJump, dismiss, endTurn, linger, skipIdleTime, tick, withVariants } from "./clock.ts";
import { CommandSchema, type BluffCommand, type Newcomer, type Of } from "./commands.ts";
import { join, leave } from "./crew.ts";
import { deplete } from "./depletion.ts";
import { reveal } from "./face.ts";
import { letStand, spend, stand } from "./failures.ts";
import { rejudge } from "./judging.ts";
import { enter, meet } from "./meeting.ts";
import { modify } from "./modifiers.ts";
import { makeMove } from "./moves.ts";
import { limpOn } from "./opening.ts";
import { outline } from "./outline.ts";
import { clear, refresh, setFace, setObserver, setTotal, talk, unguard } from "./overrule.ts";
import { project } from "./projection.ts";
import { agree, propose, rollProposed, start } from "./proposal.ts";
import { answer, pose } from "./question.ts";
import { approve, decline, getOut, reinforce, rollFor, slip, standOff, workOn } from "./requests.ts";
import { escape, stay } from "./rooms.ts";
import { lookAround } from "./sight.ts";
import {
  StateSchema,
  statusOf,
  type AudienceState,
  type BluffEvent,
  type CommandResult,
  type Observer,
  type State,
} from "./state.ts";

type MaybeResult = Promise<CommandResult | undefined> | CommandResult | undefined;
type Type = BluffCommand["type"];
type AnyTime = "start" | "propose" | "agree" | "roll" | "limpOn" | "reveal" | "end" | "decline";

/** Its player does not know that a blind roll failed, and must not learn it from what the GM can no longer do. */
const PLAYED_OUT: readonly Type[] = [
  ...(["meet", "deplete", "slip", "reinforce", "approve", "rollFor"] as const),
  ...(["workOn", "getOut", "standOff", "join", "leave", "modify"] as const),
  ...(["enter", "escape", "stay", "move", "spend", "letStand", "giveAsset"] as const),
];

const PLAYS_ON: readonly Type[] = [
  ...(["move", "answer", "stay", "escape", "slip", "reinforce", "approve", "rollFor"] as const),
  ...(["workOn", "getOut", "linger", "end"] as const),
];

/** Nobody pressed a button for these, so nobody is told that they came too late. */
const UNATTENDED: readonly Type[] = ["tick", "turn", "look", "alarm"];

/** What is done next lets a failure stand, unless the crew would not see it done. */
function playsOn(state: State, command: BluffCommand, { world }: Context): boolean {
  const isHidden = ({ id, uuid, hidden }: Newcomer): boolean | undefined =>
    uuid === undefined
      ? (hidden ?? state.observers.find((each) => each.id === id)?.hidden)
      : world.person(uuid)?.hidden;
  switch (command.type) {
    case "deplete":
      return !command.secret;
    case "enter":
      return command.room !== undefined;
    case "meet":
      return command.room !== undefined || !command.observers.every(isHidden);
    default:
      return PLAYS_ON.includes(command.type);
  }
}

/** A player can only withdraw her own proposal. */
function end(state: State, context: Context): CommandResult | undefined {
  const { gm } = context.sender;
  if (!gm && !(state.proposal && mayActFor(state.bluffer, context))) refuse("gmOnly");
  if (state.ended) return undefined;
  const refused = (gm && state.proposal !== undefined) || undefined;
  // Ruling: to run from a question all the way to the street is a bad answer.
  const askers = (state.escaping && state.question?.askers) ?? [];
  const observers = state.observers.map((each): Observer =>
    askers.includes(each.id) ? { ...each, bracket: "exposed" } : each,
  );
  return { state: { ...state, observers, ended: true, jump: undefined }, event: { type: "ended", refused } };
}

function act(state: State | undefined, command: BluffCommand, context: Context): MaybeResult {
  if (command.type === "start") return start(command, context);
  if (command.type === "propose") {
    const { type, ...terms } = command;
    return propose(terms, context);
  }
  if (!state) refuse("unknownRuse");
  switch (command.type) {
    case "agree":
      return agree(state, command, context);
    case "roll":
      return rollProposed(state, context);
    case "limpOn":
      return limpOn(state, context);
    case "reveal":
      return reveal(state, context);
    case "end":
      return end(state, context);
    case "decline":
      return decline(state, command);
  }
  const status = state.proposal && !state.ended ? "notRolled" : statusOf(state);
  const pretends = status === "failed" && state.secrecy === "blind" && PLAYED_OUT.includes(command.type);
  if (status === "running" || pretends)
    return play(skipIdleTime(state, context.world.time()), command, context);
  return UNATTENDED.includes(command.type) ? undefined : refuse(status);
}

function play(state: State, command: Exclude<BluffCommand, Of<AnyTime>>, context: Context): MaybeResult {
  switch (command.type) {
    case "meet":
      return meet(state, command, context);
    case "enter":
      return enter(state, command, context);
    case "stay":
      return stay(state, context);
    case "escape":
      return escape(state, context);
    case "move":
      return makeMove(state, command, context);
    case "spend":
      return spend(state, command, context);
    case "letStand":
      return letStand(state, command, context);
    case "giveAsset":
      return giveAsset(state, command, context);
    case "deplete":
      return deplete(state, command, context);
    case "slip":
      return slip(state, command, context);
    case "reinforce":
      return reinforce(state, command, context);
    case "approve":
      return approve(state, command, context);
    case "rollFor":
      return rollFor(state, command, context);
    case "workOn":
      return workOn(state, command, context);
    case "getOut":
      return getOut(state, command, context);
    case "standOff":
      return standOff(state, command, context);
    case "pose":
      return pose(state, command);
    case "answer":
      return answer(state, command, context);
    case "join":
      return join(state, command, context);
    case "leave":
      return leave(state, command, context);
    case "modify":
      return modify(state, command, context);
    case "alarm":
      return alarm(state, command);
    case "look":
      return lookAround(state, context.world, state) === state
        ? undefined
        : { state, event: { type: "looked" }, automatic: true };
    case "tick":
      return tick(state, context);
    case "jump":
      return answerJump(state, command.charge, context);
    case "linger":
      return linger(state, context);
    case "part":
      return state.company && { state: { ...state, company: undefined }, event: { type: "parted" } };
    case "turn":
      return endTurn(state, command);
    case "dismiss":
      return dismiss(state);
    case "configure":
      return { state: withVariants(state, command, context.world.time()), event: { type: "configured" } };
    case "setTotal":
      return setTotal(state, command.total);
    case "setFace":
      return setFace(state, command);
    case "setObserver":
      return setObserver(state, command, context);
    case "refresh":
      return refresh(state, command.observer, context);
    case "clear":
      return clear(state, command.observer);
    case "talk":
      return talk(state, command);
    case "unguard":
      return unguard(state, command.observer, context);
  }
}

export const rulebook = defineRulebook<State, AudienceState, BluffEvent, BluffCommand>({
  state: StateSchema,
  command: CommandSchema,
  openers: ["start", "propose"],
  forPlayers: ["start", "propose", "roll", "end", "move", "answer", "spend", "letStand"],
  neverStale: ["approve", "decline", "alarm", "enter", "move", "answer", "spend", "letStand"],
  rollsDice: true,
  project,
  outline,
  async decide(before, command, context) {
    const seen = "stands" in command ? command.stands : undefined;
    const settled =
      before && playsOn(before, command, context) ? await stand(before, seen, context) : undefined;
    const acted = await act(settled?.state ?? before, command, context);
    if (!acted) return undefined;
    const state = lookAround(rejudge(acted.state), context.world, before);
    const observers = keepNumbers(before?.observers ?? [], state.observers);
    return tell(before, { stood: settled?.stood, ...acted, state: { ...state, observers } });
  },
});
