import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { bluff, d20 } from "../../src/rules/index.ts";
import { SEEDED, everyRoll, reasonOf } from "./bluff-helpers.ts";

const between = (min, max) => fc.integer({ min, max });
const sum = (values) => values.reduce((total, value) => total + value, 0);
const pairs = (parts) => parts.map(({ id, value }) => [id, value]);

describe("the opening's sum", () => {
  test("a broadcast shows each step from the margin to the pool", () => {
    const audience = { dice: 72, headcount: 16_000, massCommunication: true };
    expect(bluff.share(audience).shared).toBe(10);
    expect(pairs(bluff.shareParts(audience))).toEqual([
      ["halved", -36],
      ["crowd", -26],
    ]);
  });

  test("a whole opening shows the people and the minimum", () => {
    const parts = bluff.shareParts({ dice: 1, headcount: 3, pace: "perPerson", opening: "whole" });
    expect(pairs(parts)).toEqual([
      ["people", -2],
      ["minimum", 3],
    ]);
  });

  test("a whole opening costs what meeting the others after the first would", () => {
    const paces = fc.constantFrom("doubling", "perPerson", "none");
    fc.assert(
      fc.property(between(-5, 60), between(1, 250), paces, (dice, headcount, pace) => {
        const cost = bluff.meetingCost({
          pace,
          before: 1,
          thresholds: [{ threshold: 11, count: headcount - 1 }],
        });
        const shared = Math.max(2, dice - cost);
        expect(bluff.share({ dice, headcount, pace, opening: "whole" })).toEqual({
          shared,
          extra: 0,
          points: 0,
        });
      }),
      SEEDED,
    );
  });

  test("a commitment counts for no more than its conflict", () => {
    const parts = bluff.modifierParts({ picks: ["dutyConflict.slight", "dutyCommitment.slight"] });
    expect(pairs(parts)).toEqual([
      ["dutyConflict.slight", -1],
      ["dutyCommitment.slight", 1],
    ]);
  });
});

describe("a crew", () => {
  test("its dice show their parts and the limit", () => {
    const crew = [...Array(6).fill({ success: true }), { quiet: true }, { quiet: true }];
    const { dice, parts } = bluff.crewDice(crew);
    expect([dice, pairs(parts)]).toEqual([
      3,
      [
        ["succeeded", 6],
        ["quiet", -1],
        ["limit", -2],
      ],
    ]);
    expect(reasonOf(() => bluff.crewDice([...crew, { quiet: true }]))).toBe("crewTooLarge");
  });

  test("the worst liar is found across kinds of roll", () => {
    const members = [bluff.heroMargins(13), d20.margins({ bonus: 0 }), bluff.heroMargins(11)].map(
      (margins) => ({ margins }),
    );
    expect(bluff.worstLiar(members)).toBe(members[1]);
  });
});

describe("styles and moves", () => {
  const world = { pace: "perPerson", method: "rolled", erosion: "hour", lingering: "dice" };

  test("only the article follows the world's settings", () => {
    const columns = ["opening", "pace", "method", "erosion", "lingering", "questions", "threat"];
    expect(
      bluff.STYLES.map((style) => columns.map((column) => bluff.styleRules(style, world)[column])),
    ).toEqual([
      ["whole", "doubling", "lowest", "off", "off", true, false],
      ["whole", "none", "lowest", "off", "point", false, true],
      ["whole", "doubling", "lowest", "day", "off", true, false],
      ["split", "perPerson", "rolled", "hour", "dice", false, false],
    ]);
  });

  test("each pick of a stand-off counts once", () => {
    const used = ["violence.violent"];
    expect(bluff.standOffPicks(used).escalate.map(({ dice }) => dice)).toEqual([2, 3]);
    expect(["violence.extreme", "falter.fled"].map((pick) => bluff.standOffDice(pick, used))).toEqual([
      2, -3,
    ]);
    expect(reasonOf(() => bluff.standOffDice("violence.violent", used))).toBe("standOffPickUsed");
    expect(reasonOf(() => bluff.standOffDice("inCombat", used))).toBe("argumentUnknown");
  });

  test("a change of picks in mid-bluff is worth the difference", () => {
    expect(
      bluff.modifierChange({ picks: ["means.apparent", "inCombat"] }, { picks: ["means.demonstrated"] }),
    ).toBe(2);
  });

  test("Roll for it gains a die more than offered, or is a slip", () => {
    expect([bluff.rollForIt(true), bluff.rollForIt(true, 4), bluff.rollForIt(false, 4)]).toEqual([3, 5, -2]);
  });

  test("an observer is worked on once, and never when exposed", () => {
    const observers = [
      { bracket: "doubtful" },
      { bracket: "certain", workedOn: true },
      { bracket: "exposed" },
    ];
    expect(observers.map(bluff.workOnBar)).toEqual([null, "workOnTwice", "workOnExposed"]);
  });

  test("only one person in view asks, once, and not at an empty pool", () => {
    const changes = [{}, { askedBefore: true }, { hidden: true }, { crowd: true }, { poolTotal: 0 }];
    expect(changes.map((change) => bluff.asksQuestion({ poolTotal: 5, ...change }))).toEqual([
      true,
      false,
      false,
      false,
      false,
    ]);
  });
});

describe("the whole audience's odds", () => {
  /** Each sum of some d6 with its chance, by trying every roll. */
  const known = new Map();
  function sums(dice) {
    if (!known.has(dice)) {
      const chances = new Map();
      for (const total of everyRoll(dice).map(sum))
        chances.set(total, (chances.get(total) ?? 0) + 6 ** -dice);
      known.set(dice, [...chances]);
    }
    return known.get(dice);
  }
  const mean = (dice, value) => sum(sums(dice).map(([total, chance]) => chance * value(total)));

  test("agree with playing out every roll", () => {
    const observer = fc.record({ threshold: between(-2, 14), ownDice: between(-2, 2) });
    const openings = fc.record({
      target: between(3, 6),
      modifierDice: between(-2, 2),
      observers: fc.array(observer, { minLength: 1, maxLength: 4 }),
      pace: fc.constantFrom(...bluff.PACES),
      opening: fc.constantFrom(...bluff.OPENINGS),
    });
    fc.assert(
      fc.property(openings, between(8, 13), (opening, friend) => {
        const { target, observers } = opening;
        const holds = ({ shared, extra, points }) =>
          mean(shared, (rolled) =>
            observers.reduce((chance, { threshold, ownDice }, index) => {
              const believes = (own) =>
                bluff.judge({ poolTotal: rolled - points, own, threshold }).bracket !== "exposed";
              const withOwn = (odd) =>
                mean(Math.abs(ownDice), (own) => Number(believes(odd + Math.sign(ownDice) * own)));
              return chance * mean(index === 1 ? extra : 0, withOwn);
            }, 1),
          );
        const helps = mean(3, (roll) => Number(bluff.check({ target: friend, roll }).success));
        const expected = mean(3, (roll) => {
          const { success, margin } = bluff.check({ target, roll });
          const given = (crewDice) =>
            holds(
              bluff.share({
                ...opening,
                headcount: observers.length,
                dice: margin + opening.modifierDice + crewDice,
              }),
            );
          return success ? helps * given(1) + (1 - helps) * given(-1) : 0;
        });
        const odds = bluff.audienceOdds({
          ...opening,
          crew: [{ margins: bluff.heroMargins(friend) }, { quiet: true }],
        });
        expect(odds.holds).toBeCloseTo(expected, 12);
        expect(odds.failed + odds.seenThrough + odds.holds).toBeCloseTo(1, 12);
      }),
      { ...SEEDED, numRuns: 80 },
    );
  });

  test("for one observer they are his opening odds, at any size", () => {
    const openings = fc.record({
      modifierDice: between(-5, 190),
      threshold: between(-5, 700),
      ownDice: between(-60, 60),
    });
    fc.assert(
      fc.property(openings, (given) => {
        const opening = { ...given, margins: d20.margins({ bonus: 4, mode: "advantage" }) };
        const { seenThrough } = bluff.audienceOdds({ ...opening, observers: [given] });
        expect(seenThrough).toBeCloseTo(bluff.openingOdds(opening).exposed, 11);
      }),
      { ...SEEDED, numRuns: 40 },
    );
  });

  test("what cannot happen is exactly 0", () => {
    const sure = { margins: d20.margins({ bonus: 20 }), observers: [{ threshold: 3, ownDice: 1 }] };
    expect(bluff.audienceOdds(sure)).toMatchObject({ failed: 0, seenThrough: 0 });
    expect(bluff.audienceOdds({ target: 3, observers: [{ threshold: 13 }] }).holds).toBe(0);
  });

  test.each([
    ["as written", { target: 13, opening: "split" }, 11, 0.38],
    ["a walk-in", { target: 13, opening: "whole" }, 11, 0.77],
    ["a d20 walk-in", { margins: d20.margins({ bonus: 5 }), opening: "whole" }, 10, 0.75],
  ])("an ordinary liar gets past two guards: %s", (_, roll, threshold, chance) => {
    const { holds } = bluff.audienceOdds({
      ...roll,
      modifierDice: 3,
      observers: [{ threshold }, { threshold }],
    });
    expect(Math.abs(holds - chance)).toBeLessThan(0.01);
  });
});
