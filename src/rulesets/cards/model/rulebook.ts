import * as v from "valibot";
import { diff } from "../../../engine/patch.ts";
import { defineRulebook, type Context, type Outcome } from "../../../engine/rulebook.ts";
import type { World } from "../../../engine/world.ts";
import { refuse } from "../../../rules/refusal.ts";
import { tell } from "./announcements.ts";
import { CommandSchema, type CardsCommand, type Of } from "./commands.ts";
import { Dealer } from "./dealer.ts";
import { alarm, betray, meet, retest, reveal } from "./observers.ts";
import { open } from "./opening.ts";
import { outline } from "./outline.ts";
import { amend, deal, edit } from "./overrule.ts";
import { end, play } from "./playing.ts";
import { audiencesOf, project } from "./projection.ts";
import { EXTRA } from "./seating.ts";
import {
  StateSchema,
  TestSchema,
  testIn,
  type AudienceState,
  type CardsEvent,
  type State,
  type Test,
} from "./state.ts";

/** Finished tests that stay open to `amend`, `reveal` and `api.view`. Older ones live on in their steps. */
export const FINISHED_KEPT = 12;

const EMPTY: State = { characters: {}, tests: {} };

const EVENTS = {
  play: "played",
  meet: "met",
  enter: "met",
  retest: "retested",
  amend: "amended",
  reveal: "revealed",
  end: "ended",
  alarm: "alarmed",
} as const;

type TestCommand = Exclude<CardsCommand, Of<"start" | "deal" | "edit">>;

async function act(dealer: Dealer, test: Test, command: TestCommand): Promise<void> {
  if (command.type === "play") await play(dealer, test, command);
  else if (command.type === "meet" || command.type === "enter") await meet(dealer, test, command);
  else if (command.type === "retest") await retest(dealer, test, command);
  else if (command.type === "amend") await amend(dealer, test, command);
  else if (command.type === "betray") betray(dealer, test, command);
  else if (command.type === "alarm") alarm(dealer, test, command);
  else if (command.type === "reveal") reveal(dealer, test);
  else end(dealer, test);
}

/** An unlinked token's character is named after the token, and nobody can play it once that is deleted. */
function isGone(character: string, world: World): boolean {
  const token = /^Scene\.\w+\.Token\.\w+/.exec(character)?.[0];
  return character.startsWith(EXTRA) || (token !== undefined && !world.person(token));
}

/** Drops these tests, and the characters that are gone and sit in no other. */
function without({ characters, tests }: State, dropped: readonly string[], world: World): State {
  const kept = Object.entries(tests).filter(([id]) => !dropped.includes(id));
  const seated = new Set(kept.flatMap(([, { seats }]) => seats.map(({ character }) => character)));
  const living = Object.entries(characters).filter(([key]) => seated.has(key) || !isGone(key, world));
  return { characters: Object.fromEntries(living), tests: Object.fromEntries(kept) };
}

/** A test pushes out only those with the same audience, so that a secret one never moves a player's list. */
function withTest(state: State, test: Test, before: Test | undefined, { ruse: id, world }: Context): State {
  const next = { ...state, tests: { ...state.tests, [id]: test } };
  if (test.status === "running" || before?.status === "ended") return next;
  const audience = audiencesOf(test).join();
  const old = Object.entries(state.tests)
    .filter(([, other]) => other.status === "ended" && audiencesOf(other).join() === audience)
    .slice(0, 1 - FINISHED_KEPT)
    .map(([other]) => other);
  return without(next, old, world);
}

async function decide(
  { characters, tests }: State,
  command: CardsCommand,
  context: Context,
): Promise<Outcome<State, CardsEvent> | undefined> {
  const dealer = new Dealer(characters, context);
  const state = { characters: dealer.characters, tests };
  if (command.type === "deal" || command.type === "edit") {
    if (command.type === "deal") await deal(dealer, command);
    else edit(dealer, command);
    // Never loud, and so never a card in chat.
    const type = command.type === "deal" ? "dealt" : "edited";
    return diff(characters, dealer.characters).length > 0 ? { state, event: { type } } : undefined;
  }
  if (command.type === "start") {
    // After a snapshot, the id of an old test is no longer known as a request that was granted.
    if (testIn(tests, context.ruse)) refuse("stale");
    const test = await open(dealer, command);
    return { state: withTest(state, test, undefined, context), ...tell("opened", undefined, test) };
  }
  const before = testIn(tests, context.ruse) ?? refuse("unknownRuse");
  // Parsing makes a copy, which the command is free to change.
  const test = v.parse(TestSchema, before);
  await act(dealer, test, command);
  if (command.type !== "betray" && diff(before, test).length === 0) return undefined;
  const retracts = command.type === "alarm" && command.retracts === true;
  const type = command.type === "betray" ? command.deed : retracts ? "played" : EVENTS[command.type];
  return {
    state: withTest(state, test, before, context),
    ...tell(type, before, test),
    automatic: command.type === "alarm" || undefined,
  };
}

export const rulebook = defineRulebook<State, AudienceState, CardsEvent, CardsCommand>({
  state: StateSchema,
  command: CommandSchema,
  openers: ["start", "deal", "edit"],
  forPlayers: ["start", "deal", "play", "betray", "end"],
  // A play names its own seat's turn instead, which nobody else's card can move.
  neverStale: ["play", "alarm", "enter"],
  rollsDice: false,
  project,
  outline,
  decide: (state, command, context) => decide(state ?? EMPTY, command, context),
  snapshot: (state) => ({ state, ruses: Object.keys(state.tests) }),
});
