import { expect, test } from "vitest";
import { heist } from "../../src/rules/index.ts";
import house from "../house.json" with { type: "json" };

const { plan, level, crews } = house;
const rehearse = (system, more = {}) => heist.rehearse({ plan, level, system, crew: crews[system], ...more });

// Clean, hot and cornered in percent, from a simulation that was written apart from the module.
test.each([
  ["dnd5e", true, [76, 16, 8]],
  ["pf2e", true, [80, 12, 8]],
  ["hero", true, [83, 8, 9]],
  ["dnd5e", false, [48, 20, 32]],
  ["pf2e", false, [56, 16, 28]],
  ["hero", false, [49, 17, 33]],
])("the test house in %s, with assets %s, is within 5 points of %j", (system, assets, expected) => {
  const { clean, hot, cornered } = rehearse(system, { assets });
  const gaps = [clean, hot, cornered].map((share, index) => Math.abs(100 * share - expected[index]));
  expect(Math.max(...gaps)).toBeLessThan(5);
});

test("a seed gives one result, in slices too, and the shares add up", () => {
  const options = { plan, system: "hero", crew: crews.hero, runs: 100, seed: 7 };
  const result = heist.rehearse(options);
  const slices = heist.rehearsal(options);
  for (let run = 0; run < 100; run++) expect(slices.next().done).toBe(false);
  expect(slices.next()).toEqual({ done: true, value: result });
  expect(heist.rehearse({ ...options, seed: 8 })).not.toEqual(result);
  const total = (shares) => shares.reduce((sum, share) => sum + share, 0);
  expect(total(heist.ENDINGS.map((ending) => result[ending]))).toBeCloseTo(1);
  expect(total(result.rolls)).toBeCloseTo(1);
  expect(total(result.trouble.map(({ share }) => share))).toBeCloseTo(1);
});

test("real thresholds take the place of sharpness, and the trouble moves to them", () => {
  const result = rehearse("dnd5e", { runs: 200, thresholds: { cook: 90, scullion: 90 } });
  expect(result.clean).toBe(0);
  expect(result.trouble[0].room).toBe("kitchen");
});

test("an obstacle's own skills count, and a room can be taken instead of another", () => {
  const safe = { id: "safe", name: "Safe", prize: true };
  const rooms = [
    { id: "vault", name: "Vault", obstacles: [safe] },
    { id: "shed", name: "Shed", instead: "vault" },
  ];
  const crew = crews.dnd5e.map((member) => ({ ...member, obstacles: { safe: -20 } }));
  const options = { plan: { name: "Bank", rooms }, crew, runs: 50, assets: false };
  expect(rehearse("dnd5e", options).cornered).toBe(1);
  expect(rehearse("dnd5e", { ...options, rooms: ["shed"] }).clean).toBe(1);
});

test.each([
  [{ system: "swade", crew: crews.hero }, "argumentUnknown"],
  [{ crew: [] }, "argumentTooLow"],
  [{ crew: [{ lie: 7 }] }, "argumentNotWhole"],
  [{ crew: Array(10).fill(crews.hero[0]) }, "crewTooLarge"],
  [{ runs: 100_001 }, "argumentTooHigh"],
  [{ plan: { name: "Empty" } }, "nothingToRehearse"],
])("bad terms are refused: %#", (more, reason) => {
  expect(() => rehearse("hero", more)).toThrow(expect.objectContaining({ reason }));
});
