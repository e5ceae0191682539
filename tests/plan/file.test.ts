import { toJsonSchema } from "@valibot/to-json-schema";
import fc from "fast-check";
import { format } from "oxfmt";
import { describe, expect, test } from "vitest";
import { CONTACTS } from "../../src/rules/alarm/chain.ts";
import { DIFFICULTIES, SHARPNESSES } from "../../src/rules/heist/plan.ts";
import { planText, readPlan } from "../../src/site/plan/model/reading.ts";
import { PLAN_LIMITS, PlanSchema, STANDING_PICKS } from "../../src/site/plan/model/schema.ts";
import { HOUSE, wordsOf } from "./house.ts";

const parts = (count: number, prefix = "p"): object[] =>
  Array.from({ length: count }, (_, index) => ({ id: `${prefix}${index}`, name: "A part" }));

/** The house, with this value at a dotted path. */
function houseWith(path: string, value: unknown): object {
  const plan = structuredClone(HOUSE);
  const keys = path.split(".");
  const last = keys.pop() ?? "";
  const parent = keys.reduce(
    (node: object, key) => Reflect.get(node, key) ?? Object.assign(node, { [key]: {} })[key],
    plan,
  );
  Reflect.set(parent, last, value);
  return plan;
}

test("the test house reads as it is written", () => {
  expect(readPlan(HOUSE)).toStrictEqual(HOUSE);
});

describe("a file reads like a clean one", () => {
  const clean = {
    brazen: "plan/1",
    name: "The vault",
    brief: "One line.\nAnother.",
    rooms: [
      {
        id: "1",
        name: "Hall",
        obstacles: [{ id: "café", name: "Door", steps: 3, skills: ["tools"], prize: true }],
      },
    ],
    people: [
      { id: "cook", name: "Cook", room: "1", sharpness: "sharp", picks: ["targetNaive"], group: "Back door" },
      { id: "page", name: "Page", group: "Back door", superior: "cook", contact: "radio" },
    ],
    doors: [{ id: "gate", name: "Gate" }],
    alarm: { alert: { lock: ["gate"], arrive: ["page"] } },
  };
  const text = JSON.stringify(clean, null, 2);
  test.each([
    ["a byte-order mark", `\uFEFF${text}`],
    ["Windows line ends", text.replaceAll("\n", "\r\n").replace("\\n", "\\r\\n")],
    [
      "ids in another case",
      text.replace('"cook"', '"COOK"').replace('"page"', '"Page "').replace('"gate"', '"Gate"'),
    ],
    ["an accent typed apart", text.replace("café", "CAFE\u0301")],
    [
      "words in another case",
      text.replace(/"(sharp|radio|tools|targetNaive|plan\/1)"/g, (word) => word.toUpperCase()),
    ],
    ["fields in another case", text.replace(/"(name|alert|rooms)":/g, (word) => word.toUpperCase())],
    [
      "numbers and text mixed up",
      text.replaceAll('"1"', "1").replace(": 3", ': "3"').replace("true", '"yes"'),
    ],
    ["nulls and blanks", text.replace('"brief"', '"notes": " ", "escape": null, "brief"')],
    ["a group spelled twice", text.replace(/Back door(?![^]*Back door)/, " back\u00a0 DOOR\u200b")],
  ])("with %s", (_, variant) => {
    expect(variant).not.toBe(text);
    expect(readPlan(variant)).toStrictEqual(clean);
  });
});

test.each([
  ["rooms.2.obstacles.0.steps", 12, "rooms 3, obstacle 1: steps is 12, and 8 is the most."],
  ["rooms.2.obstacles.0.steps", 0, "rooms 3, obstacle 1: steps is 0, and 1 is the least."],
  ["rooms.2.obstacles.0.steps", 2.5, "rooms 3, obstacle 1: steps must be a whole number"],
  ["rooms.2.obstacles.0.prize", "perhaps", "rooms 3, obstacle 1: prize must be true or false"],
  ["rooms.4.obstacles.0.id", "DOOR", "rooms 5, obstacle 1: the id “door” is used twice"],
  ["rooms.0.obstacle", [], "rooms 1: there is no field “obstacle”"],
  ["rooms.0.Name", "The lodge", "rooms 1: there is no field “Name”"],
  ["rooms.0.name", " ", "rooms 1: name is missing"],
  ["rooms.0.id", "__proto__", "rooms 1: the id “__proto__” is reserved"],
  ["rooms.1", "The hall", "plan: rooms 2 must be an object"],
  ["rooms.1.instead", "hall", "rooms 2: instead names “hall”, which is not on the usual route"],
  ["people", "nobody", "plan: people must be a list"],
  ["people.1.room", "cellar", "people 2: room names “cellar”, and nothing under rooms has that id"],
  ["people.1.superior", "king", "people 2: superior names “king”"],
  ["people.1.sharpness", "keen", "people 2: sharpness is “keen”. Use one of these: dull, ordinary, sharp."],
  ["people.1.picks", ["inCombat"], "people 2: picks 1 is “inCombat”"],
  [
    "people.1.picks",
    ["targetIdeals.appealed", "targetIdeals.opposed"],
    "people 2: picks has two of the row targetIdeals",
  ],
  ["people.1.picks", ["dutyCommitment.slight"], "people 2: picks has a dutyCommitment"],
  ["people.11.superior", "porter", "Porter → Steward → Porter"],
  ["alarm.alert.lock", ["gate"], "alarm, alert: lock names “gate”, and nothing under doors"],
  ["alarm.calm", { announce: "Hush" }, "alarm: there is no field “calm”"],
  ["brazen", "plan/2", "newer"],
  ["brazen", undefined, '"brazen": "plan/1"'],
])("%s as %j is refused with its place and cause", (path, value, words) => {
  expect(wordsOf(() => readPlan(houseWith(path, value)))).toContain(words);
});

test("what is not JSON is refused, however deep or circular", () => {
  const circle: Record<string, unknown> = {};
  circle.self = circle;
  for (const given of ['{ "brazen": "plan/1", }', "", circle])
    expect(wordsOf(() => readPlan(given))).toContain("not valid JSON");
  const deep = `{ "brazen": "plan/1", "name": ${"[".repeat(50_000)}${"]".repeat(50_000)} }`;
  expect(wordsOf(() => readPlan(deep))).toContain("name must be a text");
  expect(wordsOf(() => readPlan(undefined))).toContain("not a plan");
});

test.each([
  ["rooms", PLAN_LIMITS.rooms, (count: number) => ({ rooms: parts(count) })],
  ["people", PLAN_LIMITS.people, (count: number) => ({ people: parts(count) })],
  ["doors", PLAN_LIMITS.doors, (count: number) => ({ doors: parts(count) })],
  ["brief", PLAN_LIMITS.text, (count: number) => ({ brief: "🗝".repeat(count) })],
  [
    "obstacles",
    PLAN_LIMITS.obstacles,
    (count: number) => ({
      rooms: [parts(1, "a"), parts(count - 1)].map((obstacles, id) => ({ id, name: "A room", obstacles })),
    }),
  ],
])("the limit on %s is %i", (field, limit, fields) => {
  const read = (count: number) => () => readPlan({ brazen: "plan/1", name: "Large", ...fields(count) });
  expect(read(limit)).not.toThrow();
  expect(wordsOf(read(limit + 1))).toMatch(new RegExp(`${field} has ${limit + 1} .* ${limit} is the most`));
});

test("a file of 1 MB is read and can be exported, and a larger one is refused", () => {
  const people = parts(208).map((person) => ({ ...person, note: "x".repeat(4995) }));
  const text = JSON.stringify({ brazen: "plan/1", name: "Large", people }).padEnd(PLAN_LIMITS.bytes);
  const plan = readPlan(text);
  expect(readPlan(planText(plan))).toStrictEqual(plan);
  expect(wordsOf(() => readPlan(text.replace("Large", "Largé")))).toContain("1 MB");
});

test("export and import lose nothing", () => {
  const text = fc.string({ unit: "grapheme", maxLength: 12 }).map((middle) => `<${middle}\n"\\>`);
  const oneOf = <T>(all: readonly T[]) => fc.constantFrom(...all);
  const part = (id: string, fields: Record<string, fc.Arbitrary<unknown>>) =>
    fc.record({ id: fc.constant(id), name: text, ...fields }, { requiredKeys: ["id", "name"] });
  const [rooms, people] = [
    ["gate", "prototype", "広間"],
    ["a.b", "1", "é", "-=x"],
  ];
  const steps = fc.integer({ min: 1, max: 8 });
  const obstacle = (id: string) =>
    part(id, {
      text,
      steps,
      difficulty: oneOf(DIFFICULTIES),
      skills: fc.array(text, { maxLength: 3 }),
      prize: fc.boolean(),
      secret: fc.boolean(),
    });
  const person = (id: string, index: number) =>
    part(id, {
      ...{
        room: oneOf(rooms),
        sharpness: oneOf(SHARPNESSES),
        question: text,
        hidden: fc.boolean(),
        note: text,
      },
      ...{ group: oneOf(["Gate", "שער"]), contact: oneOf(CONTACTS) },
      picks: fc.tuple(oneOf(STANDING_PICKS.flatMap(({ id, row }) => (row === "dutyCommitment" ? [] : id)))),
      ...(index > 0 && { superior: oneOf(people.slice(0, index)) }),
    });
  const act = fc.record(
    { announce: text, lock: fc.subarray(["door"]), arrive: fc.subarray(people) },
    { requiredKeys: [] },
  );
  const plan = fc.record(
    {
      ...{ brazen: fc.constant("plan/1"), name: text, brief: text, notes: text, escape: steps },
      rooms: fc.tuple(
        ...rooms.map((id) =>
          part(id, {
            text,
            ...(id !== "gate" && { instead: fc.constant("gate") }),
            obstacles: fc.tuple(obstacle(id)),
          }),
        ),
      ),
      people: fc.tuple(...people.map(person)),
      doors: fc.tuple(part("door", {})),
      alarm: fc.record({ uneasy: act, alert: act, lockdown: act }, { requiredKeys: [] }),
    },
    { requiredKeys: ["brazen", "name", "rooms", "people", "doors"] },
  );
  fc.assert(
    fc.property(plan, (given) => {
      const exported = planText(readPlan(given));
      expect(JSON.parse(exported)).toEqual(given);
      expect(planText(readPlan(exported))).toBe(exported);
    }),
    { seed: 24, numRuns: 100 },
  );
});

test("the JSON Schema is current; `npx vitest run tests/plan --update` makes it so", async () => {
  const path = "schemas/plan.schema.json";
  const schema = toJsonSchema(PlanSchema, {
    // JSON Schema counts a text's length in code points.
    overrideAction: ({ valibotAction: action, jsonSchema }) =>
      action.type === "max_code_points" && "requirement" in action
        ? { ...jsonSchema, maxLength: Number(action.requirement) }
        : undefined,
  });
  const text = JSON.stringify({ title: "A plan for Brazen", ...schema });
  const { code } = await format(path, text, { printWidth: 110 });
  await expect(code).toMatchFileSnapshot(`../../${path}`);
});
