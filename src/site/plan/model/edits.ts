import * as v from "valibot";
import { isRecord } from "../../../engine/patch.ts";
import { refuse } from "../../../rules/refusal.ts";
import { readPlan } from "./reading.ts";
import { ACTING_LEVELS, BindingsSchema, type Bindings, type BoundPlan, type PlanFile } from "./schema.ts";

const Part = v.picklist(["plan", "rooms", "obstacles", "people", "doors", "alarm"]);
export type Part = v.InferOutput<typeof Part>;

type Fields = Readonly<Record<string, unknown>>;

/** One change to a plan. It names only what changes, so two GMs' edits do not undo each other. */
export const EditSchema = v.variant("does", [
  /** Adds the part if its id is new. Null clears a field. An obstacle has a `room`; the plan's own id is "". */
  v.object({ does: v.literal("set"), part: Part, id: v.string(), fields: v.custom<Fields>(isRecord) }),
  v.object({ does: v.literal("remove"), part: Part, id: v.string() }),
  /** Puts a room at this index of the route. */
  v.object({ does: v.literal("move"), id: v.string(), to: v.number() }),
  v.object({
    does: v.literal("bind"),
    part: v.keyof(BindingsSchema),
    id: v.string(),
    to: v.nullable(v.union([v.string(), v.array(v.string())])),
  }),
]);
export type Edit = v.InferOutput<typeof EditSchema>;

export const set = (part: Part, id: string, fields: Fields): Edit => ({ does: "set", part, id, fields });

export const bind = (part: keyof Bindings, id: string, to: string | string[] | null): Edit => ({
  does: "bind",
  part,
  id,
  to,
});

/** A plan taken apart, so that every kind of part is changed in the same way. */
type Draft = Record<Part, Map<string, Fields>>;

function draftOf({ rooms = [], people = [], doors = [], alarm = {}, ...plan }: PlanFile): Draft {
  const byId = (parts: readonly (Fields & { id: string })[]): Map<string, Fields> =>
    new Map(parts.map((part) => [part.id, part]));
  return {
    plan: new Map([["", plan]]),
    rooms: byId(rooms),
    obstacles: byId(
      rooms.flatMap(({ id, obstacles = [] }) => obstacles.map((each) => ({ ...each, room: id }))),
    ),
    people: byId(people),
    doors: byId(doors),
    alarm: new Map(ACTING_LEVELS.map((level) => [level, alarm[level] ?? {}])),
  };
}

export const partsOf = (plan: PlanFile, part: Part): { id: string }[] =>
  Array.from(draftOf(plan)[part].keys(), (id) => ({ id }));

const isEmpty = (value: unknown): boolean =>
  !value || (typeof value === "object" && Object.keys(value).length === 0);

const filled = (fields: Fields): Fields =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value === 0 || !isEmpty(value)));

function planOf(draft: Draft): PlanFile {
  const all = (part: Part): Fields[] => Array.from(draft[part], ([id, fields]) => filled({ ...fields, id }));
  const obstacles = all("obstacles");
  if (obstacles.some(({ room }) => typeof room !== "string" || !draft.rooms.has(room)))
    refuse("obstacleNeedsRoom");
  const within = (room: unknown): Fields[] =>
    obstacles.flatMap((each) => (each.room === room ? { ...each, room: undefined } : []));
  return readPlan(
    filled({
      ...draft.plan.get(""),
      rooms: all("rooms").map((room) => filled({ ...room, obstacles: within(room.id) })),
      people: all("people"),
      doors: all("doors"),
      alarm: filled(Object.fromEntries(Array.from(draft.alarm, ([level, act]) => [level, filled(act)]))),
    }),
  );
}

/** The fields that hold the id of each kind of part. */
const REFERENCES: Partial<Record<Part, readonly (readonly [Part, string])[]>> = {
  rooms: [
    ["people", "room"],
    ["rooms", "instead"],
  ],
  people: [
    ["people", "superior"],
    ["alarm", "arrive"],
  ],
  doors: [["alarm", "lock"]],
};

/** A room's obstacles go with it, and its people stay. */
function remove(draft: Draft, part: Part, id: string): void {
  draft[part].delete(id);
  for (const [key, { room }] of draft.obstacles)
    if (part === "rooms" && room === id) draft.obstacles.delete(key);
  for (const [holders, field] of REFERENCES[part] ?? []) {
    for (const [key, holder] of draft[holders]) {
      const value = holder[field];
      const rest = Array.isArray(value) ? value.filter((each) => each !== id) : value !== id && value;
      draft[holders].set(key, { ...holder, [field]: rest });
    }
  }
}

/** The plan after these edits. It is refused as its file would be, and then none of them counts. */
export function edited({ plan, bindings }: BoundPlan, edits: readonly Edit[]): BoundPlan {
  const draft = draftOf(plan);
  const bound = new Map(
    Object.entries(bindings).map(([part, all]) => [part, new Map<string, unknown>(Object.entries(all))]),
  );
  for (const edit of edits) {
    const { id } = edit;
    if (edit.does === "set") {
      draft[edit.part].set(id, { ...draft[edit.part].get(id), ...edit.fields });
    } else if (edit.does === "remove") {
      remove(draft, edit.part, id);
    } else if (edit.does === "move") {
      const others = [...draft.rooms].filter(([key]) => key !== id);
      const room = draft.rooms.get(id);
      if (room) draft.rooms = new Map(others.toSpliced(edit.to, 0, [id, room]));
    } else {
      const all = bound.get(edit.part);
      // A token is one person, and a region one room.
      if (edit.part === "people" || edit.part === "rooms")
        for (const [key, uuid] of all ?? []) if (uuid === edit.to) all?.delete(key);
      if (isEmpty(edit.to)) all?.delete(id);
      else all?.set(id, edit.part === "doors" ? [edit.to].flat() : [edit.to].flat()[0]);
    }
  }
  const after = planOf(draft);
  const kept = Array.from(bound, ([part, all]) => [part, Object.fromEntries(all)]);
  return { plan: after, bindings: bindingsFor(after, v.parse(BindingsSchema, Object.fromEntries(kept))) };
}

/** Without the bindings of parts that this plan lacks. */
export function bindingsFor(plan: PlanFile, bindings: Bindings): Bindings {
  function of<T>(parts: readonly { id: string }[] = [], all: Readonly<Record<string, T>>): Record<string, T> {
    const ids = new Set(parts.map(({ id }) => id));
    return Object.fromEntries(Object.entries(all).filter(([id]) => ids.has(id)));
  }
  return {
    ...bindings,
    rooms: of(plan.rooms, bindings.rooms),
    people: of(plan.people, bindings.people),
    doors: of(plan.doors, bindings.doors),
  };
}

/** Returns a function that makes ids which a reader of the file can follow: "guard", then "guard-2". */
export function idMaker(taken: readonly { readonly id: string }[] = []): (name: string) => string {
  const ids = new Set(["constructor", ...taken.map(({ id }) => id)]);
  return (name) => {
    const words = name
      .toLowerCase()
      .normalize()
      .match(/[\p{L}\p{N}]+/gu) ?? ["part"];
    const stem = Array.from(words.join("-")).slice(0, 32).join("");
    let id = stem;
    for (let number = 2; ids.has(id); number++) id = `${stem}-${number}`;
    ids.add(id);
    return id;
  };
}
