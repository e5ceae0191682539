import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { bluff } from "../../src/rules/index.ts";
import { SEEDED, reasonOf } from "./bluff-helpers.ts";

const { poolOf, deplete, judge } = bluff;
const between = (min, max) => fc.integer({ min, max });

describe("the skill roll", () => {
  test.each([
    [12, 11],
    [13, 12],
    [0, 9],
    [-2, 9],
    [-3, 8],
  ])("a characteristic of %i rolls %i-", (value, roll) => {
    expect(bluff.characteristicRoll(value)).toBe(roll);
  });

  test("only the full skill needs PRE", () => {
    expect(bluff.skillRoll({ boughtAs: "proficiency" })).toEqual({ roll: 11, points: 2 });
    expect(reasonOf(() => bluff.skillRoll({ boughtAs: "full" }))).toBe("argumentNotWhole");
  });

  test("a 3 succeeds and an 18 fails, with no margin to the contrary", () => {
    expect(bluff.check({ target: 6, modifier: -9, roll: 3 })).toEqual({ success: true, margin: 0 });
    expect(bluff.check({ target: 25, roll: 18 })).toEqual({ success: false, margin: 0 });
    expect(bluff.check({ target: 11, roll: 13 })).toEqual({ success: false, margin: -2 });
  });
});

describe("modifiers", () => {
  test("a duty never helps the bluffer", () => {
    const [conflict, commitment] = bluff.ROWS.filter(({ group }) => group === "duty");
    const sums = conflict.picks.flatMap((one) =>
      commitment.picks.map((other) => bluff.modifierDice({ picks: [other.id, one.id] })),
    );
    expect(sums).toEqual([0, 0, 0, 0, 0, -1, 0, -1, -2]);
  });

  test("outside the target and duty groups, two rows describe the target", () => {
    const rows = bluff.ROWS.filter(({ target, group }) => target !== ["target", "duty"].includes(group));
    expect(rows.map(({ id }) => id)).toEqual(["demandDangerous", "repeated"]);
  });
});

describe("the audience", () => {
  test.each([
    [3, 0, 4],
    [4, 2, 8],
    [249, 12, 250],
    [250, 14, 500],
    [31_999_999, 46, 32_000_000],
    [8_000_000_000, 48, undefined],
  ])("%i people cost %i dice, and the next go at %s", (headcount, penalty, next) => {
    expect([bluff.crowdPenalty(headcount), bluff.nextDoubling(headcount)]).toEqual([penalty, next]);
  });

  test("the direct pace splits nothing, and takes a point for company", () => {
    expect(bluff.share({ dice: 9, headcount: 40, pace: "direct" })).toEqual({
      shared: 9,
      extra: 0,
      points: 1,
    });
    expect(bluff.share({ dice: 0, headcount: 1, pace: "direct" })).toEqual({
      shared: 2,
      extra: 0,
      points: 0,
    });
  });

  test("the limit of 200 is on the pool, not on the dice before they are split", () => {
    expect(bluff.share({ dice: 401, headcount: 2 })).toEqual({ shared: 200, extra: 1, points: 0 });
    expect(reasonOf(() => bluff.share({ dice: 402, headcount: 2 }))).toBe("poolTooLarge");
  });

  test("with the same dice, a larger audience never gets more shared dice", () => {
    const size = fc.oneof(between(1, 300), between(1, 50_000_000));
    const paces = fc.constantFrom(...bluff.PACES);
    fc.assert(
      fc.property(between(-10, 200), size, size, paces, (dice, one, other, pace) => {
        const shared = (headcount) => bluff.share({ dice, headcount, pace, massCommunication: true }).shared;
        expect(shared(Math.max(one, other))).toBeLessThanOrEqual(shared(Math.min(one, other)));
      }),
      SEEDED,
    );
  });

  test.each(bluff.PACES)("at the %s pace, a crowd costs what its members would", (pace) => {
    const cost = (thresholds) => bluff.meetingCost({ pace, before: 3, thresholds });
    expect(cost([8, { threshold: 13, count: 20 }])).toBe(cost([8, ...Array(20).fill(13)]));
  });

  test("a threshold below 0 hands no dice back", () => {
    expect(bluff.meetingCost({ pace: "direct", before: 1, thresholds: [-10, 10] })).toBe(2);
  });
});

describe("brackets", () => {
  test("losing two 1s drops the article's first guard, and not its second", () => {
    const before = poolOf([1, 1, 4, 5, 5, 5, 6, 6]);
    const after = deplete(before, { method: "lowest", dice: 2 });
    const guards = ({ total }) =>
      [0, 5].map((own) => judge({ poolTotal: total, own, threshold: 12 }).bracket);
    expect(guards(before)).toEqual(["convinced", "convinced"]);
    expect(guards(after)).toEqual(["accepting", "convinced"]);
  });

  test("a total of 0 exposes, even to a threshold below 0", () => {
    expect(judge({ poolTotal: 4, own: -6, threshold: -15 })).toEqual({
      total: 0,
      margin: 15,
      bracket: "exposed",
    });
    expect(judge({ poolTotal: 7, own: -6, threshold: -15 }).bracket).toBe("accepting");
  });

  test("the bracket holds for the points that are left, and drops with one more", () => {
    fc.assert(
      fc.property(between(0, 70), between(-20, 40), between(-15, 25), (poolTotal, own, threshold) => {
        const after = (lost) => judge({ poolTotal: poolTotal - lost, own, threshold }).bracket;
        const left = bluff.pointsLeft({ poolTotal, own, threshold });
        expect(after(left)).toBe(after(0));
        if (after(0) === "exposed") expect(left).toBe(0);
        else expect(after(left + 1)).not.toBe(after(0));
      }),
      SEEDED,
    );
  });

  test("from convinced up, a listener has +10 INT against being talked round", () => {
    expect(bluff.BRACKETS.map((bracket) => bluff.resistance({ int: 8, bracket }))).toEqual([8, 8, 8, 18, 18]);
  });
});

describe("the pool", () => {
  test("faces keep their order, and the earliest of equals leaves", () => {
    const pool = poolOf([6, 2, 5, 6, 1]);
    expect(deplete(pool, { method: "highest", dice: 1 }).faces).toEqual([2, 5, 6, 1]);
    expect(bluff.leavingIndexes(pool, { method: "lowest", dice: 4 })).toEqual([0, 1, 2, 4]);
  });

  test.each([
    [[4, 3, 6], 1, [3]],
    [[5, 4, 6], 1, [4]],
    [[6, 5, 1], 1, [5]],
    [[4, 4, 6], 2, [4, 4]],
    [[1, 2, 6], 2, [2, 6]],
  ])("of %j, the middle %i are %j", (faces, dice, gone) => {
    expect(bluff.leavingIndexes(poolOf(faces), { method: "middle", dice }).map((at) => faces[at])).toEqual(
      gone,
    );
  });

  test.each(bluff.METHODS)("losing more than is held by %s spends the pool", (method) => {
    const pool = { faces: [2, 4, 6], held: 2, total: 9 };
    expect(deplete(pool, { method, dice: 5_000_000 })).toEqual({ faces: [], held: 0, total: 0 });
    expect(bluff.leavingIndexes(pool, { method, dice: 2 })).toEqual([0, 1, 2]);
    expect(deplete(pool, { method, dice: 0 })).toEqual(pool);
  });

  test("a proportionate half goes up", () => {
    expect(deplete(poolOf([3, 4]), { method: "proportionate", dice: 1 }).total).toBe(4);
  });

  test("a dismissed die leaves once, and one that is gone takes nothing", () => {
    const pool = bluff.dismiss(poolOf([4, 2, 4]), 4);
    expect(pool).toEqual({ faces: [4, 2], held: 2, total: 6 });
    expect(bluff.dismiss(pool, 5)).toEqual(pool);
    expect(bluff.dismiss({ ...pool, held: 1 }, 2)).toEqual(poolOf([]));
  });

  test("a changed face moves the total by the difference, and never below 0", () => {
    const pool = { faces: [6, 2], held: 2, total: 3 };
    expect(bluff.changeFace(pool, 1, 5)).toEqual({ faces: [6, 5], held: 2, total: 6 });
    expect(bluff.changeFace(pool, 0, 1).total).toBe(0);
  });
});

describe("time", () => {
  test("erosion charges whole intervals, and time wound back is not refunded", () => {
    const at = (now, charged) => bluff.erosion({ per: "turn", start: -6, now, charged });
    expect([at(5.9), at(6), at(-100), at(6, 4), at(54, 4)]).toEqual([0, 1, 0, 4, 5]);
  });
});

test.each([
  ["argumentNotWhole", () => bluff.check({ target: NaN, roll: 9 })],
  ["argumentNotWhole", () => bluff.share({ dice: 2.5, headcount: 1 })],
  ["argumentNotWhole", () => judge({ poolTotal: "12", threshold: 3 })],
  ["argumentTooLow", () => bluff.losePoints(poolOf([3]), -1)],
  ["argumentTooLow", () => deplete(poolOf([3]), { method: "lowest", dice: -1 })],
  ["argumentTooHigh", () => bluff.check({ target: 11, roll: 19 })],
  ["argumentUnknown", () => deplete(poolOf([3]), { method: "constructor", dice: 1 })],
  ["argumentUnknown", () => bluff.erosion({ per: "week", start: 0, now: 1 })],
  ["argumentNotList", () => poolOf("123")],
  ["argumentNotRecord", () => bluff.reinforce(null, [3])],
  ["argumentNotTime", () => bluff.erosion({ per: "turn", start: 0, now: Infinity })],
  ["notAFace", () => poolOf([7])],
  ["notAFace", () => poolOf(Array(2))],
  ["poolTooLarge", () => bluff.reinforce(poolOf(Array(200).fill(1)), [1])],
  ["wrongFaceCount", () => deplete(poolOf([3, 3, 3]), { method: "rolled", dice: 2, rolled: [1] })],
  ["noSuchDie", () => bluff.changeFace(poolOf([3]), -1, 2)],
  ["unknownPick", () => bluff.modifierDice({ picks: ["demand"] })],
  ["twoPicksInRow", () => bluff.modifierDice({ picks: ["inCombat", "inCombat"] })],
  ["pickNeedsThreat", () => bluff.modifierDice({ picks: ["repeated"] })],
  ["commitmentNeedsConflict", () => bluff.modifierDice({ picks: ["dutyCommitment.strong"] })],
  ["noAudience", () => bluff.share({ dice: 4, headcount: 0 })],
  ["needsMassCommunication", () => bluff.share({ dice: 4, headcount: 251, pace: "direct" })],
])("bad input is refused by name: %s (%#)", (reason, act) => {
  expect(reasonOf(act)).toBe(reason);
});
