import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { alarm, bluff, cards, disguise } from "../../src/rules/index.ts";
import { SEEDED, reasonOf } from "./bluff-helpers.ts";

const PEOPLE = [
  { id: "director", group: "Office", contact: "none" },
  { id: "sergeant", group: "Gate", superior: "director" },
  { id: "ann", group: "Gate", superior: "sergeant", contact: "radio" },
  { id: "bob", group: "Gate", superior: "sergeant", contact: "radio" },
  { id: "hero", group: "Gate", player: true },
];

const run = (beat, ...events) => alarm.runSite({ people: PEOPLE, events, beat });
const judged = (step, stances, beat = 0, ruse = "r") => ({ does: "judged", beat, ruse, step, stances });
const sent = ({ messages }) => messages.map(({ from, kind }) => `${from} ${kind}`);

test("each rule set gives a stance", () => {
  expect(bluff.BRACKETS.map(alarm.bluffStance)).toEqual(["knows", "doubts", "fooled", "fooled", "fooled"]);
  expect(disguise.OUTCOMES.map(alarm.disguiseStance)).toEqual(["fooled", "doubts", "knows", "knows"]);
  const outcomes = [...cards.SPOT_DEGREES, "holds", "pierced"];
  expect(outcomes.map(alarm.cardsStance)).toEqual(["fooled", "doubts", "knows", "knows", "fooled", "knows"]);
});

test("a memory costs 3 dice if he knew, and gives 2 if he was convinced by the same identity", () => {
  const convinced = { stance: "fooled", bracket: "convinced" };
  expect(alarm.memoryDice({ stance: "knows" }, false)).toBe(-3);
  expect([alarm.memoryDice(convinced, true), alarm.memoryDice(convinced, false)]).toEqual([2, 0]);
  expect(alarm.memoryDice({ stance: "fooled", bracket: "accepting" }, true)).toBe(0);
  expect(
    ["unmasked", "impostor"].map((outcome) => alarm.knowsDeceiver({ stance: "knows", outcome })),
  ).toEqual([true, false]);
});

test("a chain is refused with the names in its loop, or of the one whose superior is missing", () => {
  const loop = [
    { id: "a", superior: "b" },
    { id: "b", name: "Bo", superior: "c" },
    { id: "c", name: "Cy", superior: "b" },
  ];
  expect(() => alarm.checkChain(loop)).toThrow("superiorLoop (chain: Bo → Cy → Bo)");
  expect(() => alarm.checkChain(loop.slice(0, 2))).toThrow("superiorMissing (name: Bo)");
  expect(reasonOf(() => alarm.checkChain([{ id: "a", superior: "a" }]))).toBe("superiorLoop");
  expect(reasonOf(() => alarm.checkChain([{ id: "a" }, { id: "a" }]))).toBe("sitePersonTwice");
  expect(reasonOf(() => alarm.checkChain([{ id: "a", contact: "pigeon" }]))).toBe("argumentUnknown");
});

describe("asking", () => {
  const door = judged("1", { ann: "doubts", bob: "fooled" });

  test("a doubter is reassured, and asks again when his colleague falls", () => {
    expect(run(0, door)).toMatchObject({
      messages: [],
      questions: [{ who: "ann", answer: "reassured", colleague: "bob" }],
    });
    expect(sent(run(0, door, judged("2", { bob: "doubts" })))).toEqual(["ann concern", "bob concern"]);
    expect(sent(run(0, door, judged("2", { bob: "knows" })))).toEqual(["bob report", "ann report"]);
  });

  test("someone who was told knows whatever the pool does, and reports once", () => {
    const told = [door, judged("2", { bob: "knows" }), judged("3", { ann: "fooled" })];
    expect(run(0, ...told).stances).toContainEqual({ ruse: "r", who: "ann", stance: "knows", told: true });
    expect(sent(run(0, ...told, judged("4", { ann: "knows", bob: "knows" })))).toHaveLength(2);
  });

  test("he does not ask another group, another ruse, a player character or someone silenced", () => {
    const site = run(
      0,
      judged("1", { sergeant: "fooled" }, 0, "other"),
      judged("1", { director: "fooled", hero: "knows", bob: "knows" }),
      { does: "silenced", beat: 0, who: "bob" },
      judged("2", { ann: "doubts" }),
    );
    expect(site.messages.map(({ from, kind, status }) => [from, kind, status])).toEqual([
      ["bob", "report", "lost"],
      ["ann", "concern", "underWay"],
    ]);
  });

  test("someone with no dossier sends a runner", () => {
    expect(run(1, judged("1", { stranger: "knows" })).messages).toMatchObject([{ to: null, beats: 2 }]);
  });
});

describe("the GM's hand", () => {
  const cause = judged("1", { sergeant: "knows" });
  const [{ id: message }] = run(0, cause).messages;

  test("Now delivers at once, and only once", () => {
    const now = { does: "deliver", beat: 1, message };
    expect(run(1, cause, now)).toMatchObject({ heat: 3, warned: ["Gate", "Office"] });
    expect(run(9, cause, now, now).warnings).toHaveLength(2);
  });

  test("Hold stops the countdown until it is released", () => {
    const events = [cause, { does: "hold", beat: 1, message }, { does: "release", beat: 6, message }];
    expect(run(5, ...events).messages).toMatchObject([{ status: "held", beats: 2 }]);
    expect([7, 8].map((beat) => run(beat, ...events).heat)).toEqual([0, 3]);
  });

  test("a message with no contact arrives only by Now", () => {
    const alone = judged("1", { director: "knows" });
    const [{ id, status }] = run(99, alone).messages;
    expect([status, run(99, alone, { does: "deliver", beat: 99, message: id }).heat]).toEqual(["unsent", 3]);
  });

  test("undoing the cause takes back all that came of it, and leaves other messages their ids", () => {
    const [now, later] = [{ does: "deliver", beat: 0, message }, judged("2", { ann: "knows" }, 1, "other")];
    expect(run(9, now)).toEqual(run(9));
    const ids = (site) => site.messages.map(({ id }) => id);
    expect(ids(run(9, cause, now, later))).toEqual([message, ...ids(run(9, later))]);
  });

  test("heat can be set and cooled, and later reports add to it", () => {
    const cool = (beat) => ({ does: "cool", beat });
    const events = [{ does: "setHeat", beat: 0, heat: 4 }, cause, cool(4), cool(5), cool(6), cool(7)];
    expect([2, 3, 4, 5, 6, 7].map((beat) => run(beat, ...events).heat)).toEqual([4, 7, 5, 2, 0, 0]);
    expect([
      alarm.offersCooling(1, 3600),
      alarm.offersCooling(1, 3599),
      alarm.offersCooling(0, 3600),
    ]).toEqual([true, false, false]);
  });
});

test("a group adds heat once for each ruse, and a warning carries the level after that beat's arrivals", () => {
  const site = run(1, judged("1", { ann: "knows", bob: "knows" }), judged("1", { ann: "knows" }, 0, "other"));
  expect(site.parts.map(({ value }) => value)).toEqual([3, 3]);
  expect(new Set(site.warnings.map(({ level }) => level))).toEqual(new Set(["lockdown"]));
  expect(site.messages.filter(({ relays }) => relays).map(({ from }) => from)).toEqual(["sergeant"]);
});

test("200 people in one chain who all know send two messages each at most", () => {
  const people = Array.from({ length: 200 }, (_, n) => ({
    id: `p${n}`,
    group: `g${n}`,
    superior: n ? `p${n - 1}` : null,
  }));
  const events = [judged("1", Object.fromEntries(people.map(({ id }) => [id, "knows"])))];
  const site = alarm.runSite({ people, events, beat: 1_000_000 });
  expect([site.heat, site.messages.length, site.warned.length]).toEqual([600, 398, 200]);
});

test("in any history the parts add up to the heat, ids are unique, and the past does not change", () => {
  const who = fc.constantFrom(...PEOPLE.map(({ id }) => id));
  const beat = fc.nat(8);
  const stances = fc.dictionary(who, fc.constantFrom(...alarm.STANCES));
  const event = fc.oneof(
    {
      weight: 4,
      arbitrary: fc.record({ does: fc.constant("judged"), beat, ruse: fc.constantFrom("a", "b"), stances }),
    },
    fc.record({ does: fc.constantFrom("silenced", "concern", "report", "cool"), beat, who }),
  );
  fc.assert(
    fc.property(fc.array(event), beat, (events, then) => {
      const site = run(12, ...events);
      const heatBy = (end) =>
        site.parts.reduce((heat, part) => heat + (part.beat <= end ? part.value : 0), 0);
      expect([heatBy(12), heatBy(then)]).toEqual([site.heat, run(then, ...events).heat]);
      expect(new Set(site.messages.map(({ id }) => id)).size).toBe(site.messages.length);
      expect(JSON.parse(JSON.stringify(site))).toEqual(site);
    }),
    SEEDED,
  );
});

test("someone takes the level when he is met, and again when his group is warned", () => {
  const met = (step, who, beat) => ({ ...judged(step, {}, beat), met: [who] });
  const events = [met("a", "director", 0), met("b", "bob", 0), { does: "report", who: "ann", beat: 0 }];
  const levels = (...more) => run(2, ...events, ...more).levels.map(({ who, level }) => `${who} ${level}`);
  expect(levels()).toEqual(["director calm", "bob alert"]);
  expect(levels({ does: "cool", beat: 1 }, met("c", "bob", 2))).toEqual(["director calm", "bob uneasy"]);
});

test("a step of the alarm's own counts only while a warning stands behind it", () => {
  const fall = { ...judged("b", { bob: "knows" }, 1), alarmed: { bob: "alert" } };
  const events = [{ ...judged("a", { bob: "fooled" }), met: ["bob"] }, fall];
  expect(sent(run(2, { does: "report", who: "ann", beat: 0 }, ...events))).toContain("bob report");
  expect(run(2, ...events)).toMatchObject({ heat: 0, messages: [], retracted: [{ ruse: "r", step: "b" }] });
});

test("someone who moves to another group is asked there, and does not report again", () => {
  const moved = { does: "dossier", beat: 0, person: { id: "ann", group: "Office" } };
  const site = run(
    0,
    judged("a", { ann: "knows" }),
    moved,
    judged("b", { ann: "knows", director: "doubts" }),
  );
  expect(sent(site)).toEqual(["ann report", "director report"]);
  expect(site.questions).toMatchObject([{ who: "director", answer: "told", colleague: "ann" }]);
});

describe("in a heist", () => {
  const fates = ({ messages }) =>
    messages.map(({ from, kind, status, beats }) => `${from} ${kind} ${status} ${beats}`);

  test("those without a group form one for each room in which they were first met", () => {
    const inRoom = (room, stances) => ({ ...judged(room, stances), room });
    const events = [inRoom("hall", { a: "knows" }), inRoom("yard", { a: "knows", b: "doubts", c: "fooled" })];
    expect(sent(run(0, ...events))).toEqual(["a report"]);
    expect(run(3, ...events, inRoom("yard", { c: "knows" })).heat).toBe(6);
  });

  test("a concern is dropped once anyone of the group is fooled again, and sent anew at the next fall", () => {
    const doubt = judged("1", { sergeant: "doubts", bob: "doubts", director: "doubts" });
    const won = judged("2", { bob: "fooled" });
    expect(fates(run(0, doubt, won))).toEqual([
      "sergeant concern lost null",
      "bob concern lost null",
      "director concern unsent null",
    ]);
    expect(
      run(0, doubt, won, judged("3", { bob: "doubts" })).messages.filter(({ beats }) => beats),
    ).toHaveLength(2);
    expect(run(3, doubt, judged("2", { ann: "fooled" })).heat, "a newcomer is not fooled again").toBe(1);
    expect(run(3, doubt, { ...won, keepsConcerns: true }).heat).toBe(1);
  });

  test.each([
    [undefined, ["sergeant concern underWay 2", "sergeant report underWay 2"]],
    ["delayed", ["sergeant concern lost null", "sergeant report underWay 4"]],
    ["dropped", ["sergeant concern lost null", "sergeant report lost null"]],
  ])("a head-off with its reports %s acts once on each message", (reports, expected) => {
    const events = [judged("1", { sergeant: "doubts" }), judged("2", { sergeant: "knows" })];
    const messages = run(0, ...events).messages.map(({ id }) => id);
    const tries = [reports, "dropped"].map((each) => ({ does: "headOff", beat: 1, messages, reports: each }));
    expect(fates(run(1, ...events, ...tries))).toEqual(expected);
    expect(run(4, ...events, ...tries).heat).toBe(reports ? 0 : 3);
  });

  test("noise is heat, and the level that was reached outlasts cooling", () => {
    const stepped = new alarm.Alarm(PEOPLE);
    stepped.apply({ does: "noise", beat: 0, amount: 3 });
    stepped.apply({ does: "cool", beat: 1 });
    expect([stepped.heat, stepped.level, stepped.reached]).toEqual([2, "uneasy", "alert"]);
  });

  test("someone who can notice nothing neither reports nor passes a report on", () => {
    const down = { does: "dossier", beat: 0, person: { ...PEOPLE[1], unaware: true } };
    expect(sent(run(5, down, judged("1", { sergeant: "knows", ann: "knows" })))).toEqual(["ann report"]);
  });
});
