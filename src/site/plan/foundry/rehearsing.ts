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
const SLICE_MS = 12;

/** The UUIDs of the selected player characters; else of the players' own characters; else of all that they own. */
export function party(): string[] {
  const choices = [
    placedTokens().flatMap(({ controlled, actor }) => (controlled ? actor : [])),
    game.users.map(({ character }) => character),
    game.actors.contents,
  ].map((actors) =>
    actors.flatMap((actor) =>
      isCreature(actor) && isPlayerCharacter(actor) && personAt(actor.uuid)?.skills.length ? actor.uuid : [],
    ),
  );
  return [...new Set(choices.find((uuids) => uuids.length > 0))].slice(0, LIMITS.companions + 1);
}

/** From the sheets of this crew and of the plan's bound people, as they are now. */
export function termsFor({ plan, bindings }: BoundPlan, crew: readonly string[]): RehearsalOptions {
  const people = Object.entries(bindings.people).flatMap(([id, uuid]) => {
    const person = personAt(uuid);
    return person ? [[id, person] as const] : [];
  });
  const characters = crew.map((uuid) => personAt(uuid) ?? refuse("unknownPerson"));
  return termsOf(plan, characters, new Map(people), game.system.id);
}

/** Rejects with the signal's reason once that is aborted. */
export async function rehearseInSlices(options: RehearsalOptions, signal?: AbortSignal): Promise<Rehearsal> {
  const runs = rehearsal(options);
  for (;;) {
    await new Promise((resolve) => window.setTimeout(resolve));
    signal?.throwIfAborted();
    for (const until = performance.now() + SLICE_MS; performance.now() < until;) {
      const next = runs.next();
      if (next.done) return next.value;
    }
  }
}
