import { expect, test } from "vitest";
import { disguise } from "../../src/rules/index.ts";
import { reasonOf } from "./bluff-helpers.ts";

test("a d1 never aces", () => {
  const trait = { sides: 1, wildCard: true };
  expect(disguise.traitRoll(trait, { trait: [1], wild: [6, 2] }).total).toBe(8);
  expect(disguise.traitRoll(trait, { trait: [1], wild: [1] })).toEqual({ total: 1, criticalFailure: true });
  expect(reasonOf(() => disguise.traitRoll({ sides: 1 }, { trait: [1, 1] }))).toBe("traitFaces");
  expect(disguise.passingOdds({ sides: 1 })).toBe(0);
  expect(disguise.passingOdds(trait)).toBeCloseTo(1 / 2, 12);
});

test("Conviction adds an acing d6, and does not lift a critical failure", () => {
  const trait = { sides: 8, modifier: -1, wildCard: true, conviction: true };
  expect(disguise.traitRoll(trait, { trait: [5], wild: [2], conviction: [6, 3] })).toEqual({
    total: 13,
    criticalFailure: false,
  });
  expect(disguise.traitRoll(trait, { trait: [1], wild: [1], conviction: [4] }).criticalFailure).toBe(true);
  // Of the 24 first rolls of a d4 and a d6, 1 + 1, 1 + 2 and 2 + 1 fall short of 4.
  expect(disguise.passingOdds({ sides: 4, conviction: true })).toBeCloseTo(21 / 24, 12);
  expect(disguise.passingOdds({ ...trait, modifier: 2 })).toBeCloseTo(47 / 48, 12);
});

test.each(["persuasion", "stealth", "notice"])("in the odds, a d1 − 1 with Conviction is a d6: %s", (key) => {
  const matchup = { persuasion: { sides: 8 }, stealth: { sides: 4 }, notice: { sides: 10, wildCard: true } };
  const plain = disguise.odds({ ...matchup, [key]: { sides: 6 } });
  const odds = disguise.odds({ ...matchup, [key]: { sides: 1, modifier: -1, conviction: true } });
  for (const outcome of disguise.OUTCOMES) expect(odds[outcome]).toBeCloseTo(plain[outcome], 12);
});
