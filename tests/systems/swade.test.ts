import { expect, test } from "vitest";
import { EMPTY_SHEET, withoutLooks } from "../../src/rules/sheet.ts";
import { masterOfDisguiseItem } from "../../src/systems/swade-documents.ts";
import { readSwade } from "../../src/systems/swade.ts";
import { swadeActor, swadeSkill } from "./actors.ts";

const edge = (name, swid = "none") => ({ name, type: "edge", system: { swid } });

test.each(["vehicle", "group"])("a %s has no traits", (type) => {
  expect(readSwade({ ...swadeActor(), type })).toEqual(EMPTY_SHEET);
});

test("a skill is found by its swid first, then by its English name or the setting's", () => {
  const items = [
    swadeSkill("Persuasion", "none", { die: { sides: 4 } }),
    swadeSkill("Charm", "persuasion", { die: { sides: 12 } }),
    swadeSkill("STEALTH", "none", { die: { sides: 10 } }),
    swadeSkill("Perception", "perception", { die: { sides: 6 } }),
  ];
  const { persuasion, stealth, notice } = readSwade(swadeActor(items), { names: { notice: "perception" } });
  expect([persuasion.sides, stealth.sides, notice.sides]).toEqual([12, 10, 6]);
});

test("a modifier adds every effect that always applies, and offers the others", () => {
  const [blessed, gear, cursed] = [1, 2, -4].map((value) => ({ label: `Effect ${value}`, value }));
  const effects = [
    { ...gear, value: "+2" },
    { label: "At court", value: 2, ignore: true },
    { label: "Luck", value: "1d4" },
  ];
  const skill = swadeSkill("Persuasion", "persuasion", {
    die: { sides: 12, modifier: 2 },
    "wild-die": { sides: 8 },
    effects,
  });
  const globalMods = { trait: [blessed], spirit: [cursed], agility: [gear] };
  const sheet = readSwade(swadeActor([skill], { stats: { globalMods } }));
  expect(sheet.persuasion).toEqual({
    sides: 12,
    modifier: 1,
    wildSides: 8,
    unskilled: false,
    parts: [gear, blessed, cursed],
    conditional: [{ label: "At court", value: 2 }],
  });
  expect(sheet.stealth).toMatchObject({ sides: 4, modifier: -1, unskilled: true, parts: [blessed] });
});

test.each([
  [{ wounds: { value: 5, ignored: 1 } }, -3],
  [{ wounds: { value: 1, ignored: 2 }, fatigue: { value: 1 } }, -1],
  [{ wounds: { value: 2 }, fatigue: { value: 2, ignored: 1 }, woundsOrFatigue: { ignored: 1 } }, -2],
  [{ woundsOrFatigue: { ignored: 2 }, status: { isDistracted: true } }, -2],
  [{}, 0],
  [{ wounds: null, fatigue: "tired" }, null],
])("%j is a penalty of %s", (system, penalty) => {
  expect(readSwade(swadeActor([], system)).penalty).toBe(penalty);
});

test("Very Attractive replaces Attractive, Noble adds, and Charisma brings Deluxe's values", () => {
  const edges = [edge("Attractive"), edge("Sehr attraktiv", "very-attractive"), edge("noble")];
  expect(readSwade(swadeActor(edges))).toMatchObject({ looks: 4, charisma: null });
  const additionalStats = { charisma: { value: 6 } };
  expect(readSwade(swadeActor(edges, { additionalStats }))).toMatchObject({ looks: 6, charisma: 6 });
});

test("an Edge's effect for looks can be taken out of Persuasion, so that it is not counted twice", () => {
  const effects = [
    { label: "Attraktiv", value: 1 },
    { label: "Gift", value: 2 },
  ];
  const items = [edge("Attraktiv", "attractive"), swadeSkill("Persuasion", "persuasion", { effects })];
  const { persuasion, looks } = readSwade(swadeActor(items));
  expect([persuasion.modifier, looks]).toEqual([3, 1]);
  expect(withoutLooks(persuasion)).toMatchObject({ modifier: 2, parts: [effects[1]] });
});

test("the Edge that Brazen makes is found under any name", () => {
  expect(readSwade(swadeActor([masterOfDisguiseItem("Meister", "")])).masterOfDisguise).toBe(true);
});

test("encumbrance costs Agility skills 2, and a Joker gives every trait 2", () => {
  const items = [
    swadeSkill("Stealth", "stealth", { attribute: "agility" }),
    swadeSkill("Persuasion", "persuasion"),
  ];
  const actor = swadeActor(items, { encumbered: true });
  const modifiers = (given) =>
    ["stealth", "persuasion", "notice"].map((key) => readSwade(given)[key].modifier);
  expect(modifiers(actor)).toEqual([-2, 0, -2]);
  expect(modifiers({ ...actor, hasJoker: true })).toEqual([0, 2, 0]);
  expect(readSwade({ ...actor, hasJoker: true }, { localize: (key) => `<${key}>` }).stealth.parts).toEqual([
    { label: "<SheetEffect.encumbered>", value: -2 },
    { label: "<SheetEffect.joker>", value: 2 },
  ]);
});

test("Elan is kept apart, for a Benny's reroll", () => {
  const bennyTrait = [{ label: "Elan", value: 2 }];
  const sheet = readSwade(
    swadeActor([swadeSkill("Notice", "notice")], { stats: { globalMods: { bennyTrait } } }),
  );
  expect(sheet).toMatchObject({ bennyEffects: bennyTrait, notice: { modifier: 0 } });
});

test("Conviction counts for a Wild Card who has it active, in a world that uses it", () => {
  const actor = swadeActor([], { details: { conviction: { active: true } } });
  const world = (on) => ({ setting: (key) => key === "enableConviction" && on });
  expect(readSwade(actor, world(true)).conviction).toBe(true);
  expect(readSwade(actor, world(false)).conviction).toBe(false);
  expect(readSwade({ ...actor, isWildcard: false }, world(true)).conviction).toBe(false);
  expect(readSwade(swadeActor(), world(true)).conviction).toBe(false);
});

test("Aristocrat is offered unticked, once", () => {
  const read = (effects) =>
    readSwade(swadeActor([edge("Adel", "aristocrat"), swadeSkill("Persuasion", "persuasion", { effects })]));
  const offered = { looks: 0, persuasion: { modifier: 0, conditional: [{ label: "Adel", value: 2 }] } };
  expect(read([])).toMatchObject(offered);
  expect(read([{ label: "Adel", value: 2, ignore: true }])).toMatchObject(offered);
});

test("a skill's die can be a d1", () => {
  expect(readSwade(swadeActor([swadeSkill("Notice", "notice", { die: { sides: 1 } })])).notice.sides).toBe(1);
});
