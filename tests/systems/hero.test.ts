import { expect, test } from "vitest";
import { bluffSkillItem, dcvEffectChanges } from "../../src/systems/hero-documents.ts";
import { readHero } from "../../src/systems/hero.ts";
import { heroActor, heroSkill } from "./actors.ts";

test.each([
  ["automaton", 18, -3],
  ["computer", null, -3],
  ["ai", null, -3],
  ["base2", null, null],
])("an actor of type %s has PRE %s and INT %s", (type, pre, int) => {
  expect(readHero(heroActor([], type))).toMatchObject({ pre, int });
});

test.each([
  [heroSkill("  BLUFF ", "12-"), 12],
  [heroSkill("Bluff (officials)", "12-"), 12],
  [heroSkill("Silver tongue", "12-", { ALIAS: "bluff [PRE]" }), 12],
  [heroSkill("Acting", "12-", { XMLID: "ACTING", NAME: "Bluff" }), 12],
  [heroSkill("Täuschen", "12-"), 12],
  [heroSkill("Bluff", null), null],
  [heroSkill("Bluff climbing", "12-"), null],
  [{ ...heroSkill("Bluff", "12-"), type: "power" }, 12],
  [{ ...heroSkill("Bluff", "12-", { XMLID: "ORATORY", xmlTag: "SKILL" }), type: "equipment" }, 12],
  [{ ...heroSkill("Bluff", "12-", { XMLID: "MINDCONTROL" }), type: "power" }, null],
  [{ ...heroSkill("Bluff", "12-", { active: false }), type: "power" }, null],
  [{ ...heroSkill("Bluff", "12-", { active: true }), type: "equipment", isActive: false }, null],
])("the Bluff skill is found however it was entered (%#)", (item, roll) => {
  expect(readHero(heroActor([item]), { names: { bluff: "täuschen" } }).bluffRoll).toBe(roll);
});

test("of several Bluff skills the best counts, and a blank setting matches nothing", () => {
  const items = [heroSkill("Bluff", "9-"), heroSkill("Bluff (cards)", "14-"), heroSkill("", "17-")];
  expect(readHero(heroActor(items), { names: { bluff: "" } }).bluffRoll).toBe(14);
});

test("Persuasion, Acting and reputations are offered", () => {
  const reputation = (name, type, roll, ADDER) => ({
    name,
    type,
    system: { XMLID: "REPUTATION", roll, ADDER },
  });
  const sheet = readHero(
    heroActor([
      heroSkill("Überreden", "13-", { XMLID: "PERSUASION" }),
      heroSkill("Schauspiel", "8-", { XMLID: "ACTING" }),
      reputation("Hero", "perk", "11-", [{ XMLID: "HOWWELL" }]),
      reputation("Killer", "disadvantage", "8-", [{ XMLID: "EXTREME" }]),
    ]),
  );
  expect(sheet).toMatchObject({ persuasionRoll: 13, actingRoll: 8 });
  expect(sheet.reputations).toEqual([
    { name: "Hero", level: "11" },
    { name: "Killer", level: "Extreme" },
  ]);
});

test.each([
  ["familiarity", "8", 1],
  ["proficiency", "11", 2],
  ["full", "15", 7],
])("a Bluff skill bought as %s rolls %s- for %i points", (boughtAs, ROLL, LEVELS) => {
  expect(bluffSkillItem({ boughtAs, pre: 18, levels: 2, name: "Bluff" })).toMatchObject({
    name: "Bluff",
    type: "skill",
    system: { XMLID: "CUSTOMSKILL", ROLL, LEVELS, BASECOST: 0, FAMILIARITY: false, PROFICIENCY: false },
  });
});

test("the DCV effect has each Foundry version's shape, and only the top two brackets have one", () => {
  const half = { key: "system.characteristics.dcv.max", value: "0.5", priority: 45 };
  const none = { key: "system.characteristics.dcv.max", value: "0", priority: 50 };
  expect(dcvEffectChanges("convinced", 13)).toEqual({ changes: [{ ...half, mode: 1 }] });
  expect(dcvEffectChanges("certain", 13)).toEqual({ changes: [{ ...none, mode: 5 }] });
  expect(dcvEffectChanges("convinced", 14)).toEqual({ system: { changes: [{ ...half, type: "multiply" }] } });
  expect(dcvEffectChanges("certain", 14)).toEqual({ system: { changes: [{ ...none, type: "override" }] } });
  expect(dcvEffectChanges("accepting", 14)).toBeUndefined();
});

test("a skill or a reputation bought as a power counts while it is switched on", () => {
  const power = (XMLID, active) => ({ name: "Mask", type: "power", system: { XMLID, roll: "14-", active } });
  const read = (active) =>
    readHero(heroActor(["REPUTATION", "ACTING", "PERCEPTION"].map((id) => power(id, active))));
  expect(read(true)).toMatchObject({
    actingRoll: 14,
    perception: 14,
    reputations: [{ name: "Mask", level: "14" }],
  });
  expect(read(false)).toMatchObject({ actingRoll: null, perception: null, reputations: [] });
});

test("½ DCV is left out beside another multiplier of DCV, and DCV 0 is not", () => {
  const key = "system.characteristics.dcv.max";
  const prone = { system: { changes: [{ key, value: 0.5, type: "multiply" }] } };
  const oldProne = { changes: [{ key, value: "0.5", mode: 1 }] };
  const dodge = {
    changes: [
      { key, mode: 2 },
      { key: "system.characteristics.ocv.max", mode: 1 },
    ],
  };
  expect(dcvEffectChanges("convinced", 14, [dodge, prone])).toEqual({ system: { changes: [] } });
  expect(dcvEffectChanges("convinced", 13, [oldProne])).toEqual({ changes: [] });
  expect(dcvEffectChanges("convinced", 13, [dodge]).changes).toHaveLength(1);
  expect(dcvEffectChanges("certain", 14, [prone]).system.changes).toHaveLength(1);
});
