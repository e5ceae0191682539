import { expect, test } from "vitest";
import { d20 } from "../../src/rules/index.ts";
import { reasonOf } from "./bluff-helpers.ts";

const FACES = Array.from({ length: 20 }, (_, index) => index + 1);
const KEEP = { normal: (first) => first, advantage: Math.max, disadvantage: Math.min };
const pairs = (parts) => parts.map(({ id, value }) => [id, value]);

test.each(d20.MODES)("the margins agree with every roll of two d20: %s", (mode) => {
  for (const game of [
    { bonus: 5 },
    { bonus: -12 },
    { system: "pf2e", level: 4, bonus: 3 },
    { system: "pf2e", bonus: 12 },
  ]) {
    const naturals = FACES.flatMap((first) => FACES.map((second) => KEEP[mode](first, second)));
    const results = naturals.map((natural) => d20.check({ ...game, natural, total: natural + game.bonus }));
    const { failed, successes } = d20.margins({ ...game, mode });
    expect(failed).toBeCloseTo(results.filter(({ success }) => !success).length / 400, 12);
    for (let margin = 0; margin <= 20; margin++) {
      const chance = successes.reduce((total, each) => total + (each.margin === margin ? each.chance : 0), 0);
      expect(chance).toBeCloseTo(results.filter((each) => each.margin === margin).length / 400, 12);
    }
  }
});

test("a Pathfinder roll and threshold show their parts", () => {
  const game = { system: "pf2e", level: 3 };
  expect(pairs(d20.check({ ...game, natural: 1, total: 21 }).parts)).toEqual([
    ["total", 21],
    ["level", -3],
    ["natural", -10],
  ]);
  expect(pairs(d20.threshold({ ...game, score: 4 }).parts)).toEqual([
    ["score", 4],
    ["level", -3],
    ["system", -2],
    ["minimum", 2],
  ]);
});

test("a roll with no die has no natural 20 or 1, and other games have neither those nor a level", () => {
  expect(d20.check({ system: "pf2e", natural: null, level: null, total: 16 }).result).toBe(16);
  expect(d20.check({ system: "dnd5e", natural: 20, level: 5, total: 16 }).result).toBe(16);
  expect(reasonOf(() => d20.check({ natural: 21, total: 21 }))).toBe("argumentTooHigh");
});

test("the odds count Reliable Talent and Halfling Luck", () => {
  const failed = (check) => d20.margins(check).failed;
  expect(failed({ bonus: 0, luck: { floor: 10 } })).toBe(0);
  // Of 20 faces 9 fail, but the 1 is thrown again.
  expect(failed({ bonus: 0, luck: { rerollsOne: true } })).toBeCloseTo(8 / 20 + (1 / 20) * (9 / 20));
  // The system picks a die first, and throws that one again: with disadvantage a 1 is kept 39 times in 400.
  expect(failed({ bonus: 8, mode: "disadvantage", luck: { rerollsOne: true } })).toBeCloseTo(
    39 / 400 / 20,
    6,
  );
});
