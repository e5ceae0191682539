import * as v from "valibot";
import { isRecord } from "../../../engine/patch.ts";
import { typed } from "../../../engine/schemas.ts";
import { checkChain } from "../../../rules/alarm/chain.ts";
import { rowOf } from "../../../rules/bluff/modifiers.ts";
import { quote } from "../../../rules/guards.ts";
import { SKILL_USES } from "../../../rules/heist/moves.ts";
import { Refusal, refuse, type Details } from "../../../rules/refusal.ts";
import { parseWhole, parseYesNo } from "../../../rules/typed/numbers.ts";
import { firstSpelling } from "./names.ts";
import {
  ACTING_LEVELS,
  BindingsSchema,
  PLAN_FORMAT,
  PLAN_LIMITS,
  PlanSchema,
  STANDING_PICKS,
  type PlanFile,
} from "./schema.ts";

type Path = readonly unknown[];

const folded = (text: string): string => text.toLowerCase().normalize();
const spelledAs = (words: readonly string[]) => (text: string) =>
  words.find((word) => folded(word) === folded(text)) ?? text;

/** How the text in each of these fields is read. Any other is kept as it was written. */
const READERS = new Map<string, (text: string) => unknown>([
  ...[
    "brazen",
    "id",
    "room",
    "instead",
    "superior",
    "lock",
    "arrive",
    "sharpness",
    "difficulty",
    "contact",
  ].map((field) => [field, folded] as const),
  ...["steps", "escape"].map((field) => [field, parseWhole] as const),
  ...["prize", "secret", "hidden"].map((field) => [field, parseYesNo] as const),
  ["picks", spelledAs(STANDING_PICKS.map(({ id }) => id))],
  ["skills", spelledAs(SKILL_USES)],
]);

/** An obstacle's skill lies this deep. The schema refuses whatever lies deeper. */
const DEEPEST = 6;

/** The data as a careful hand would have written it. A null or a blank text is a field left out. */
function tidy(value: unknown, field = "", depth = 0): unknown {
  if (depth > DEEPEST) return value;
  if (Array.isArray(value)) return value.map((item) => tidy(item, field, depth + 1));
  if (isRecord(value)) {
    const names = new Set(Object.keys(value));
    const entries = Object.entries(value).flatMap(([key, given]) => {
      // A second spelling of a field is left as it is, so that it is refused and not lost.
      const name = names.has(folded(key.trim())) ? key : folded(key.trim());
      names.add(name);
      const read = tidy(given, name, depth + 1);
      return read === undefined || read === null || read === "" ? [] : [[name, read] as const];
    });
    return Object.fromEntries(entries);
  }
  if (typeof value !== "string" && typeof value !== "number") return value;
  const text = String(value).replace(/\r\n?/g, "\n").trim();
  try {
    return text && (READERS.get(field)?.(text) ?? text);
  } catch (error) {
    // The schema refuses it, and names its place.
    if (error instanceof Refusal) return value;
    throw error;
  }
}

/** Refuses the field at the end of the path, after its place in the file's own words: "rooms 3, obstacle 1". */
function refuseAt(path: Path, reason: string, details: Details = {}): never {
  const parts: string[] = [];
  for (const key of path) {
    if (typeof key !== "number") parts.push(quote(key));
    else parts.push(`${parts.pop()?.replace("obstacles", "obstacle") ?? ""} ${key + 1}`);
  }
  const field = parts.pop() ?? "";
  return refuse(reason, { place: parts.join(", ") || "plan", field, ...details });
}

function refuseIssue({ type, path, input, expected, received, requirement }: v.GenericIssue): never {
  const at = path?.map(({ key }) => key) ?? [];
  const [value, limit] = [quote(input), Number(requirement)];
  if (path?.at(-1)?.origin === "key") refuseAt(at, expected === "never" ? "planUnknownField" : "planMissing");
  if (type === "non_empty") refuseAt(at, "planMissing");
  if (type === "max_value") refuseAt(at, "planTooHigh", { value, limit });
  if (type === "min_value") refuseAt(at, "planTooLow", { value, limit });
  if (type === "max_length") refuseAt(at, "planTooMany", { count: received, limit });
  if (type === "max_code_points") refuseAt(at, "planTooLong", { count: received, limit });
  if (type === "not_values") refuseAt(at, "planReservedId", { value });
  if (type === "picklist")
    refuseAt(at, "planUnknownWord", {
      value,
      words: expected?.replace(/[()"]/g, "").replaceAll(" |", ",") ?? "",
    });
  return refuseAt(at, `planExpects.${type.replace("integer", "number").replace("strict_", "")}`);
}

/** Checks what a schema cannot: that ids are unique, and that each one named is there. */
function checkReferences({ rooms = [], people = [], doors = [], alarm = {} }: PlanFile): void {
  function idsOf(parts: readonly { id: string }[], path: Path, ids = new Set<string>()): Set<string> {
    for (const [index, { id }] of parts.entries()) {
      if (ids.has(id)) refuseAt([...path, index, "id"], "planIdTwice", { value: quote(id) });
      ids.add(id);
    }
    return ids;
  }
  const known = {
    rooms: idsOf(rooms, ["rooms"]),
    people: idsOf(people, ["people"]),
    doors: idsOf(doors, ["doors"]),
  };
  function check(id: string | undefined, among: keyof typeof known, ...path: Path): void {
    if (id !== undefined && !known[among].has(id))
      refuseAt(path, "planUnknownId", { value: quote(id), among });
  }

  for (const [index, { instead }] of rooms.entries()) {
    check(instead, "rooms", "rooms", index, "instead");
    if (rooms.some((other) => other.id === instead && other.instead !== undefined))
      refuseAt(["rooms", index, "instead"], "planOffRoute", { value: quote(instead) });
  }

  const obstacles = new Set<string>();
  for (const [index, room] of rooms.entries())
    idsOf(room.obstacles ?? [], ["rooms", index, "obstacles"], obstacles);
  if (obstacles.size > PLAN_LIMITS.obstacles)
    refuseAt(["obstacles"], "planTooMany", { count: obstacles.size, limit: PLAN_LIMITS.obstacles });

  for (const [index, { room, superior, picks = [] }] of people.entries()) {
    check(room, "rooms", "people", index, "room");
    check(superior, "people", "people", index, "superior");
    const rows = picks.map((pick) => rowOf(pick)?.id ?? "");
    const twice = rows.find((row, place) => rows.indexOf(row) < place);
    if (twice) refuseAt(["people", index, "picks"], "planPicksInRow", { row: twice });
    if (rows.includes("dutyCommitment") && !rows.includes("dutyConflict"))
      refuseAt(["people", index, "picks"], "planCommitment");
  }
  for (const level of ACTING_LEVELS) {
    for (const id of alarm[level]?.lock ?? []) check(id, "doors", "alarm", level, "lock");
    for (const id of alarm[level]?.arrive ?? []) check(id, "people", "alarm", level, "arrive");
  }
  checkChain(people);
}

const fits = (text: string): boolean =>
  text.length <= PLAN_LIMITS.bytes && new TextEncoder().encode(text).length <= PLAN_LIMITS.bytes;

function dataIn(given: unknown): unknown {
  try {
    const text = typeof given === "string" ? given : JSON.stringify(given ?? null);
    // A byte-order mark counts as white space here, and not in JSON.
    return fits(text) ? JSON.parse(text.trimStart()) : refuse("planTooLarge");
  } catch (error) {
    if (error instanceof Refusal) throw error;
    return refuse("planNotJson", { cause: error instanceof Error ? error.message.slice(0, 160) : "" });
  }
}

/** Reads a plan from JSON text or an object. One that is wrong is refused whole, with the place and the cause. */
export function readPlan(given: unknown): PlanFile {
  const data = tidy(dataIn(given));
  const format = isRecord(data) ? data.brazen : undefined;
  if (format !== PLAN_FORMAT)
    refuse(typeof format === "string" && /^plan\/\d+$/.test(format) ? "planNewer" : "notAPlan");
  const result = v.safeParse(PlanSchema, data, { abortEarly: true });
  const plan = result.success ? result.output : refuseIssue(result.issues[0]);
  checkReferences(plan);
  const spell = firstSpelling();
  for (const person of plan.people ?? [])
    if (person.group) person.group = spell(person.group) || person.group;
  return plan;
}

/** The text of a plan's file. It is indented, unless that would make it too large to import. */
export function planText(plan: PlanFile): string {
  const indented = `${JSON.stringify(plan, null, 2)}\n`;
  return fits(indented) ? indented : JSON.stringify(plan);
}

/** For a plan that arrives in a request. */
export const BoundPlanSchema = v.object({
  plan: typed<PlanFile, unknown>(readPlan),
  bindings: BindingsSchema,
});
