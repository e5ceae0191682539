import type { Deed } from "../../../engine/deeds.ts";
import type { Heist } from "../../../engine/heist.ts";
import type { Context } from "../../../engine/rulebook.ts";
import { STAY_LOSS } from "../../../rules/bluff/moves.ts";
import { refuse } from "../../../rules/refusal.ts";
import { lose } from "./depletion.ts";
import { isQuestionKnown, withoutAsker } from "./judging.ts";
import { membersOf } from "./members.ts";
import { hasRooms, type CommandResult, type Observer, type State } from "./state.ts";

/** The open site that the bluff is on, if any. */
export async function heistOf(state: State, { world, ruse }: Context): Promise<Heist | undefined> {
  return world.heist?.({ ruse, kind: "bluff", deceivers: membersOf(state), observers: state.observers });
}

/** What this step has done to the site so far. */
export const deedsOf = ({ did }: State, { step }: Context): Deed[] => (did?.step === step ? did.deeds : []);

export function withDeed(state: State, deed: Deed, context: Context): State {
  return { ...state, did: { step: context.step, deeds: [...deedsOf(state, context), deed] } };
}

export function checkRooms(state: State): void {
  if (!hasRooms(state)) refuse("noRooms");
}

/** Everyone has a move again. */
export const newRound = (state: State, { step }: Context): State => ({
  ...state,
  moved: undefined,
  round: step,
});

/** Uses up a member's one move. A style without rooms has no such limit. */
export function useMove(state: State, { id, name }: { id: string; name: string }): State {
  const { moved = [] } = state;
  if (!hasRooms(state)) return state;
  return moved.includes(id) ? refuse("alreadyMoved", { name }) : { ...state, moved: [...moved, id] };
}

/**
 * Only these are present from now on. Ruling: whoever waits for an answer follows the crew. If it does not know of
 * his question that would betray him, so he keeps the question for its return.
 */
export function withPresent(old: State, ids: ReadonlySet<string>): State {
  const askers = old.question?.askers ?? [];
  const unheard = isQuestionKnown(old) ? [] : askers.filter((id) => !ids.has(id));
  const state = unheard.reduce(withoutAsker, old);
  const observers = state.observers.map((each): Observer => {
    if (unheard.includes(each.id)) return { ...each, behind: true, asked: undefined };
    return { ...each, behind: ids.has(each.id) || askers.includes(each.id) ? undefined : true };
  });
  return { ...state, observers };
}

/** Ruling: the beats of getting out cost no die, since the crew is on its way. */
export async function stay(old: State, context: Context): Promise<CommandResult> {
  checkRooms(old);
  const state = withDeed(newRound(old, context), { does: "stay" }, context);
  const event = { type: "stayed" } as const;
  return state.escaping ? { state, event } : lose(state, event, STAY_LOSS, context);
}

/** The crew gets out. The site sends it again for each beat of its own that passes meanwhile. */
export async function escape(old: State, context: Context): Promise<CommandResult> {
  checkRooms(old);
  if (!(await heistOf(old, context))) refuse("needsSite");
  const away = withPresent({ ...newRound(old, context), escaping: true, room: undefined }, new Set());
  return {
    state: withDeed(away, { does: "escape" }, context),
    event: { type: old.escaping ? "stayed" : "escaping" },
  };
}
