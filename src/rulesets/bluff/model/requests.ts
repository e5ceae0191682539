import { observerIn, withObserver } from "../../../engine/participants.ts";
import type { Context } from "../../../engine/rulebook.ts";
import { MOVE_DICE, SLIP_LOSS, WORK_ON_LOSS, rollForIt, standOffDice } from "../../../rules/bluff/moves.ts";
import { checkDice } from "../../../rules/dice/faces.ts";
import { effectOf } from "../../../rules/heist/moves.ts";
import { refuse } from "../../../rules/refusal.ts";
import type { Of } from "./commands.ts";
import { changeDice, gain, lose, shownFor } from "./depletion.ts";
import { memberIn } from "./members.ts";
import { countReinforcement } from "./moves.ts";
import { gainOwn } from "./observers.ts";
import { escape, heistOf, stay, useMove } from "./rooms.ts";
import { rollCheck } from "./skill.ts";
import { hasRooms, type BluffEvent, type CommandResult, type State } from "./state.ts";
import { checkWorkOn } from "./targets.ts";

/* What the GM grants with no degree: on a player's request in chat, or unasked. */

/** What `answered` holds for a move that the GM agreed to, where it has no dice. */
const AGREED = 1;

/** A player's request is answered once, however many GMs click however often. */
function answered(state: State, request: string | undefined, dice: number): State {
  if (request === undefined) return state;
  if (Object.hasOwn(state.answered, request)) refuse("answered");
  return { ...state, answered: { ...state.answered, [request]: dice } };
}

/** The speaker, unless another is named. Refuses someone who is not in the crew. */
const mover = (state: State, by: string | undefined): string => memberIn(state, by).id;

export function slip(
  state: State,
  { dice, method, by }: Of<"slip">,
  context: Context,
): Promise<CommandResult> {
  return lose(
    state,
    { type: "slipped", by: mover(state, by) },
    { dice, method: method ?? SLIP_LOSS.method },
    context,
  );
}

/** A request that is granted uses up the asker's move. The GM's own is free. */
function granted(
  state: State,
  { request, by }: { request?: string | undefined; by?: string | undefined },
  dice: number,
): State {
  return request === undefined ? state : useMove(answered(state, request, dice), memberIn(state, by));
}

export function reinforce(
  state: State,
  { dice, text, by }: Omit<Of<"reinforce">, "type">,
  context: Context,
): Promise<CommandResult> {
  return gain(state, { type: "reinforced", text, by: mover(state, by) }, dice, context);
}

export function approve(state: State, command: Of<"approve">, context: Context): Promise<CommandResult> {
  return reinforce(countReinforcement(granted(state, command, command.dice)), command, context);
}

export function decline(state: State, { request, move, text, by }: Of<"decline">): CommandResult {
  return {
    state: answered(state, request, 0),
    event: { type: "declined", move, text, by: by ?? state.bluffer.id },
  };
}

/** The asker's own skill roll decides between a larger reinforcement and a slip. */
export async function rollFor(old: State, command: Of<"rollFor">, context: Context): Promise<CommandResult> {
  const { request, text } = command;
  const member = memberIn(old, command.by);
  // Both refuse before the roll.
  granted(old, command, 0);
  checkDice(old.pool.faces.length + rollForIt(true, command.dice));
  const shown = member.hidden ? "secret" : shownFor(old);
  const check = await rollCheck(member, old, { shown, turn: request }, context);
  const dice = rollForIt(check.success, command.dice);
  const rolledFor = request === undefined ? old.rolledFor : { ...old.rolledFor, [request]: check.success };
  const state = { ...granted(old, command, Math.max(0, dice)), rolledFor };
  const told = { text, by: member.id, check };
  return check.success
    ? gain(countReinforcement(state), { type: "reinforced", ...told }, dice, context)
    : lose(state, { type: "slipped", ...told }, SLIP_LOSS, context);
}

/** In rooms it is a called success. In the other styles it costs the pool a die. */
export async function workOn(old: State, command: Of<"workOn">, context: Context): Promise<CommandResult> {
  const own = hasRooms(old) ? (effectOf("workOn", "success").ownDice ?? 0) : MOVE_DICE.workOn;
  const state = granted(old, command, own);
  const observer = checkWorkOn(state, observerIn(state, command.observer));
  const event = {
    type: "workedOn",
    who: [observer.id],
    text: command.text,
    by: mover(state, command.by),
    own,
  } satisfies BluffEvent;
  const worked = withObserver(state, await gainOwn(observer, "workOn", own, context));
  return hasRooms(state) ? { state: worked, event } : lose(worked, event, WORK_ON_LOSS, context);
}

/** From a room of a plan the crew has still to reach the street. Anywhere else the bluff ends. */
export async function getOut(
  old: State,
  { request, text, by }: Of<"getOut">,
  context: Context,
): Promise<CommandResult> {
  const state = answered(old, request, AGREED);
  const told = { text, by: mover(state, by) };
  const heist = hasRooms(state) ? await heistOf(state, context) : undefined;
  if (heist && (state.escaping ?? heist.room)) {
    const away = await (state.escaping ? stay : escape)(state, context);
    return { ...away, event: { ...away.event, ...told } };
  }
  return { state: { ...state, ended: true, jump: undefined }, event: { type: "gotOut", ...told } };
}

/** One round of a threat: she escalates or falters by a pick, or with none holds. */
export async function standOff(
  old: State,
  command: Of<"standOff">,
  context: Context,
): Promise<CommandResult> {
  if (!old.threat) refuse("notStandOff");
  const { pick, text } = command;
  const state = answered(old, command.request, AGREED);
  const by = mover(state, command.by);
  if (pick === undefined) return { state, event: { type: "held", text, by } };
  const { used = [] } = state;
  const dice = standOffDice(pick, [...state.picks, ...used]);
  const event = { type: dice > 0 ? "escalated" : "faltered", text, by } as const;
  return changeDice({ ...state, used: [...used, pick] }, { ...event, picks: [pick] }, { dice }, context);
}
