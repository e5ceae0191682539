import type { Person } from "../../../engine/world.ts";
import { placedTokens } from "../../../foundry/documents.ts";
import { isCreature } from "../../../foundry/people.ts";
import { isPlayerCharacter } from "../../../foundry/users.ts";
import { personAt } from "../../../foundry/world.ts";
import { rehearsal, type Rehearsal, type RehearsalOptions } from "../../../rules/heist/rehearsal.ts";
import { LIMITS } from "../../../rules/limits.ts";
import { refuse } from "../../../rules/refusal.ts";
import { termsOf } from "../model/rehearsing.ts";
import type { BoundPlan } from "../model/schema.ts";

/** The page is given back after this long, so that typing and the map stay smooth. */
const SLICE_MS = 16;

/** The UUIDs of the selected player characters; else of the players' own characters; else of all that they own. */
export function party(): string[] {
  const choices = [
    placedTokens().flatMap(({ controlled, actor }) => (controlled ? actor : [])),
    game.users.map(({ character }) => character),
    game.actors.contents,
  ];
  for (const actors of choices) {
    const uuids = [...new Set(actors)].flatMap((actor) =>
      isCreature(actor) && isPlayerCharacter(actor) && personAt(actor.uuid)?.skills.length ? actor.uuid : [],
    );
    if (uuids.length > 0) return uuids.slice(0, LIMITS.companions + 1);
  }
  return [];
}

type Options = Pick<RehearsalOptions, "runs" | "assets" | "seed">;

/** Pauses after each sheet that it reads, and after each run. */
function* played(
  { plan, bindings }: BoundPlan,
  crew: readonly string[],
  options: Options,
): Generator<undefined, Rehearsal> {
  const characters = crew.map((uuid) => personAt(uuid) ?? refuse("unknownPerson"));
  const people = new Map<string, Person>();
  for (const [id, uuid] of Object.entries(bindings.people)) {
    const person = personAt(uuid);
    if (person) people.set(id, person);
    yield;
  }
  return yield* rehearsal({ ...termsOf(plan, characters, people, game.system.id), ...options });
}

/** A timer would idle for 4 ms each time, and far longer in a tab that is not in front. */
function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  });
}

/** From the sheets of this crew and of the plan's bound people. It rejects once the signal is aborted. */
export async function rehearsePlan(
  bound: BoundPlan,
  crew: readonly string[],
  options: Options,
  signal?: AbortSignal,
): Promise<Rehearsal> {
  const work = played(bound, crew, options);
  for (;;) {
    await nextTask();
    signal?.throwIfAborted();
    for (const until = performance.now() + SLICE_MS; performance.now() < until;) {
      const next = work.next();
      if (next.done) return next.value;
    }
  }
}
