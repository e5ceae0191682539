import { rollD6 } from "../../../engine/dice.ts";
import { enrolled, identify, type Arrival } from "../../../engine/enrolling.ts";
import { hasSeenThrough } from "../../../engine/outline.ts";
import { mayActFor, nameFor, observerIn } from "../../../engine/participants.ts";
import type { StoredPerson } from "../../../engine/people.ts";
import type { Context } from "../../../engine/rulebook.ts";
import { modifierDice, rowOf } from "../../../rules/bluff/modifiers.ts";
import { refuse } from "../../../rules/refusal.ts";
import { briefedPicks, memoryOf } from "./briefings.ts";
import type { Newcomer } from "./commands.ts";
import { membersOf } from "./members.ts";
import { lacksWits, sensesOf, wariness } from "./senses.ts";
import { gameAt } from "./skill.ts";
import type { Observer, State } from "./state.ts";

export const UNEXPECTED = "unexpectedMeeting";

export function isTargetPick(id: string): boolean {
  return rowOf(id)?.target ?? false;
}

interface Enrolment {
  /** Their own dice are not rolled yet. Someone who was judged while hidden and is now in view is among them. */
  readonly fresh: Observer[];
  /** Those met before, who now stand on another token. */
  readonly moved: Observer[];
  /** All those named who were met before, and are not fresh. */
  readonly again: Observer[];
  /** A room begins, and a beat passes. */
  readonly begins: boolean;
}

interface Occasion {
  /** The picks of an opening that they attend. */
  readonly shared?: readonly string[];
  /** By default, whether the crew sees someone new, or comes back to someone. */
  readonly begins?: boolean | undefined;
}

/** Finds the newcomers, and briefs those who are new. */
export async function enrol(
  newcomers: readonly Newcomer[],
  state: State,
  context: Context,
  { shared = [], begins: given }: Occasion,
): Promise<Enrolment> {
  const named = newcomers.filter(({ id }) => id === undefined);
  const arrivals = identify(named, { deceivers: membersOf(state), observers: state.observers }, context);
  const isFresh = ({ known, appears }: Arrival<Newcomer, Observer>): boolean => !known || appears;
  const [arriving, familiar] = [arrivals.filter(isFresh), arrivals.filter((arrival) => !isFresh(arrival))];
  const again = new Set([
    ...familiar.flatMap(({ known }) => known ?? []),
    ...newcomers.flatMap(({ id }) => (id === undefined ? [] : observerIn(state, id))),
  ]);
  // Hidden people alone begin no room, since the crew would notice its new moves and the beat.
  const begins =
    given ??
    (arriving.some(({ stored }) => !stored.hidden) ||
      [...again].some(({ behind, hidden }) => behind && !hidden));
  const others = arriving.length > 0 ? await context.others() : [];
  const fresh: Observer[] = [];
  for (const arrival of arriving) {
    const { newcomer, stored, known } = arrival;
    if (known) again.delete(known);
    const exposed = newcomer.exposed ?? hasSeenThrough(stored, membersOf(state), others);
    const record = await recordOf(arrival, state, context, { shared, begins });
    fresh.push({ ...record, bracket: exposed ? "exposed" : known?.bracket });
  }
  // It refuses a list that has grown too long.
  enrolled(state.observers, fresh);
  return { fresh, moved: familiar.flatMap(onNewToken), again: [...again], begins };
}

async function recordOf(
  { newcomer, person, stored, known }: Arrival<Newcomer, Observer>,
  state: State,
  context: Context,
  { shared, begins }: Occasion,
): Promise<Observer> {
  const briefing = await context.world.briefing(stored);
  const looks = asShownTo(stored, context);
  const game = gameAt(state);
  const alarm = begins ? briefing.level : (briefing.levelNow ?? briefing.level);
  const level = alarm === "calm" ? undefined : alarm;
  const sharpness = newcomer.sharpness ?? briefing.sharpness;
  const typed = (newcomer.int ?? newcomer.perception ?? newcomer.score) !== undefined;
  const kept = known && { ...known, threshold: known.threshold - wariness(known.level) + wariness(level) };
  const senses =
    (known && !typed ? undefined : sensesOf({ ...newcomer, sharpness }, person, game, level)) ?? kept;
  const actors = membersOf(state).map(({ actor }) => actor);
  const memory = known ? known.memory : memoryOf(briefing, actors, state.identity)?.dice;
  return {
    ...(known ?? { count: newcomer.count ?? 1, own: [], shift: 0 }),
    ...(senses ?? refuse(lacksWits(game), { name: nameFor(looks, context) })),
    ...looks,
    level,
    note: briefing.note === "" ? undefined : briefing.note,
    question: briefing.question === "" ? undefined : briefing.question,
    picks:
      known && !newcomer.picks
        ? known.picks
        : briefedPicks(briefing, newcomer.picks ?? [], { shared, threat: state.threat }),
    memory: newcomer.memory === false ? undefined : memory,
  };
}

/** A player who names an actor that she cannot see learns neither its name nor its picture. */
function asShownTo(stored: StoredPerson, context: Context): StoredPerson {
  const unseen = stored.actor !== undefined && stored.token === undefined;
  return unseen && !stored.player && !mayActFor(stored, context)
    ? { ...stored, named: false, img: undefined }
    : stored;
}

/** A hidden token is not taken for someone whom players know, since they would get its address. */
function onNewToken({ stored, known }: Arrival<Newcomer, Observer>): Observer | [] {
  if (!known || stored.token === undefined || stored.token === known.token) return [];
  if (stored.hidden && !known.hidden) return [];
  return known.token === undefined ? { ...known, ...stored } : { ...known, token: stored.token };
}

/** The dice that an observer's own modifiers give or take, checked before any die is rolled. */
export function ownDice(picks: readonly string[], threat: boolean): number {
  const dice = modifierDice({ picks, threat });
  const misfit = picks.find((pick) => !isTargetPick(pick));
  return misfit === undefined ? dice : refuse("notTargetPick", { pick: misfit });
}

/**
 * Ruling: a target's modifier picked for one observer is rolled once, for that total only. So when their picks
 * change to `wanted`, the dice that are there stay, and only the difference is rolled or taken away.
 */
export async function rollOwn(
  observer: Observer,
  threat: boolean,
  context: Context,
  wanted: string[],
): Promise<Observer> {
  const surprised = wanted.includes(UNEXPECTED);
  const startled = surprised && !observer.picks.includes(UNEXPECTED);
  const count = ownDice(wanted, threat) - (surprised ? 1 : 0);
  const kept = observer.own.filter((face) => face * count > 0).slice(0, Math.abs(count));
  const faces = await rollD6(context.dice, Math.abs(count) - kept.length + (startled ? 1 : 0), "secret");
  const face = startled ? faces.at(-1) : undefined;
  const unexpected = face === undefined ? observer.unexpected : { face, turns: [] };
  return {
    ...(await rollMemory(observer, context)),
    picks: wanted,
    own: [...kept, ...faces.map((pips) => pips * Math.sign(count))].slice(0, Math.abs(count)),
    unexpected: surprised ? unexpected : undefined,
  };
}

/** Rolls the dice of a memory that counts and has none yet, and takes away those of one that no longer does. */
export async function rollMemory(observer: Observer, context: Context): Promise<Observer> {
  const others = observer.gained?.filter(({ id }) => id !== "memory");
  if (observer.memory === undefined) return { ...observer, gained: others?.length ? others : undefined };
  const isRolled = others?.length !== observer.gained?.length;
  return isRolled ? observer : gainOwn(observer, "memory", observer.memory, context);
}

/** `dice` is negative where they count against the bluff. */
export async function gainOwn(
  observer: Observer,
  id: NonNullable<Observer["gained"]>[number]["id"],
  dice: number,
  context: Context,
): Promise<Observer> {
  const faces = (await rollD6(context.dice, Math.abs(dice), "secret")).map((pips) => pips * Math.sign(dice));
  return { ...observer, gained: [...(observer.gained ?? []), { id, faces }] };
}
