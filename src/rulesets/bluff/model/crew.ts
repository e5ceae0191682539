import { findPerson, mayActFor, storedPersonOf } from "../../../engine/participants.ts";
import { samePerson, type Identity } from "../../../engine/people.ts";
import type { Context } from "../../../engine/rulebook.ts";
import { crewDice, type CrewDice } from "../../../rules/bluff/crew.ts";
import { LIMITS } from "../../../rules/limits.ts";
import { refuse } from "../../../rules/refusal.ts";
import { withSiteAssets } from "./assets.ts";
import type { Of, Recruit } from "./commands.ts";
import { changeDice, shownFor } from "./depletion.ts";
import { companionsOf, memberIn, membersOf } from "./members.ts";
import { heistOf } from "./rooms.ts";
import { gameAt, isPosing, rollCheck, skillOf, type Game } from "./skill.ts";
import { hasRooms, type CommandResult, type Companion, type State } from "./state.ts";

/** Those of `recruits` who are not among `members` yet, their rolls still to come. */
export function enlist(
  recruits: readonly Recruit[],
  members: readonly Identity[],
  { game, posing }: { game: Game; posing: boolean },
  context: Context,
): Companion[] {
  const crew: Companion[] = [];
  for (const { uuid, quiet = false, roll } of recruits) {
    const person = findPerson(uuid, context);
    // Her roll would show a player the numbers of an NPC.
    if (!person.player && !mayActFor(person, context)) refuse("crewNeedsGM");
    if (person.actor === undefined) refuse("noActor", { name: person.name });
    if ([...members, ...crew].some((member) => samePerson(member, person))) continue;
    const skill = skillOf(person, game, roll, posing);
    crew.push({ ...storedPersonOf(person, context.world.newId()), ...skill, quiet });
  }
  const count = members.length - 1 + crew.length;
  return count > LIMITS.companions ? refuse("crewTooLarge", { count, limit: LIMITS.companions }) : crew;
}

/** A companion who plays along rolls once for the whole bluff. */
export async function playAlong(companion: Companion, state: State, context: Context): Promise<Companion> {
  if (companion.quiet || companion.check) return companion;
  const shown = companion.hidden ? "secret" : shownFor(state);
  return { ...companion, check: await rollCheck(companion, state, { shown }, context) };
}

/** Nobody else rolls once the speaker has failed, so in a bluff that limps on some count for nothing. */
export function diceOfCrew(companions: readonly Pick<Companion, "quiet" | "check">[]): CrewDice {
  return crewDice(
    companions.flatMap(({ quiet, check }) => (quiet ? { quiet } : check ? { success: check.success } : [])),
  );
}

/** A hidden companion is in view now. He has counted all along, so the pool stays as it is. */
function stepIntoView(state: State, uuid: string, context: Context): CommandResult | undefined {
  const person = findPerson(uuid, context);
  const known = companionsOf(state).find((companion) => samePerson(companion, person));
  if (!known?.hidden || person.hidden) return undefined;
  const crew = [
    ...(state.crew ?? []).filter((each) => each !== known),
    { ...known, ...storedPersonOf(person, known.id) },
  ];
  return { state: { ...state, crew }, event: { type: "joined", by: known.id } };
}

/** Undefined for someone who is in the crew already. */
export async function join(
  state: State,
  command: Of<"join">,
  context: Context,
): Promise<CommandResult | undefined> {
  const [recruit] = enlist(
    [command],
    membersOf(state),
    { game: gameAt(state), posing: isPosing(state) },
    context,
  );
  if (!recruit) return stepIntoView(state, command.uuid, context);
  if (state.observers.some((observer) => samePerson(observer, recruit))) {
    refuse("observerInCrew", { name: recruit.name });
  }
  const crew = state.crew ?? [];
  const former = crew.find((companion) => companion.left && samePerson(companion, recruit));
  const returned = former && { ...recruit, id: former.id, check: former.check };
  const joiner = await playAlong(returned ?? recruit, state, context);
  const check = joiner.quiet ? undefined : joiner.check;
  const joined = former ? crew.map((each) => (each === former ? joiner : each)) : [...crew, joiner];
  // In rooms he took nothing back when he left, so he still counts.
  const counted = [...companionsOf(state), ...(former && hasRooms(state) ? [former] : [])];
  const dice = diceOfCrew(companionsOf({ crew: joined })).dice - diceOfCrew(counted).dice;
  const next = { ...state, crew: joined };
  const equipped = joiner.hidden ? next : withSiteAssets(next, await heistOf(next, context), context);
  return changeDice(equipped, { type: "joined", by: joiner.id, check }, { dice }, context);
}

export function leave(state: State, { by }: Of<"leave">, context: Context): Promise<CommandResult> {
  if (memberIn(state, by).id === state.bluffer.id) refuse("speakerStays");
  const crew = (state.crew ?? []).map((each): Companion => (each.id === by ? { ...each, left: true } : each));
  const question = state.question?.by === by ? { ...state.question, by: state.bluffer.id } : state.question;
  const dice = hasRooms(state)
    ? 0
    : diceOfCrew(companionsOf({ crew })).dice - diceOfCrew(companionsOf(state)).dice;
  return changeDice({ ...state, crew, question }, { type: "left", by }, { dice }, context);
}
