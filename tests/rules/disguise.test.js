import { describe, expect, test } from "vitest";
import lang from "../../lang/en.json" with { type: "json" };
import * as disguise from "../../src/rules/disguise/index.ts";

const botch = { total: 5, criticalFailure: true };

describe("trait rolls", () => {
  test("aces add up, and the better die takes the modifier", () => {
    expect(disguise.traitRoll({ sides: 4, modifier: -2 }, { trait: [4, 4, 1], wild: [6, 2] })).toEqual({
      total: 7,
      criticalFailure: false,
    });
  });

  test("a larger wild die aces on its own highest face", () => {
    const trait = { sides: 4, wildCard: true, wildSides: 8 };
    expect(disguise.traitRoll(trait, { trait: [2], wild: [8, 6] }).total).toBe(14);
  });

  test("a 1 after an ace is no critical failure", () => {
    expect(disguise.traitRoll({ sides: 4 }, { trait: [4, 1], wild: [1] }).criticalFailure).toBe(false);
  });

  test("a Benny keeps the better roll, and never a botched one", () => {
    expect(disguise.afterBenny({ total: 3 }, { total: 4 })).toEqual({ total: 4 });
    expect(disguise.afterBenny({ total: 3 }, { total: 2 })).toEqual({ total: 3 });
    expect(disguise.afterBenny({ total: 3 }, botch)).toEqual({ total: 3 });
    expect(disguise.afterBenny({ total: 3 }, botch, "deluxe")).toBe(botch);
  });

  test("only the Adventure edition bars a Benny after a critical failure", () => {
    expect(disguise.bennyBar(botch, 1)).toBe("bennyAfterCriticalFailure");
    expect(disguise.bennyBar(botch, 1, "deluxe")).toBeNull();
  });
});

describe("modifiers", () => {
  test("an outranked master keeps the bonus to Persuasion", () => {
    expect(disguise.listModifiers({ master: true, appliedByMaster: true, professionalStealth: 3 })).toEqual([
      { id: "master", persuasion: 2, stealth: 0 },
      { id: "professionalStealth", persuasion: 0, stealth: 3 },
    ]);
  });

  test.each([
    ["deluxe", false, 1],
    ["deluxe", true, 3],
    ["adventure", false, 0],
    ["adventure", true, 2],
  ])(
    "in %s, with looks fitting: %s, Charisma 3 of which 2 is looks gives %i",
    (edition, looksFit, persuasion) => {
      expect(disguise.modifiers({ edition, looksFit, charisma: 3, looks: 2 })).toEqual({
        persuasion,
        stealth: 0,
      });
    },
  );

  test("Wounds cost at most 3 and Fatigue at most 2", () => {
    expect(disguise.modifiers({ wounds: 4, fatigue: 3 })).toEqual({ persuasion: -5, stealth: -5 });
  });

  test("a situation beyond 2 earns a warning", () => {
    expect([-3, -2, 2, 3].map(disguise.isExtremeSituation)).toEqual([true, false, false, true]);
  });

  test("Master of Disguise needs d8 in both skills", () => {
    expect(disguise.masterShortfalls({ persuasion: { sides: 8 }, stealth: { sides: 6 } })).toEqual([
      "stealth",
    ]);
    expect(disguise.masterShortfalls({ persuasion: null, stealth: { sides: 8 } })).toEqual(["persuasion"]);
  });

  test("knowing the model counts only while there is one, and adds to knowing the deceiver", () => {
    const wife = { knowsModel: "intimate", knowsDeceiver: true, attentive: false };
    expect(disguise.bonuses({ ...wife, impersonating: true })).toEqual({ persuasion: 6, stealth: 2 });
    expect(disguise.bonuses(wife)).toEqual({ persuasion: 2, stealth: 2 });
    expect(disguise.isAttentive({ ...wife, impersonating: true })).toBe(true);
    expect(disguise.isAttentive(wife)).toBe(false);
  });
});

test.each([
  ["traitDie", () => disguise.traitRoll({ sides: 7 }, { trait: [1] })],
  ["traitFaces", () => disguise.traitRoll({ sides: 6 }, { trait: [6] })],
  ["traitFaces", () => disguise.traitRoll({ sides: 6 }, { trait: [5, 2] })],
  ["traitFaces", () => disguise.traitRoll({ sides: 6 }, { trait: [] })],
  ["wildDie", () => disguise.traitRoll({ sides: 6, wildCard: true }, { trait: [2] })],
  ["disguiseNumber", () => disguise.modifiers({ situation: NaN })],
  ["disguiseNumber", () => disguise.passesInattentive({ total: NaN })],
  ["disguiseChoice", () => disguise.modifiers({ edition: "explorer" })],
  ["bennyNoneLeft", () => disguise.requireBenny({ total: 2 }, 0)],
  ["bennyAfterCriticalFailure", () => disguise.afterBenny(botch, { total: 9 })],
  [
    "traitRollMissing",
    () => disguise.observe({ persuasion: { total: 4 }, notice: [{ total: 9 }, { total: 9 }] }),
  ],
])("bad input is refused as %s, which has a sentence", (reason, act) => {
  expect(act).toThrow(expect.objectContaining({ reason }));
  expect(lang.BRAZEN.Refusal).toHaveProperty(reason);
});
