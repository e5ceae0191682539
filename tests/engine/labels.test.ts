import { expect, test } from "vitest";
import { labelled, publicNumbers } from "../../src/engine/numbering.ts";
import { displayPersonOf, publicPersonOf } from "../../src/engine/people.ts";
import { putOn, takeOff } from "../../src/foundry/face-layers.ts";

const person = (id, name, more) => ({
  id,
  token: id,
  name,
  named: true,
  hidden: false,
  player: false,
  ...more,
});

/** The labels that a GM reads, and those that a player reads. `now` is by token. */
function labels(people, now = {}) {
  const read = (gm, known) => {
    const viewer = { gm, stranger: "Someone", nameNow: (token) => now[token] };
    const shown = known.map((each) => displayPersonOf(each, viewer));
    return labelled(shown, publicNumbers(people))
      .map(({ label }) => label)
      .join(", ");
  };
  return [read(true, people), read(false, people.filter(({ hidden }) => !hidden).map(publicPersonOf))];
}

test("a hidden namesake does not change the label of someone whom players see", () => {
  const people = [person("a", "Technician", { hidden: true }), person("b", "Technician")];
  expect(labels(people)).toEqual(["Technician, Technician 2", "Technician"]);
});

test("a renamed token has its new name for everyone, and his namesake keeps his number", () => {
  const people = [person("a", "Guard"), person("b", "Guard")];
  expect(labels(people, { a: { name: "Hans", shown: true } })).toEqual(["Hans, Guard 2", "Hans, Guard 2"]);
});

test("players do not learn a new name that they are not shown", () => {
  const people = [person("a", "Guard"), person("b", "Spy", { named: false })];
  const now = { a: { name: "Assassin" }, b: { name: "Mole" } };
  expect(labels(people, now)).toEqual(["Assassin, Mole", "Guard, Someone"]);
});

test("a name that is shown later does not keep the number that he had as Someone", () => {
  const people = [person("a", "Guard", { named: false }), person("b", "Steward", { named: false })];
  const now = { b: { name: "Steward", shown: true } };
  expect(labels(people, now)).toEqual(["Guard, Steward", "Someone 1, Steward"]);
});

test("a token that was mirrored under a larger face gets its own size back", () => {
  const own = { look: { scaleX: 1, scaleY: 1 }, layers: [] };
  const { layers } = putOn(own, { ruse: "r", face: "f", shows: { scaleX: 2, scaleY: 2 } });
  expect(takeOff({ look: { scaleX: -2, scaleY: 2 }, layers }, "r").look).toEqual({ scaleX: -1, scaleY: 1 });
});
