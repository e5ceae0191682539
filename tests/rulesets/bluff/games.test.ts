import { expect, test } from "vitest";
import { STYLES } from "../../../src/rules/bluff/styles.ts";
import { Refusal } from "../../../src/rules/refusal.ts";
import { totalOf } from "../../../src/rules/sum.ts";
import { gameIn } from "../../../src/rulesets/bluff/model/skill.ts";
import { thresholdParts, totalParts } from "../../../src/rulesets/bluff/model/sums.ts";
import { seeded } from "../../engine/table.ts";
import { OTHER, SPY, laboratory } from "./table.ts";

const PICKS = ["means.apparent", "targetZealot", "unexpectedMeeting", "demand.ridiculous", "targetCovered"];

test.each([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12])("in random game %i every sum adds up", async (seed) => {
  const random = seeded(seed * 101);
  const any = <T>(list: readonly T[]) => list[Math.floor(random() * list.length)];
  const chance = () => random() < 0.3;
  const { table, start, friend } = laboratory(seed);
  const d20 = seed % 3 === 0;
  if (d20) table.person("Vesper", { deception: 9, level: 2 }, { player: true });
  const people = Array.from({ length: 9 }, (_, index) => {
    const level = any(["calm", "uneasy", "lockdown"] as const);
    table.briefings.set(`Actor.P${index}`, { level, picks: chance() ? ["targetNaive"] : [] });
    return { uuid: table.person(`P${index}`, { int: 8 + index, score: 12 + index }, { hidden: index > 6 }) };
  });
  table.sees = () => !chance();
  const crew = [friend("Rook"), { ...friend("Wren"), quiet: true }];
  const terms = {
    style: any(STYLES),
    crew,
    picks: PICKS.filter(chance),
    observers: people.slice(0, 3),
    blind: chance(),
  };
  const bluff = await start(terms, []);

  let steps = 0;
  for (let turn = 0; turn < 30; turn++) {
    const observer = any(bluff.view().observers)?.id ?? "";
    const [type, command] = any<[string, object]>([
      ["limpOn", {}],
      ["meet", { observers: people.filter(chance) }],
      ["slip", {}],
      ["deplete", { secret: chance() }],
      ["rollFor", {}],
      ["workOn", { observer }],
      ["answer", { answer: "roll" }],
      ["modify", { picks: PICKS.filter(chance) }],
      ["join", friend("Lark")],
      ["leave", { by: bluff.view().crew.at(1)?.id }],
      ["alarm", { observers: { [observer]: { level: any(["calm", "alert"]), told: chance() } } }],
      ["setObserver", { observer, bracket: any(["doubtful", "convinced"]), int: 9 }],
      ["reveal", {}],
      ["move", { move: any(["reinforce", "workOn"]), target: observer, by: any(bluff.view().crew)?.id }],
      ["stay", {}],
      ["giveAsset", { name: "A favour", skill: "11-" }],
      ["spend", { asset: any(bluff.view().assets)?.id }],
    ]);
    await bluff.send(type, command).then(
      () => steps++,
      (error) => expect(error).toBeInstanceOf(Refusal),
    );

    const view = bluff.view();
    for (const each of view.observers) {
      expect(totalOf(totalParts(each, view))).toBe(each.secrets?.total);
      expect(totalOf(thresholdParts(each.secrets, gameIn(view)))).toBe(each.secrets?.threshold);
      if (view.question?.askers.includes(each.id) && view.secrecy === "open")
        expect(each.bracket).toBe("doubtful");
    }
    const known = bluff.view(SPY);
    if (known.sum) expect(totalOf(known.sum.parts)).toBe(totalOf(view.sum?.parts ?? []));
    expect(bluff.view(OTHER)).toEqual(known);
  }
  expect(steps).toBeGreaterThan(2);
});
