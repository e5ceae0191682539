import { enrolled } from "../../../engine/enrolling.ts";
import type { Context } from "../../../engine/rulebook.ts";
import { UNAIDED_HEADCOUNT } from "../../../rules/bluff/audience.ts";
import { meetingCost } from "../../../rules/bluff/pace.ts";
import { refuse } from "../../../rules/refusal.ts";
import type { Newcomer, Of } from "./commands.ts";
import { lose } from "./depletion.ts";
import { enrol, ownDice, rollOwn } from "./observers.ts";
import { deedsOf, heistOf, newRound, withDeed, withPresent } from "./rooms.ts";
import { hasRooms, headcountOf, type CommandResult, type Observer, type State } from "./state.ts";

type Room = State["room"];
type Meeting = Omit<Of<"meet">, "type">;

/** A room of the site's plan, and those who are given together with the people who are in it. */
export async function inRoom(
  state: State,
  { room: name, observers }: Pick<Meeting, "room" | "observers">,
  context: Context,
): Promise<{ room: Room; newcomers: Newcomer[] }> {
  if (name === undefined) return { room: undefined, newcomers: observers };
  const room = ((await heistOf(state, context)) ?? refuse("needsSite")).roomOf(name);
  return { room: { id: room.id, name: room.name }, newcomers: [...observers, ...room.observers] };
}

export function checkHeadcount(headcount: number, massCommunication: boolean | undefined): void {
  if (headcount > UNAIDED_HEADCOUNT && !massCommunication) {
    refuse("needsMassCommunication", { headcount, limit: UNAIDED_HEADCOUNT });
  }
}

export async function meet(
  state: State,
  command: Meeting,
  context: Context,
): Promise<CommandResult | undefined> {
  const { room, newcomers } = await inRoom(state, command, context);
  if (!room && newcomers.length === 0) refuse("noAudience");
  return meetAll(state, room, { ...command, observers: newcomers }, context);
}

/** The site has already said who is there, and looks for the deed even where nobody is new. */
export async function enter(
  state: State,
  command: Of<"enter">,
  context: Context,
): Promise<CommandResult | undefined> {
  const { room } = await inRoom(state, command, context);
  const met = await meetAll(state, room, { observers: command.observers, join: !room }, context);
  if (met && deedsOf(met.state, context).length > 0) return met;
  return {
    state: withDeed(met?.state ?? state, { does: "join" }, context),
    event: { type: "looked" },
    automatic: true,
  };
}

/** See docs/bluff.md#wearing-down. Undefined when everyone was met before, and stands where he stood. */
async function meetAll(
  old: State,
  room: Room,
  { observers: newcomers, join, method, massCommunication }: Meeting,
  context: Context,
): Promise<CommandResult | undefined> {
  const { fresh, moved, again, begins } = await enrol(newcomers, old, context, {
    begins: room ? true : join ? false : undefined,
  });
  const headcount = headcountOf(fresh);
  checkHeadcount(headcount, massCommunication);
  for (const { picks } of fresh) ownDice(picks, old.threat);
  const known = { ...old, observers: enrolled(old.observers, moved) };
  const company = old.lingering === "off" ? undefined : { since: context.world.time(), charged: 0 };
  const arriving = [...fresh, ...again.filter(({ behind }) => begins || behind)];
  if (!begins && arriving.length === 0) {
    if (company && !old.company) return { state: { ...known, company }, event: { type: "configured" } };
    return moved.length > 0 ? { state: known, event: { type: "looked" }, automatic: true } : undefined;
  }

  const before = headcountOf(old.observers) + (old.earlier?.headcount ?? 0);
  const dice = meetingCost({ pace: old.pace, before, thresholds: fresh.filter(({ hidden }) => !hidden) });
  const isRoom = begins && (hasRooms(old) || room !== undefined);
  const who = (isRoom || hasRooms(old) ? arriving : fresh).map(({ id }) => id);
  const told = { who, room: room?.name, headcount: headcountOf(old.observers) + headcount };
  const paid = await lose(known, { type: isRoom ? "entered" : "met", ...told }, { dice, method }, context);
  const records: Observer[] = [];
  for (const observer of fresh) {
    const picks = old.observers.find(({ id }) => id === observer.id)?.picks ?? [];
    records.push(await rollOwn({ ...observer, picks }, old.threat, context, observer.picks));
  }
  const observers = enrolled(known.observers, records);
  const alone = begins ? undefined : old.company;
  const met = { ...paid.state, observers, company: headcountOf(arriving) > 0 ? company : alone };
  return { ...paid, state: begins ? begin(met, room, who, context) : joinRoom(met, who, context) };
}

function begin(old: State, room: Room, who: readonly string[], context: Context): State {
  const state = withDeed({ ...old, room }, { does: "enter", room: room?.id }, context);
  if (!hasRooms(state)) return state;
  return withPresent(
    { ...newRound(state, context), escaping: room ? undefined : state.escaping },
    new Set(who),
  );
}

function joinRoom(state: State, who: readonly string[], context: Context): State {
  const present = state.observers.flatMap(({ id, behind }) => (behind ? [] : id));
  return withDeed(withPresent(state, new Set([...present, ...who])), { does: "join" }, context);
}
