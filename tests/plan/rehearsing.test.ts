import { expect, test } from "vitest";
import { EMPTY_SHEET, type Sheet } from "../../src/rules/sheet.ts";
import type { Skill } from "../../src/rules/skills.ts";
import { edited, set } from "../../src/site/plan/model/edits.ts";
import { termsOf } from "../../src/site/plan/model/rehearsing.ts";
import { UNBOUND } from "../../src/site/plan/model/schema.ts";
import { HOUSE, wordsOf } from "./house.ts";

const skill = (id: string, value: number, uses: Skill["uses"], dice: Skill["dice"] = "d20"): Skill => ({
  ...{ id, label: id, value, uses, dice },
  source: "sheet",
});
const person = (sheet: Partial<Sheet>, ...skills: Skill[]) => ({
  name: "Wren",
  sheet: { ...EMPTY_SHEET, ...sheet },
  skills,
});

test("each move takes a member's best usual skill, or else the best of all as a stretch", () => {
  const { plan } = edited({ plan: HOUSE, bindings: UNBOUND }, [
    set("obstacles", "safe", { skills: ["ARCANA"] }),
  ]);
  const skills = [skill("lie", 4, ["lying"]), skill("arcana", 5, ["lore"]), skill("lockpicks", 9, ["tools"])];
  expect(termsOf(plan, [person({}, ...skills)], new Map(), "dnd5e").crew).toMatchObject([
    {
      lie: { value: 4 },
      reinforce: { value: 5, stretch: false },
      tackle: { value: 9, stretch: false },
      keepWatch: { value: 9, stretch: true },
      obstacles: { safe: { value: 5, stretch: false } },
    },
  ]);
});

test("a bound person's threshold comes from his sheet, in Pathfinder against the best liar's level", () => {
  const crew = [
    person({ level: 3 }, skill("lie", 1, ["lying"])),
    person({ level: 5 }, skill("lie", 14, ["lying"])),
  ];
  const people = new Map([
    ["cook", person({ score: 21, int: 18, perception: 12 })],
    ["page", person({})],
  ]);
  const thresholds = (...given: Parameters<typeof termsOf>) => [
    termsOf(...given).system,
    termsOf(...given).thresholds,
  ];
  expect(thresholds(HOUSE, crew, people, "pf2e")).toEqual(["pf2e", { cook: 14 }]);
  expect(thresholds(HOUSE, crew, people, "homebrew")).toEqual(["dnd5e", { cook: 21 }]);
  expect(thresholds(HOUSE, [person({}, skill("lie", 12, ["lying"], "3d6"))], people, "homebrew")).toEqual([
    "hero",
    { cook: 12 },
  ]);
});

test("a member with no skills is refused by name", () => {
  expect(wordsOf(() => termsOf(HOUSE, [person({})], new Map(), "dnd5e"))).toContain("Wren");
});
