import { actorAt, actorUuidOf, tokenAt } from "../../../foundry/documents.ts";
import { isCreature } from "../../../foundry/people.ts";
import { isPlayerCharacter } from "../../../foundry/users.ts";
import { bind, type Edit } from "../model/edits.ts";
import { listsBy, nameKey } from "../model/names.ts";
import type { Bindings, BoundPlan } from "../model/schema.ts";
import { planAt } from "./plans.ts";
import { editPlan } from "./store.ts";

const WORLD_UUID = /^(Scene\.\w+\.(Region|Wall)|Macro|Playlist)\.\w+$/;

/** A document of this world that a part can be bound to. Undefined once it is deleted. */
export function documentAt(uuid: string | undefined): { readonly name?: string | null } | undefined {
  if (uuid === undefined || !WORLD_UUID.test(uuid)) return tokenAt(uuid) ?? actorAt(uuid);
  const found: unknown = fromUuidSync(uuid, { strict: false });
  return typeof found === "object" && found !== null ? found : undefined;
}

/** Without those whose documents are deleted. They stay stored, and hold again if the deletion is undone. */
export function standing({ rooms, people, doors, macros, playlists }: Bindings): Bindings {
  const left = (all: Bindings["rooms"]): Bindings["rooms"] =>
    Object.fromEntries(Object.entries(all).filter(([, uuid]) => documentAt(uuid)));
  const walls = Object.entries(doors).map(
    ([id, all]) => [id, all.filter((uuid) => documentAt(uuid))] as const,
  );
  return {
    rooms: left(rooms),
    people: left(people),
    doors: Object.fromEntries(walls.filter(([, all]) => all.length > 0)),
    macros: left(macros),
    playlists: left(playlists),
  };
}

/** The ids of the scenes that a plan's documents lie on. */
export function scenesOf({ rooms, people, doors }: Bindings): string[] {
  const uuids = [rooms, people, doors].flatMap((all) => Object.values<string | string[]>(all).flat());
  return [...new Set(uuids.flatMap((uuid) => /^Scene\.(\w+)/.exec(tokenAt(uuid)?.uuid ?? uuid)?.[1] ?? []))];
}

/** What a site is opened from. */
export function planToRun(id: string): BoundPlan & { readonly id: string; readonly scenes: string[] } {
  const { plan, bindings: stored } = planAt(id);
  const bindings = standing(stored);
  return { id, plan, bindings, scenes: scenesOf(bindings) };
}

/** The same for an actor and each of his linked tokens. */
export function personKey(uuid: string): string {
  const actor = actorAt(uuid);
  return actor ? actorUuidOf(actor) : (tokenAt(uuid)?.uuid ?? uuid);
}

/** The ids of a plan's bound people, by `personKey`. */
export const castOf = ({ people }: Bindings): Map<string, string> =>
  new Map(Object.entries(people).map(([id, uuid]) => [personKey(uuid), id]));

/** A token with no actor can stand for someone who has only a sharpness. */
export const isNpc = (actor: Actor | null | undefined): boolean =>
  !actor || (isCreature(actor) && !isPlayerCharacter(actor));

export const standsIn = (token: TokenDocument, region: string | undefined): boolean =>
  [...(token.regions ?? [])].some(({ uuid }) => uuid === region);

/** Binds what is unbound to the scene's regions and tokens of the same name, or else to an actor of that name. */
export function namesakesOf(bound: BoundPlan, scene: Scene | undefined): Edit[] {
  const { rooms = [], people = [] } = bound.plan;
  const bindings = standing(bound.bindings);
  const taken = new Set([...Object.values(bindings.rooms), ...castOf(bindings).keys()]);
  const found = {
    rooms: new Map(Object.entries(bindings.rooms)),
    people: new Map(Object.entries(bindings.people)),
  };
  const edits: Edit[] = [];

  function pair<Part extends { id: string; name: string }, Candidate extends { name: string; uuid: string }>(
    kind: keyof typeof found,
    parts: readonly Part[],
    candidates: readonly Candidate[],
    suits: (candidate: Candidate, part: Part) => boolean = () => true,
  ): void {
    const loose = parts.filter(({ id }) => !found[kind].has(id));
    const byName = listsBy(loose.length > 0 ? candidates : [], ({ name }) => nameKey(name));
    for (const part of loose) {
      const match = byName
        .get(nameKey(part.name))
        ?.find((each) => !taken.has(personKey(each.uuid)) && suits(each, part));
      if (!match) continue;
      taken.add(personKey(match.uuid));
      found[kind].set(part.id, match.uuid);
      edits.push(bind(kind, part.id, match.uuid));
    }
  }

  const tokens = scene?.tokens.filter(({ actor }) => isNpc(actor)) ?? [];
  pair("rooms", rooms, scene?.regions.contents ?? []);
  // Of several guards, each takes one who stands in his own room.
  pair("people", people, tokens, (token, { room = "" }) => standsIn(token, found.rooms.get(room)));
  pair("people", people, tokens);
  pair("people", people, game.actors.filter(isNpc));
  return edits;
}

export const bindByName = (id: string, scene: Scene | undefined): Promise<void> =>
  editPlan(id, ...namesakesOf(planAt(id), scene));
