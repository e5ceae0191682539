import { actorAt, tokenAt } from "../../../foundry/documents.ts";
import { DEFAULT_CONTACT } from "../../../rules/alarm/chain.ts";
import { refuse } from "../../../rules/refusal.ts";
import { dossierOf, storedDossier } from "../../foundry/dossiers.ts";
import { superiorOn } from "../../foundry/people.ts";
import { bind, idMaker, set, type Edit } from "../model/edits.ts";
import { nameKey } from "../model/names.ts";
import type { BoundPlan } from "../model/schema.ts";
import { castOf, isNpc, personKey, scenesOf, standsIn } from "./binding.ts";

/** Adds these tokens or actors to the plan, each with a copy of his dossier. `ids` has those who were in it, too. */
export function enlisted(
  { plan, bindings }: BoundPlan,
  uuids: readonly string[],
): { ids: string[]; edits: Edit[] } {
  const cast = castOf(bindings);
  const newId = idMaker(plan.people);
  const added = new Map<string, string>();
  const edits: Edit[] = [];
  const ids = uuids.map((uuid) => {
    const known = cast.get(personKey(uuid));
    if (known !== undefined) return known;
    const { name } = tokenAt(uuid) ?? actorAt(uuid) ?? refuse("unknownPerson");
    const actor = actorAt(uuid);
    if (!isNpc(actor)) refuse("notAnNpc", { name });
    const { picks, group, contact, note } = (actor && storedDossier(actor).readOrRefuse()) ?? {};
    const id = newId(name);
    cast.set(personKey(uuid), id);
    added.set(id, uuid);
    edits.push(
      set("people", id, {
        name: name.trim() || id,
        picks,
        group,
        note,
        contact: contact !== DEFAULT_CONTACT && contact,
      }),
      bind("people", id, uuid),
    );
    return id;
  });

  // A dossier's superior can be copied once both of them are in the plan.
  const scenes = scenesOf({ ...bindings, people: { ...bindings.people, ...Object.fromEntries(added) } });
  const placed = new Set(plan.people?.flatMap(({ id, superior }) => (superior === undefined ? [] : id)));
  for (const [key, id] of added.size > 0 ? cast : []) {
    const actor = placed.has(id) ? undefined : actorAt(key);
    const superior = cast.get(superiorOn(scenes, actor && dossierOf(actor)?.superior) ?? "");
    if (superior !== undefined && superior !== id && (added.has(id) || added.has(superior)))
      edits.push(set("people", id, { superior }));
  }
  return { ids, edits };
}

export interface NewRoom {
  readonly name: string;
  readonly region?: string;
  /** The UUIDs of those who stand in it. They become a group of the room's name. */
  readonly tokens: readonly string[];
}

/** `ids` are those of the new rooms. */
export function withRooms(bound: BoundPlan, rooms: readonly NewRoom[]): { ids: string[]; edits: Edit[] } {
  const newId = idMaker(bound.plan.rooms);
  const { ids: people, edits } = enlisted(
    bound,
    rooms.flatMap(({ tokens }) => tokens),
  );
  const ids = rooms.map(({ name, region, tokens }) => {
    const id = newId(name);
    edits.push(
      set("rooms", id, { name }),
      bind("rooms", id, region ?? null),
      ...people.splice(0, tokens.length).map((person) => set("people", person, { room: id, group: name })),
    );
    return id;
  });
  return { ids, edits };
}

/** Foundry calls a new one "Region" or "Region (2)", in the user's language. */
const isNamed = ({ name }: RegionDocument): boolean =>
  !["", "region", nameKey(game.i18n.localize("DOCUMENT.Region"))].includes(
    nameKey(name.replace(/\(\d+\)$/, "")),
  );

/** The scene's named regions that are no room yet, each with those who stand in it and have no room. */
export function regionsLeft({ plan, bindings }: BoundPlan, scene: Scene | undefined): NewRoom[] {
  const used = new Set(Object.values(bindings.rooms));
  const names = new Set(plan.rooms?.map(({ name }) => nameKey(name)));
  const cast = castOf(bindings);
  const housed = new Set(plan.people?.flatMap(({ id, room }) => (room === undefined ? [] : id)));
  const free = scene?.tokens.filter(
    (token) => isNpc(token.actor) && !housed.has(cast.get(personKey(token.uuid)) ?? ""),
  );
  return (scene?.regions.contents ?? [])
    .filter((region) => isNamed(region) && !used.has(region.uuid) && !names.has(nameKey(region.name)))
    .map(({ name, uuid }) => ({
      name,
      region: uuid,
      tokens: (free ?? []).flatMap((token) => (standsIn(token, uuid) ? token.uuid : [])),
    }));
}
