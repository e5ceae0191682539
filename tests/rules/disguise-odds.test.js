import fc from "fast-check";
import { expect, test } from "vitest";
import { odds, passingOdds } from "../../src/rules/disguise/index.ts";

// An enumeration of the dice, face by face, that shares no code with the rules.
function die(sides, sum = 0, chance = 1) {
  if (chance < 1e-15) return [];
  const plain = Array.from({ length: sides - 1 }, (_, face) => [sum + face + 1, chance / sides]);
  return [...plain, ...die(sides, sum + sides, chance / sides)];
}

function rolls({ sides, modifier, wildCard, wildSides }) {
  const found = new Map();
  const wilds = wildCard ? die(wildSides) : [[0, 1]];
  for (const [own, p] of die(sides)) {
    for (const [wild, q] of wilds) {
      const key = own === 1 && wild === 1 ? "snakeEyes" : Math.max(own, wild);
      found.set(key, (found.get(key) ?? 0) + p * q);
    }
  }
  return [...found].map(([key, chance]) => ({
    total: (key === "snakeEyes" ? 1 : key) + modifier,
    critical: key === "snakeEyes",
    chance,
  }));
}

function enumerate(given) {
  const adventure = given.edition === "adventure";
  const knows = given.impersonating ? given.knowsModel : "no";
  const closeness = { close: 2, intimate: 4 }[knows] ?? 0;
  const friend = given.knowsDeceiver ? 2 : 0;
  const notices = rolls(given.notice);
  const wins = (trait, bonus, watching) => {
    let chance = 0;
    for (const mine of rolls(trait)) {
      const total = adventure && mine.critical ? 0 : mine.total;
      if (!watching && total >= 4) continue;
      for (const theirs of notices) {
        if (adventure && (theirs.critical || theirs.total + bonus < 4)) continue;
        if (theirs.total + bonus > total) chance += mine.chance * theirs.chance;
      }
    }
    return chance;
  };
  const first = wins(given.persuasion, closeness + friend, given.attentive || closeness > 0);
  const second = wins(given.stealth, friend, true);
  const half = first * (1 - second);
  return {
    fooled: 1 - first,
    doubleTake: knows === "no" ? half : 0,
    impostor: knows === "no" ? 0 : half,
    unmasked: first * second,
  };
}

const sides = fc.constantFrom(4, 6, 8, 10, 12);
const trait = fc.record({
  sides,
  wildSides: sides,
  modifier: fc.integer({ min: -6, max: 8 }),
  wildCard: fc.boolean(),
});
const matchup = fc.record({
  edition: fc.constantFrom("adventure", "deluxe"),
  knowsModel: fc.constantFrom("no", "acquainted", "close", "intimate"),
  impersonating: fc.boolean(),
  knowsDeceiver: fc.boolean(),
  attentive: fc.boolean(),
  persuasion: trait,
  stealth: trait,
  notice: trait,
});

test("the odds agree with an enumeration of the dice to 1e-12", () => {
  fc.assert(
    fc.property(matchup, (given) => {
      const actual = odds(given);
      for (const [outcome, chance] of Object.entries(enumerate(given)))
        expect(actual[outcome]).toBeCloseTo(chance, 12);
    }),
    { seed: 5, numRuns: 120 },
  );
});

test("a Wild Card's d6 passes the inattentive three times in four", () => {
  expect(passingOdds({ sides: 6, wildCard: true })).toBeCloseTo(3 / 4, 12);
});

test("no bonus saves a critical failure in the Adventure edition", () => {
  const gifted = { sides: 6, modifier: 10, wildCard: true };
  expect(passingOdds(gifted)).toBeCloseTo(35 / 36, 12);
  expect(passingOdds(gifted, "deluxe")).toBeCloseTo(1, 12);
});
