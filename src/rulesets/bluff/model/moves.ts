import type { Heist } from "../../../engine/heist.ts";
import { mayActFor, observerIn, withObserver } from "../../../engine/participants.ts";
import type { Context } from "../../../engine/rulebook.ts";
import { bluffStance } from "../../../rules/alarm/stance.ts";
import { checkDice } from "../../../rules/dice/faces.ts";
import { difficultyOf, effectOf, type Move, type Situation } from "../../../rules/heist/moves.ts";
import { refuse } from "../../../rules/refusal.ts";
import { waiting, withSiteAssets, type Settled } from "./assets.ts";
import type { Of } from "./commands.ts";
import { chooseSkill, rollDegree } from "./degrees.ts";
import { changeDice } from "./depletion.ts";
import { memberIn, membersOf, type Member } from "./members.ts";
import { gainOwn } from "./observers.ts";
import { checkRooms, deedsOf, heistOf, useMove, withDeed } from "./rooms.ts";
import { hasRooms, type Attempt, type CommandResult, type State } from "./state.ts";
import { aimOf } from "./targets.ts";

/* The rolled moves. All that differs from one to the next is in the table of `rules/heist/moves.ts`. */

/** Each success makes the next Reinforce harder. */
export function countReinforcement(state: State): State {
  return hasRooms(state) ? { ...state, reinforced: (state.reinforced ?? 0) + 1 } : state;
}

/** By default the first of the sender's characters who has not moved yet. */
function moverOf(state: State, by: string | undefined, context: Context): Member {
  // To a player, a hidden companion is nobody.
  const members = membersOf(state).filter((each) => !each.hidden || mayActFor(each, context));
  if (by !== undefined) {
    const member = members.find(({ id }) => id === by) ?? refuse("unknownMember");
    return mayActFor(member, context) ? member : refuse("notYours");
  }
  if (context.sender.gm) return memberIn(state);
  const own = members.filter((each) => mayActFor(each, context));
  return own.find(({ id }) => !state.moved?.includes(id)) ?? own[0] ?? refuse("notYours");
}

function situationOf({ observers, reinforced }: State, heist: Heist | undefined): Situation {
  const present = observers
    .filter(({ behind }) => !behind)
    .map(({ threshold, hidden, bracket = "accepting" }) => ({
      threshold,
      hidden,
      stance: bluffStance(bracket),
    }));
  return { alarm: heist?.level ?? "calm", present, reinforced };
}

export async function makeMove(old: State, command: Of<"move">, context: Context): Promise<CommandResult> {
  const { move, text, degree, waive } = command;
  checkRooms(old);
  const member = moverOf(old, command.by, context);
  if (!context.sender.gm && (degree !== undefined || waive)) refuse("gmDegree");
  const heist = await heistOf(old, context);
  const state = withSiteAssets(useMove(old, member), heist, context);
  const {
    value: target,
    obstacle,
    sender,
    told,
  } = await aimOf(move, command.target, { state, heist, context });
  const skill = chooseSkill(member, { roll: move, obstacle, wanted: command.skill }, state, context);
  const stretch = (!degree && !skill.usual && !waive) || undefined;
  const { difficulty, parts } = difficultyOf(move, { ...situationOf(state, heist), target, stretch });
  checkDice(state.pool.faces.length + (effectOf(move, "strong").poolDice ?? 0));

  const test = { skill, difficulty, turn: `${state.round ?? context.ruse} ${move} ${told?.target ?? ""}` };
  const result = degree
    ? { degree, called: true as const }
    : { ...(await rollDegree(member, test, state, context)), stretch, difficulty: parts };
  const made: Attempt = { id: context.step, move, by: member.id, text, ...told, ...result };
  const settled = waiting(state, made) ?? (await takeEffect(state, move, made, context));
  const headedOff = sender ? [...new Set([...(state.headedOff ?? []), sender])] : state.headedOff;
  return {
    state: { ...settled.state, headedOff, lastMove: { id: made.id, by: made.by, degree: made.degree } },
    event: { type: "moved", by: member.id, attempt: settled.attempt },
  };
}

/** A watch covers one noise, and this step may have begun or used it already. */
function isCovered(state: State, heist: Heist, context: Context): boolean {
  const last = deedsOf(state, context).findLast(
    (deed) => deed.does === "watch" || (deed.does === "noise" && !deed.flashback),
  );
  return last ? last.does === "watch" : heist.covered;
}

/** Gives the pool and the observer their dice, and tells the site the rest. */
export async function takeEffect(old: State, move: Move, made: Attempt, context: Context): Promise<Settled> {
  const { poolDice = 0, ownDice, noise = 0 } = effectOf(move, made.degree);
  const heist = await heistOf(old, context);
  const event = { type: "moved" } as const;
  let { state } = await changeDice(old, event, { dice: poolDice, method: "lowest" }, context);
  if (poolDice > 0) state = countReinforcement(state);
  // With no site to hear it, a noise costs the highest die.
  if (!heist) ({ state } = await changeDice(state, event, { dice: -noise, method: "highest" }, context));
  if (ownDice !== undefined && made.target !== undefined) {
    state = withObserver(state, await gainOwn(observerIn(state, made.target), "workOn", ownDice, context));
  }
  const dice = poolDice > 0 ? poolDice : state.pool.held - old.pool.held;
  const attempt = { ...made, dice: dice || undefined, own: ownDice };
  return heist ? onSite({ state, attempt }, move, heist, context) : { state, attempt };
}

function onSite({ state, attempt }: Settled, move: Move, heist: Heist, context: Context): Settled {
  const { steps: won = 0, noise, watch, reports } = effectOf(move, attempt.degree);
  const { target, messages } = attempt;
  const obstacle = heist.obstacles.find(({ id }) => id === target);
  const steps = Math.min(won, obstacle ? obstacle.steps - obstacle.done : 0);
  const deeds = [
    obstacle && steps > 0 && ({ does: "tackle", obstacle: obstacle.id, steps } as const),
    watch && ({ does: "watch" } as const),
    messages?.length && ({ does: "headOff", messages, reports } as const),
    noise && ({ does: "noise", amount: noise } as const),
  ];
  return {
    state: deeds.reduce((result, deed) => (deed ? withDeed(result, deed, context) : result), state),
    attempt: {
      ...{ ...attempt, noise, watch },
      steps: steps || undefined,
      covered: (noise !== undefined && isCovered(state, heist, context)) || undefined,
      reports: messages?.length ? reports : undefined,
      nothingLeft: messages?.length === 0 || undefined,
    },
  };
}
