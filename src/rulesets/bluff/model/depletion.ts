import { rollD6 } from "../../../engine/dice.ts";
import type { Context } from "../../../engine/rulebook.ts";
import * as pools from "../../../rules/bluff/pool.ts";
import { SECRET_METHOD } from "../../../rules/bluff/styles.ts";
import { checkDice } from "../../../rules/dice/faces.ts";
import type { Of } from "./commands.ts";
import { hasPool, type BluffEvent, type CommandResult, type PoolState, type State } from "./state.ts";

/** Older dice beside the pool are dropped, or a long bluff would fill the screen. */
const DICE_BESIDE = 48;

export const shownFor = ({ secrecy }: State): "open" | "secret" => (secrecy === "open" ? "open" : "secret");

function beside(old: readonly number[], more: readonly number[]): number[] {
  const crowded = more.length > 0 && old.length + more.length > DICE_BESIDE;
  return [...(crowded ? old.slice(-DICE_BESIDE / 4) : old), ...more];
}

/** The table once the faces at `gone` have left it. */
export function poolAfter(
  table: PoolState,
  pool: pools.Pool,
  gone: readonly number[],
  taken: number[] = [],
): PoolState {
  const { apart } = table;
  return {
    ...pool,
    faces: [...pool.faces],
    lost: beside(
      table.lost,
      table.faces.filter((_, index) => gone.includes(index)),
    ),
    taken: pool.held === 0 ? [] : beside(table.taken, taken),
    apart:
      apart === undefined || gone.includes(apart)
        ? undefined
        : apart - gone.filter((index) => index < apart).length,
  };
}

/** See docs/bluff.md#wearing-down. */
export async function lose(
  state: State,
  event: BluffEvent,
  loss: { dice: number; method?: pools.Method | undefined },
  context: Context,
): Promise<CommandResult> {
  const table = state.pool;
  const method = loss.method ?? state.method;
  const dice = Math.min(loss.dice, table.held);
  const needed = method === "rolled" && dice < table.held ? dice : 0;
  const rolled = await rollD6(context.dice, needed, shownFor(state));
  const gone = pools.leavingIndexes(table, { method, dice });
  const pool = poolAfter(table, pools.deplete(table, { method, dice, rolled }), gone, rolled);
  const faces = [...rolled, ...table.faces.filter((_, index) => gone.includes(index))];
  return { state: { ...state, pool }, event: { ...event, dice, method, faces } };
}

export function deplete(state: State, command: Of<"deplete">, context: Context): Promise<CommandResult> {
  if (!command.secret) return lose(state, { type: "depleted" }, command, context);
  const secrecy = state.secrecy === "open" ? "veiled" : state.secrecy;
  const method = command.method ?? SECRET_METHOD;
  return lose({ ...state, secrecy }, { type: "depletedInSecret" }, { dice: command.dice, method }, context);
}

/** A failed blind bluff that is being played out gains nothing. */
export async function gain(
  state: State,
  event: BluffEvent,
  dice: number,
  context: Context,
): Promise<CommandResult> {
  const gained = event.type === "reinforced" ? undefined : true;
  if (!hasPool(state)) return { state, event: { ...event, dice, gained } };
  checkDice(state.pool.faces.length + dice);
  const faces = await rollD6(context.dice, dice, shownFor(state));
  const pool = poolAfter(state.pool, pools.reinforce(state.pool, faces), []);
  return { state: { ...state, pool }, event: { ...event, dice, gained, faces } };
}

/** Gains `dice`, or loses them if they are negative. */
export async function changeDice(
  state: State,
  event: BluffEvent,
  { dice, method }: { dice: number; method?: pools.Method | undefined },
  context: Context,
): Promise<CommandResult> {
  if (dice === 0) return { state, event };
  return dice > 0 ? gain(state, event, dice, context) : lose(state, event, { dice: -dice, method }, context);
}
