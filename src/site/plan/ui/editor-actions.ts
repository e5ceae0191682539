import { actorAt, tokenAt } from "../../../foundry/documents.ts";
import { t } from "../../../foundry/i18n.ts";
import { sceneOnScreen } from "../../foundry/sites.ts";
import { whoOf } from "../../model/cast.ts";
import { selectedTokens } from "../../ui/dragging.ts";
import { castOf, documentAt, isNpc, namesakesOf, personKey, standing } from "../foundry/binding.ts";
import type { Editable } from "../foundry/editable.ts";
import { enlisted, regionsLeft, withRooms } from "../foundry/from-map.ts";
import { bind, set, type Edit } from "../model/edits.ts";
import { nameKey } from "../model/names.ts";
import { ACTING_LEVELS, type BoundPlan } from "../model/schema.ts";
import { openBrief, openDoor, openLevel, openObstacle, openPerson, openRoom } from "./part-forms.ts";

export const selectedNpcs = (): string[] =>
  selectedTokens().flatMap(({ actor, uuid }) => (isNpc(actor) ? uuid : []));

/** The key of a room while it is dragged. */
export const roomKey = (id: string): string => `room.${id}`;

/** The plan's ids of its people, by the keys that the chart has for them. */
export const partsByKey = ({ plan }: BoundPlan): Map<string, string> =>
  new Map(plan.people?.map(({ id }) => [whoOf(id), id]));

/** The selected tokens become its people and its group. Resolves to its id. */
export async function addRoom(editable: Editable): Promise<string | undefined> {
  const bound = editable.read();
  const { rooms = [], people = [] } = bound.plan;
  const names = new Set([...rooms.map(({ name }) => name), ...people.map(({ group }) => group)]);
  let number = rooms.length + 1;
  while (names.has(t("Plan.newRoom", { number }))) number++;
  const { ids, edits } = withRooms(bound, [{ name: t("Plan.newRoom", { number }), tokens: selectedNpcs() }]);
  await editable.edit(...edits);
  // Or the next room would take them over.
  if (canvas.ready) canvas.tokens?.releaseAll();
  return ids[0];
}

/** Renames the plan, or with an id one of its rooms and the group that is called after it. */
export function rename(editable: Editable, room: string | undefined, name: string): Promise<unknown> {
  if (room === undefined) return editable.edit(set("plan", "", { name }));
  const { rooms = [], people = [] } = editable.read().plan;
  const old = nameKey(rooms.find(({ id }) => id === room)?.name ?? "");
  const members = people.filter(({ group }) => group !== undefined && nameKey(group) === old);
  return editable.edit(
    set("rooms", room, { name }),
    ...members.map(({ id }) => set("people", id, { group: name })),
  );
}

/** The edits for people who were dropped on this target. `ids` are theirs in the plan. */
function placed(bound: BoundPlan, ids: readonly string[], drop: string | undefined, key: string): Edit[] {
  const level = ACTING_LEVELS.find((each) => each === key);
  if (drop === "level" && level) {
    return [
      set("alarm", level, { arrive: [...new Set([...(bound.plan.alarm?.[level]?.arrive ?? []), ...ids])] }),
    ];
  }
  const field = drop === "person" ? "superior" : drop === "room" ? "room" : "group";
  return ids.flatMap((id) => (field === "superior" && id === key ? [] : set("people", id, { [field]: key })));
}

/** `keys` are the chart's, a room's, or the UUIDs of documents. */
export async function dropOnPlan(
  editable: Editable,
  keys: readonly string[],
  drop: string | undefined,
  key: string,
): Promise<void> {
  const bound = editable.read();
  const { rooms = [] } = bound.plan;
  const parts = partsByKey(bound);
  const [first = ""] = keys;
  const [target, moved] = [parts.get(key), rooms.find(({ id }) => roomKey(id) === first)];
  const uuids = keys.filter((uuid) => tokenAt(uuid) ?? actorAt(uuid));
  const kind = documentAt(first) && /(Region|Macro|Playlist)\.\w+$/.exec(first)?.[1];

  function edits(): Edit[] {
    if (drop === "room" && moved && key !== "")
      return [{ does: "move", id: moved.id, to: rooms.findIndex(({ id }) => id === key) }];
    if (drop === "room" && kind === "Region") return [bind("rooms", key, first)];
    if (drop === "level" && kind && kind !== "Region")
      return [bind(kind === "Macro" ? "macros" : "playlists", key, first)];

    // A stranger's token on someone who has none is that someone.
    const unbound = drop === "person" && target !== undefined && !standing(bound.bindings).people[target];
    const stranger =
      uuids.length === 1 && isNpc(actorAt(first)) && !castOf(bound.bindings).has(personKey(first));
    if (unbound && stranger) return [bind("people", target, first)];

    // A running site's chart also has people who are not in its plan. Such a superior joins it.
    const outsider = drop === "person" && target === undefined;
    const { ids, edits: added } = enlisted(bound, [...uuids, ...(outsider ? [key] : [])]);
    const onto = drop === "person" ? (target ?? ids.pop() ?? "") : key;
    const people = [...keys.flatMap((each) => parts.get(each) ?? []), ...ids];
    return people.length > 0 ? [...added, ...placed(bound, people, drop, onto)] : [];
  }
  await editable.edit(...edits());
}

const levelOf = (id: string): (typeof ACTING_LEVELS)[number] =>
  ACTING_LEVELS.find((level) => level === id) ?? "alert";

/** By `data-action`. Each gets the button's `data-id`. */
export const editorActions: Readonly<Record<string, (editable: Editable, id: string) => Promise<unknown>>> = {
  editBrief: openBrief,
  editRoom: openRoom,
  editObstacle: openObstacle,
  editDoor: openDoor,
  editLevel: (editable, id) => openLevel(editable, levelOf(id)),
  newObstacle: (editable, room) => openObstacle(editable, undefined, room),
  newDoor: (editable, id) => openDoor(editable, undefined, levelOf(id)),
  newPerson(editable, room) {
    const cast = castOf(editable.read().bindings);
    const strangers = selectedNpcs().filter((uuid) => !cast.has(personKey(uuid)));
    return strangers.length > 0
      ? dropOnPlan(editable, strangers, "room", room)
      : openPerson(editable, undefined, room);
  },
  bindByName: (editable) => editable.edit(...namesakesOf(editable.read(), sceneOnScreen())),
  useRegions(editable) {
    const bound = editable.read();
    return editable.edit(...withRooms(bound, regionsLeft(bound, sceneOnScreen())).edits);
  },
};
