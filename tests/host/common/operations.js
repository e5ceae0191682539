// Applies a write to a world's plain data. The server and every seat run this same code.
import { deepClone, mergeObject } from "./objects.js";
import { EMBEDDED } from "./schema.js";

const byId = (list, id) => list?.find((entry) => entry._id === id);

/** An unlinked token's actor: its base actor, with the token's delta merged over it. */
export function withDelta(base, { items = [], effects = [], ...delta }) {
  const actor = mergeObject(deepClone(base), delta);
  for (const [field, own] of Object.entries({ items, effects })) {
    const inherited = actor[field].filter((entry) => !byId(own, entry._id));
    actor[field] = [...inherited, ...deepClone(own).filter((entry) => !entry._tombstone)];
  }
  return actor;
}

/** Finds `{ type, source, parent }` by UUID, or nothing. */
export function locate(world, uuid) {
  const parts = uuid.split(".");
  let found;
  while (parts.length > 0) {
    const [type, id] = parts.splice(0, 2);
    const source = childOf(world, found, type, id);
    if (!source) return undefined;
    found = { type, source, parent: found };
  }
  return found;
}

export function childOf(world, parent, type, id) {
  if (parent?.type !== "Token")
    return byId(parent ? parent.source[EMBEDDED[parent.type]?.[type]] : world[type], id);
  const base = byId(world.Actor, parent.source.actorId);
  return base?._id === id ? withDelta(base, parent.source.delta) : undefined;
}

/** `data` holds whole documents for a create, differences for an update, and `{ _id }` for a delete. */
export function applyOperation(world, { action, type, parentUuid, data, options }) {
  const change = (source, changes) =>
    mergeObject(source, changes, { performDeletions: true, recursive: options?.recursive !== false });
  const parent = parentUuid ? locate(world, parentUuid) : undefined;
  if (parent?.type === "Token") {
    for (const changes of data) delete change(parent.source.delta, changes)._id;
    return;
  }
  const delta = parent?.parent?.type === "Token" ? parent.parent.source.delta : undefined;
  const list = parent ? ((delta ?? parent.source)[EMBEDDED[parent.type][type]] ??= []) : world[type];
  for (const entry of data) {
    const index = list.findIndex(({ _id }) => _id === entry._id);
    const put = (source) => (list[index < 0 ? list.length : index] = source);
    if (action === "create") put(deepClone(entry));
    else if (action === "update") put(change(list[index] ?? childOf(world, parent, type, entry._id), entry));
    else if (delta) put({ _id: entry._id, _tombstone: true });
    else list.splice(index, 1);
  }
}
