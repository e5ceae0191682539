import { existsSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { DOORS, PEOPLE, ROOMS, WALLS, type Span } from "../../src/site/plan/manor/layout.ts";
import { readPlan } from "../../src/site/plan/model/reading.ts";

const file = (name: string): URL => new URL(`../../manor/${name}`, import.meta.url);
const { rooms = [], people = [], doors = [] } = readPlan(readFileSync(file("plan.json"), "utf8"));
const idsOf = (parts: readonly { id: string }[]): string[] => parts.map(({ id }) => id).sort();

function roomAt(x: number, y: number): string | undefined {
  return Object.entries(ROOMS).find(([, [x1, y1, x2, y2]]) => x > x1 && x < x2 && y > y1 && y < y2)?.[0];
}

/** The rooms on either side of a door. */
function sidesOf([x1, y1, x2, y2]: Span): string {
  const [x, y, across] = [(x1 + x2) / 2, (y1 + y2) / 2, x1 === x2];
  return [-0.5, 0.5]
    .map((step) => (across ? roomAt(x + step, y) : roomAt(x, y + step)))
    .sort()
    .join();
}

describe("the manor", () => {
  test("every room, person and door of the plan is on the map, and nothing else", () => {
    expect(Object.keys(ROOMS).sort()).toEqual(idsOf(rooms));
    expect(Object.keys(PEOPLE).sort()).toEqual(idsOf(people));
    expect([...new Set(DOORS.flatMap(({ id }) => id ?? []))].sort()).toEqual(idsOf(doors));
  });

  test.each(people)(
    "$name stands in his room, with a picture, a question, a want and a weakness",
    (person) => {
      const [x = NaN, y = NaN] = PEOPLE[person.id] ?? [];
      expect(roomAt(x + 0.5, y + 0.5)).toBe(person.room);
      expect(existsSync(file(`tokens/${person.id}.svg`))).toBe(true);
      expect(person.question).toMatch(/\?/);
      expect(person.note).toMatch(/\bwants .+ Weakness: /i);
    },
  );

  test.each(["feast", "kitchen"])("doors lead from the gate to the prize through the %s", (choice) => {
    const route = ["gate", "hall", choice, "gallery", "library", "counting-room"];
    const needed = route.slice(1).map((room, index) => [route[index], room].sort().join());
    expect(DOORS.map(({ at }) => sidesOf(at))).toEqual(expect.arrayContaining(needed));
  });

  test("the picture's walls are the scene's", () => {
    const path = WALLS.map(([x1, y1, x2, y2]) => `M${x1}00 ${y1}00${y1 === y2 ? `H${x2}` : `V${y2}`}00`).join(
      "",
    );
    expect(readFileSync(file("map.svg"), "utf8")).toContain(`d="${path}"`);
  });
});
