import { describe, expect, test } from "vitest";
import { MOVES } from "../../src/rules/heist/moves.ts";
import { LIE, byWorth, findSkill, listsSkills } from "../../src/rules/skills.ts";
import { readSheet, readSkills } from "../../src/systems/sheet.ts";

const skillsOf = (actor, options) => readSkills(actor, options, readSheet(actor, options));
const bestSkill = (skills, uses) =>
  skills.filter((skill) => skill.uses.some((use) => uses.includes(use))).sort(byWorth)[0];
const suggested = (skills) =>
  Object.fromEntries(Object.entries(MOVES).map(([move, { uses }]) => [move, bestSkill(skills, uses)?.label]));

describe("dnd5e", () => {
  const totals = { dec: 7, per: 4, ste: 2, ath: 3, prc: 1, ins: 5, med: 9 };
  const names = { dec: "Täuschen", per: "Persuasion", ste: "Stealth", ath: "Athletics", ins: "Insight" };
  const rogue = (system = {}, dnd5e = {}) => ({
    flags: { dnd5e },
    system: {
      skills: Object.fromEntries(
        Object.entries(totals).map(([key, total]) => [key, { total, value: Number(key === "dec") }]),
      ),
      tools: { thief: { total: 6, value: 1, ability: "dex" } },
      ...system,
    },
  });
  const globals = {
    CONFIG: {
      DND5E: { skills: Object.fromEntries(Object.entries(names).map(([key, label]) => [key, { label }])) },
    },
    dnd5e: { documents: { Trait: { keyLabel: (key, { trait }) => `${trait} ${key}` } } },
  };
  const options = { system: "dnd5e", globals };

  test("each move is suggested the best of its skills and tools, and never Medicine", () => {
    expect(suggested(skillsOf(rogue(), options))).toEqual({
      reinforce: "Täuschen",
      workOn: "Insight",
      tackle: "tool thief",
      keepWatch: "Insight",
      headOff: "Athletics",
    });
  });

  test("advantage counts in the suggestion", () => {
    const actor = rogue();
    Object.assign(actor.system.skills.ste, { roll: { mode: 1 } });
    expect(suggested(skillsOf(actor, options)).headOff).toBe("Stealth");
  });

  test.each(["lie", "dec", "DEC", " täuschen "])("Deception is found as %j", (name) => {
    expect(findSkill(skillsOf(rogue(), options), name)).toMatchObject({ id: LIE, key: "dec", value: 7 });
  });

  test("exhaustion lowers every roll under the 2024 rules, unless she is immune", () => {
    const attributes = { exhaustion: 2 };
    const values = (actor, version) => {
      const world = { ...options, setting: () => version };
      return [readSheet(actor, world).sheet.deception, findSkill(skillsOf(actor, world), "thief").value];
    };
    expect(values(rogue({ attributes }), "modern")).toEqual([3, 2]);
    expect(values(rogue({ attributes }), "legacy")).toEqual([7, 6]);
    const traits = { ci: { value: new Set(["exhaustion"]) } };
    expect(values(rogue({ attributes, traits }), "modern")).toEqual([7, 6]);
  });

  test("Reliable Talent counts where she is proficient, and Halfling Luck everywhere", () => {
    const skills = skillsOf(rogue({}, { reliableTalent: true, halflingLucky: true }), options);
    expect(findSkill(skills, "dec").luck).toEqual({ floor: 10, rerollsOne: true });
    expect(findSkill(skills, "ste").luck).toEqual({ floor: 1, rerollsOne: true });
  });

  test("a Deception typed over the sheet's is a plain d20, and her other skills stay the system's", () => {
    const skills = skillsOf(rogue(), {
      ...options,
      typed: { deception: "+1" },
      typedOver: { deception: true },
    });
    expect(skills.filter(({ id }) => id === LIE)).toEqual([
      { id: LIE, label: "Täuschen", dice: "d20", value: 1, uses: ["lying"], source: "typed", mode: "normal" },
    ]);
    expect(findSkill(skills, "Stealth").key).toBe("ste");
  });
});

describe("pf2e", () => {
  /** `bonuses` are by roll option. */
  const statistic = (label, mod, bonuses = {}, more = {}) => ({
    label,
    mod,
    dc: { value: 10 + mod },
    withRollOptions: ({ extraRollOptions }) =>
      statistic(
        label,
        extraRollOptions.reduce((sum, option) => sum + (bonuses[option] ?? 0), mod),
      ),
    ...more,
  });
  const actor = {
    perception: statistic("Perception", 5, { "action:lie": 1 }),
    skills: {
      deception: statistic("Deception", 8, { "action:impersonate": 4 }),
      thievery: statistic("Thievery", 7),
      "heraldry-lore": statistic("Heraldry Lore", 9, {}, { lore: true }),
    },
  };

  test("skills, lores and Perception are listed", () => {
    expect(suggested(skillsOf(actor, { system: "pf2e" }))).toEqual({
      reinforce: "Heraldry Lore",
      workOn: "Perception",
      tackle: "Thievery",
      keepWatch: "Perception",
      headOff: undefined,
    });
  });

  test("an effect on lies counts for the listener's DC, and one on impersonation for a speaker who poses", () => {
    const skills = skillsOf(actor, { system: "pf2e" });
    expect(readSheet(actor, { system: "pf2e" }).sheet.score).toBe(16);
    expect(findSkill(skills, "perception").value).toBe(5);
    expect(findSkill(skills, LIE)).toMatchObject({ value: 8, posing: 12 });
  });
});

test("Hero's skills are listed with their rolls, but not one that is switched off or has none", () => {
  const item = (name, XMLID, roll, more) => ({
    id: name,
    name,
    type: "skill",
    system: { XMLID, roll, ...more },
  });
  const items = [
    item("Bluff", "CUSTOMSKILL", "13-"),
    item("Picks", "LOCKPICKING", "14-"),
    item("Gadget", "SECURITY_SYSTEMS", "18-", { active: false }),
    item("French", "LANGUAGES", null),
  ];
  expect(skillsOf({ items }, { system: "hero6efoundryvttv2" })).toMatchObject([
    { id: LIE, dice: "3d6", value: 13, uses: ["lying"] },
    { id: "Picks", dice: "3d6", value: 14, uses: ["tools"] },
  ]);
});

test("in any other system, skills are typed or come from a reader, and what is no skill is left out", () => {
  const skills = [
    { label: "Sneak", roll: "+4", uses: ["stealth", "flying"] },
    { label: "Odd", roll: "d7" },
    null,
  ];
  const typed = skillsOf({ lie: "12-" }, { system: "other", paths: { bluffRoll: "lie" }, typed: { skills } });
  expect(typed).toMatchObject([
    { id: LIE, value: 12, source: "sheet" },
    { label: "Sneak", dice: "d20", value: 4, uses: ["stealth"], source: "typed" },
  ]);
  expect(listsSkills(typed)).toBe(false);
  expect(listsSkills(skillsOf({}, { system: "other", reader: () => ({ skills }) }))).toBe(true);
});

test.each(["dnd5e", "pf2e", "hero6efoundryvttv2", "swade"])(
  "an empty actor of %s has no skills",
  (system) => {
    for (const actor of [{}, null, { system: { skills: 7 }, skills: "x", items: 3 }])
      expect(skillsOf(actor, { system })).toEqual([]);
  },
);
