import { describe, expect, test } from "vitest";
import { routeOf } from "../../src/rules/heist/plan.ts";
import { bind, edited, idMaker, set } from "../../src/site/plan/model/edits.ts";
import { importOf, type StoredPlan } from "../../src/site/plan/model/importing.ts";
import { readPlan } from "../../src/site/plan/model/reading.ts";
import { UNBOUND, type PlanFile } from "../../src/site/plan/model/schema.ts";
import { HOUSE, wordsOf } from "./house.ts";

const house = { plan: HOUSE, bindings: UNBOUND };

test("an edit changes only the fields that it names, and null clears one", () => {
  expect(edited(house, [])).toStrictEqual(house);
  const { plan } = edited(house, [set("people", "porter", { note: "Deaf", contact: null })]);
  const [first, ...others] = HOUSE.people ?? [];
  const { contact, ...porter } = { ...first };
  expect(contact).toBe("radio");
  expect(plan).toStrictEqual({ ...HOUSE, people: [{ ...porter, note: "Deaf" }, ...others] });
});

test("rooms are reordered, and an obstacle moves to another", () => {
  const { plan } = edited(house, [
    { does: "move", id: "study", to: 1 },
    set("obstacles", "door", { room: "gate" }),
  ]);
  expect(
    plan.rooms?.map(({ id, obstacles }) => [id, ...(obstacles ?? []).map(({ id }) => id)].join()),
  ).toEqual(["gate,door", "study,safe", "hall", "kitchen", "gallery"]);
});

test("a room that is taken instead of another has its place on the route", () => {
  const { plan } = edited(house, [set("rooms", "roof", { name: "The roof", instead: "hall" })]);
  const route = (...taken: string[]) =>
    routeOf(plan, taken)
      .map(({ id }) => id)
      .join();
  expect([route(), route("roof")]).toEqual([
    "gate,hall,kitchen,gallery,study",
    "gate,roof,kitchen,gallery,study",
  ]);
});

test("a part that is removed leaves no reference and no binding behind", () => {
  const prepared = edited(house, [
    set("doors", "gate", { name: "Gate" }),
    set("alarm", "alert", { lock: ["gate"], arrive: ["steward", "page"] }),
    bind("doors", "gate", ["Wall.a", "Wall.b"]),
    bind("people", "steward", "Token.a"),
    bind("rooms", "study", "Region.a"),
  ]);
  expect(prepared.bindings.doors).toEqual({ gate: ["Wall.a", "Wall.b"] });
  const { plan, bindings } = edited(prepared, [
    { does: "remove", part: "doors", id: "gate" },
    { does: "remove", part: "people", id: "steward" },
    { does: "remove", part: "rooms", id: "study" },
  ]);
  expect(bindings).toEqual(UNBOUND);
  expect(plan.alarm).toEqual({ alert: { arrive: ["page"] } });
  expect(plan.people).toHaveLength(11);
  expect(JSON.stringify(plan)).not.toMatch(/steward|study|safe/);
});

test("a token is bound to one person at a time", () => {
  const { bindings } = edited(house, [bind("people", "cook", "Token.a"), bind("people", "page", "Token.a")]);
  expect(bindings.people).toEqual({ page: "Token.a" });
});

test.each([
  [set("people", "steward", { superior: "cook" }), "returns to itself"],
  [set("obstacles", "safe", { steps: 0 }), "steps is 0"],
  [set("obstacles", "trap", { name: "A trap", room: "cellar" }), "needs a room"],
  [set("rooms", "gate", { name: "" }), "rooms 1: name is missing"],
])("an edit is refused as its file would be: %#", (edit, words) => {
  expect(wordsOf(() => edited(house, [edit]))).toContain(words);
});

test("new ids are readable, unique and allowed", () => {
  const names = ["Guard", "guard", "Old  Guard!", "Constructor", "🗝", "門番"];
  expect(names.map(idMaker([{ id: "guard" }]))).toEqual([
    "guard-2",
    "guard-3",
    "old-guard",
    "constructor-2",
    "part",
    "門番",
  ]);
});

describe("importing", () => {
  const newer = { ...HOUSE, brief: "Now with a brief." };
  const into = (plans: StoredPlan[], plan: PlanFile) => importOf(readPlan(plan), plans, `id${plans.length}`);
  const { id, stored } = into([], HOUSE);
  const first = { id, ...stored, ...edited(house, [bind("people", "cook", "Token.a")]) };
  const reworked = { ...first, ...edited(first, [set("plan", "", { notes: "Mine" })]) };

  test("twice changes nothing, whatever the GM has made of the plan", () => {
    const renamed = { ...first, plan: { ...HOUSE, name: "My house" } };
    for (const plan of [first, reworked, renamed])
      expect(into([plan], HOUSE)).toEqual({ id, outcome: "known" });
    expect(into([reworked], reworked.plan)).toEqual({ id, outcome: "known" });
  });

  test("a newer version takes the place of an unedited plan, and keeps its bindings", () => {
    const stored = { plan: newer, bindings: first.bindings };
    expect(into([first], newer)).toMatchObject({ id, outcome: "updated", stored });
  });

  test("a newer version stands beside an edited plan", () => {
    const result = into([reworked], newer);
    expect(result).toMatchObject({ outcome: "beside", stored: { plan: newer, bindings: first.bindings } });
    expect(result.id).not.toBe(id);
  });
});
