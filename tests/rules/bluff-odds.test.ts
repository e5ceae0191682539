import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { middleTotals } from "../../src/rules/bluff/odds-middle.ts";
import { bluff } from "../../src/rules/index.ts";
import { SEEDED, everyRoll, reasonOf } from "./bluff-helpers.ts";

const between = (min, max) => fc.integer({ min, max });
const sum = (values) => values.reduce((total, value) => total + value, 0);
const methods = fc.constantFrom(...bluff.METHODS);
const paces = fc.constantFrom(...bluff.PACES);

/** The odds from playing out each of some equally likely outcomes. */
function tally(brackets) {
  const share = (bracket) => brackets.filter((one) => one === bracket).length / brackets.length;
  return Object.fromEntries(bluff.BRACKETS.map((bracket) => [bracket, share(bracket)]));
}

function expectOdds(actual, expected) {
  expect(Object.keys(actual).sort()).toEqual(Object.keys(expected).sort());
  for (const [key, chance] of Object.entries(expected)) {
    // What cannot happen is exactly 0, so that no screen shows it as a slim chance.
    if (chance === 0) expect(actual[key], key).toBe(0);
    else expect(actual[key], key).toBeCloseTo(chance, 11);
  }
}

function totalsAfter(pool, method, dice) {
  const rolls = method === "rolled" && dice < pool.held ? everyRoll(dice) : [[]];
  return rolls.map((rolled) => bluff.deplete(pool, { method, dice, rolled }).total);
}

describe("odds agree with playing out every roll", () => {
  test.each(bluff.METHODS)("the outlook by %s", (method) => {
    for (let dice = 0; dice <= (method === "rolled" ? 3 : 5); dice++) {
      for (let lose = 0; lose <= dice + 1; lose++) {
        const totals = everyRoll(dice).flatMap((faces) => totalsAfter(bluff.poolOf(faces), method, lose));
        for (const threshold of [-35, -22, -13, -4, 2, 9]) {
          const brackets = totals.map((poolTotal) => bluff.judge({ poolTotal, threshold }).bracket);
          expectOdds(bluff.outlookOdds({ dice, lose, method, threshold }), tally(brackets));
        }
      }
    }
  });

  test("every total of nine dice by the middle method", () => {
    const factorial = (n) => (n < 2 ? 1 : n * factorial(n - 1));
    const sortedRolls = (dice, from = 1) => {
      if (dice === 0) return [[]];
      const firsts = [1, 2, 3, 4, 5, 6].slice(from - 1);
      return firsts.flatMap((face) => sortedRolls(dice - 1, face).map((rest) => [face, ...rest]));
    };
    for (let lose = 0; lose < 9; lose++) {
      const expected = Array(6 * (9 - lose) + 1).fill(0);
      for (const faces of sortedRolls(9)) {
        const repeats = [...new Set(faces)].map((face) => faces.filter((one) => one === face).length);
        const orders = repeats.reduce((ways, count) => ways / factorial(count), factorial(9));
        expected[totalsAfter(bluff.poolOf(faces), "middle", lose)[0]] += orders / 6 ** 9;
      }
      expectOdds(middleTotals(9, lose).chances, expected);
    }
  });

  test("a pool on the table", () => {
    const faces = fc.array(between(1, 6), { maxLength: 12 });
    const observers = fc.record({ threshold: between(-5, 18), own: between(-8, 8) });
    fc.assert(
      fc.property(
        faces,
        between(0, 9),
        between(0, 3),
        methods,
        observers,
        (rolled, worn, lose, method, who) => {
          const pool = bluff.losePoints(bluff.poolOf(rolled), worn);
          const brackets = totalsAfter(pool, method, lose).map(
            (poolTotal) => bluff.judge({ poolTotal, ...who }).bracket,
          );
          expectOdds(bluff.bracketOdds(bluff.tableTotals({ pool, lose, method }), who), tally(brackets));
        },
      ),
      SEEDED,
    );
  });

  test("the opening", () => {
    const openings = fc.record({
      target: between(1, 5),
      modifierDice: between(-3, 1),
      headcount: between(1, 5),
      threshold: between(-30, 14),
      pace: paces,
      ownDice: between(-1, 1),
    });
    fc.assert(
      fc.property(openings, (opening) => {
        const { target, modifierDice, threshold, ownDice } = opening;
        const owns = everyRoll(Math.abs(ownDice)).map((faces) => Math.sign(ownDice) * sum(faces));
        const expected = { ...tally(["failed"]), failed: 0 };
        for (const roll of everyRoll(3).map(sum)) {
          const { success, margin } = bluff.check({ target, roll });
          if (!success) {
            expected.failed += 1 / 216;
            continue;
          }
          const { shared, points } = bluff.share({ ...opening, dice: margin + modifierDice });
          const brackets = everyRoll(shared).flatMap((faces) =>
            owns.map((own) => bluff.judge({ poolTotal: sum(faces) - points, own, threshold }).bracket),
          );
          for (const [bracket, chance] of Object.entries(tally(brackets))) expected[bracket] += chance / 216;
        }
        expectOdds(bluff.openingOdds(opening), expected);
      }),
      { ...SEEDED, numRuns: 100 },
    );
  });
});

describe("odds sum to 1", () => {
  function expectWhole(odds) {
    expect(Object.values(odds).filter((chance) => !(chance >= 0 && chance <= 1))).toEqual([]);
    expect(sum(Object.values(odds))).toBeCloseTo(1, 11);
  }

  test("for any outlook", () => {
    const outlooks = fc.record({
      dice: between(0, 60),
      lose: between(0, 40),
      method: methods,
      threshold: between(-40, 150),
    });
    fc.assert(
      fc.property(outlooks, (outlook) => expectWhole(bluff.outlookOdds(outlook))),
      SEEDED,
    );
  });

  test.each(bluff.METHODS)("for 200 dice by %s, with every total worked out", (method) => {
    for (const lose of [1, 101, 199])
      expectWhole(bluff.outlookOdds({ dice: 200, lose, method, threshold: 1200 }));
  });

  test("for any opening", () => {
    const openings = fc.record({
      target: between(-5, 30),
      modifierDice: between(-20, 300),
      headcount: fc.oneof(between(1, 9), between(1, 40_000_000)),
      threshold: between(-40, 60),
      pace: paces,
      ownDice: between(-8, 8),
    });
    fc.assert(
      fc.property(openings, (opening) => expectWhole(bluff.openingOdds(opening))),
      SEEDED,
    );
  });
});

test("an opening past the limit of a pool still has odds", () => {
  const odds = bluff.openingOdds({ target: 11, modifierDice: 1_000_000, threshold: 11 });
  expectOdds(odds, { failed: 0.375, exposed: 0, doubtful: 0, accepting: 0, convinced: 0, certain: 0.625 });
});

test.each([
  ["poolTooLarge", { dice: 201 }],
  ["argumentTooLow", { lose: -1 }],
  ["argumentNotWhole", { threshold: NaN }],
  ["argumentUnknown", { method: "best", lose: 9 }],
])("a bad outlook is refused by name: %s", (reason, fault) => {
  const outlook = { dice: 8, lose: 2, method: "lowest", threshold: 11, ...fault };
  expect(reasonOf(() => bluff.outlookOdds(outlook))).toBe(reason);
});
