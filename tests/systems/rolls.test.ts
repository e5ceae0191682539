import { expect, test } from "vitest";
import { plainRoll } from "../../src/rules/d20/index.ts";
import { pf2eDice } from "../../src/systems/pf2e.ts";
import { readRoll, rerollOf, rerolled } from "../../src/systems/rolls.ts";
import { originalActorId } from "../../src/systems/shapes.ts";

const kept = (result) => ({ result, active: true });
const dropped = (result, more = {}) => ({ result, active: false, discarded: true, ...more });
const again = (thrown, face) => rerolled(readRoll(thrown), rerollOf(thrown, { stacks: true }), face);

/** A roll at +5, with a d4 of 3 in front of its d20. */
function roll(modifiers, results) {
  const total = results.find(({ active }) => active).result;
  const d4 = { faces: 4, total: 3, results: [kept(3)] };
  return { total: total + 8, dice: [d4, { faces: 20, total, modifiers, results }] };
}

test.each([
  ["advantage keeps the other die", ["adv"], [kept(12), dropped(4)], 2, 12],
  ["advantage takes a better one", ["adv"], [kept(12), dropped(4)], 18, 18],
  ["disadvantage keeps the lower of the two", ["dis"], [dropped(12), kept(4)], 18, 12],
  [
    "a halfling's rerolled 1 is not one of the dice",
    ["r1=1"],
    [dropped(1, { rerolled: true, discarded: false }), kept(9)],
    5,
    5,
  ],
])("a reroll replaces the lowest d20: %s", (_title, modifiers, results, face, natural) => {
  expect(again(roll(modifiers, results), face)).toMatchObject({ natural, total: natural + 8 });
});

test.each([
  ["advantage", ["adv", "min10"], [dropped(4, { rerolled: true }), kept(15)], 15, 3, 22],
  ["disadvantage", ["dis", "min10"], [{ ...kept(4), rerolled: true }, dropped(12)], 10, 19, 19],
])(
  "a die that Reliable Talent raised is still one of the dice, with %s",
  (_mode, modifiers, results, total, face, expected) => {
    const thrown = { total: total + 7, dice: [{ faces: 20, total, modifiers, results }] };
    expect(again(thrown, face).total).toBe(expected);
  },
);

test.each([undefined, null, {}, { total: NaN }, { total: "12" }])("%j is not a roll", (given) => {
  expect(() => readRoll(given)).toThrow("no total");
});

test("a plain d20 keeps the die that its mode says", () => {
  expect(plainRoll([4, 15], 5, "advantage")).toMatchObject({ total: 20, natural: 15 });
  expect(plainRoll([4, 15], -5, "disadvantage")).toMatchObject({ total: -1, natural: 4 });
});

test("only a linked actor's changed shape stands for another actor", () => {
  const flags = { dnd5e: { isPolymorphed: true, originalActor: "druid" } };
  expect(originalActorId({ isToken: false, flags })).toBe("druid");
  expect(originalActorId({ isToken: true, flags })).toBeUndefined();
  expect(originalActorId({ isToken: false, flags: {} })).toBeUndefined();
});

test("a Hero Point that is given back does not take her past the most that she can have", () => {
  const actor = { system: { resources: { heroPoints: { value: 3, max: 3 } } } };
  expect(pf2eDice.boon.changes(4, actor)).toEqual({ "system.resources.heroPoints.value": 3 });
});
