import { describe, expect, test } from "vitest";
import { player } from "../../engine/table.ts";
import { readBy, readId } from "../../../src/rulesets/bluff/model/impression.ts";
import { termsOf } from "../../../src/rulesets/bluff/model/proposal.ts";
import { worstLiarIn } from "../../../src/rulesets/bluff/model/skill.ts";
import { MADE_BY_5, OTHER, SPY, WALK_IN, laboratory, refused } from "./table.ts";

const [MADE, MISSED] = [
  [1, 2, 3],
  [6, 6, 5],
];
const STRANGER = player("Nobody");

describe("a crew", () => {
  test.each([
    ["two who play along well", 2, 0, [...MADE, ...MADE], 7],
    ["one who fails", 1, 0, MISSED, 4],
    ["three who keep quiet", 0, 3, [], 4],
    ["five who play along well", 5, 0, [MADE, MADE, MADE, MADE, MADE].flat(), 8],
  ])("with %s", async (_, playing, quiet, faces, held) => {
    const { walkIn, friend } = laboratory();
    const crew = Array.from({ length: playing + quiet }, (_, index) => ({
      ...friend(`Friend${index}`),
      quiet: index >= playing,
    }));
    const bluff = await walkIn({ crew }, [...MADE_BY_5, ...faces]);
    expect(bluff.view(SPY).pool?.held).toBe(held);
    expect(bluff.view(SPY).crew).toHaveLength(crew.length);
  });

  test("has eight companions at most, each once, and none of them is an observer", async () => {
    const { walkIn, friend, bluffer, guards } = laboratory();
    const nine = Array.from({ length: 9 }, (_, index) => ({ ...friend(`Friend${index}`), quiet: true }));
    await expect(walkIn({ crew: nine }, [])).rejects.toMatchObject(refused("crewTooLarge"));
    const eight = nine.slice(1);
    const bluff = await walkIn({
      crew: [...eight, ...eight, { uuid: bluffer }],
      observers: [...guards, ...eight],
    });
    expect([bluff.view().crew.length, bluff.view().observers.length]).toEqual([8, 2]);
    await expect(bluff.send("join", nine[0])).rejects.toMatchObject(refused("crewTooLarge"));
  });

  test("every member's player sees what the speaker's does, also of a blind bluff", async () => {
    const { walkIn, friend } = laboratory();
    const bluff = await walkIn({ crew: [friend("Rook")], blind: true }, [...MADE_BY_5, ...MADE]);
    await bluff.send("slip", { by: bluff.companion(0) });
    expect(bluff.read(OTHER)).toEqual(bluff.read(SPY));
    expect(bluff.view(OTHER)).toMatchObject({ mine: true, crew: [{ name: "Rook" }] });
    expect(bluff.view(OTHER).crew[0]?.check).toBeUndefined();
    expect(bluff.told(OTHER)).toEqual({ type: "slipped", by: bluff.companion(0) });
    expect(bluff.read(STRANGER)).toBeUndefined();
  });

  test("in a stand-off, joining and leaving change the pool, and coming back gives no second roll", async () => {
    const { walkIn, friend } = laboratory();
    const bluff = await walkIn({ style: "standOff" });
    await bluff.send("join", friend("Rook"), ...MISSED);
    expect(bluff.told(SPY)).toMatchObject({ type: "joined", check: { success: false }, dice: 1, total: 18 });
    await bluff.send("leave", { by: bluff.companion(0) }, 4);
    expect(bluff.view(OTHER)).toMatchObject({
      total: 22,
      mine: false,
      crew: [],
      formerCrew: [{ name: "Rook" }],
    });
    await bluff.send("join", friend("Rook"), ...MADE);
    expect(bluff.view(OTHER)).toMatchObject({ total: 19, mine: true, formerCrew: [] });
  });

  test("refuses an observer who joins, a speaker who leaves and a stranger's slip", async () => {
    const { walkIn, guards } = laboratory();
    const bluff = await walkIn();
    await expect(bluff.send("join", guards[0])).rejects.toMatchObject(refused("observerInCrew"));
    await expect(bluff.send("leave", { by: bluff.view().deceiver.id })).rejects.toMatchObject(
      refused("speakerStays"),
    );
    await expect(bluff.send("slip", { by: bluff.observer(0) })).rejects.toMatchObject(
      refused("unknownMember"),
    );
  });

  test("a hidden companion is not named to players until he steps into view", async () => {
    const { walkIn, friend } = laboratory();
    const crew = [friend("Shade", 11, { hidden: true, player: false })];
    const bluff = await walkIn({ crew }, [...MADE_BY_5, ...MADE]);
    await bluff.send("slip", { by: bluff.companion(0) });
    expect(JSON.stringify(bluff.read(SPY))).not.toMatch(new RegExp(`Shade|succeeded|${bluff.companion(0)}`));
    const { total } = bluff.view();
    await bluff.send("join", friend("Shade", 11, { player: false }));
    expect(bluff.view(SPY)).toMatchObject({ total, crew: [{ name: "Shade" }] });
  });

  test("a player brings other players' characters, but no NPC and no numbers", async () => {
    const { walkIn, friend, guards } = laboratory();
    await expect(walkIn({ crew: [guards[0]] }, [], SPY)).rejects.toMatchObject(refused("crewNeedsGM"));
    for (const cheat of [
      { crew: [{ ...friend("Rook"), roll: 18 }] },
      { questions: true },
      { opening: "whole" },
    ]) {
      await expect(walkIn(cheat, [], SPY)).rejects.toMatchObject(refused("gmNumbers"));
    }
    expect((await walkIn({ crew: [friend("Rook")] }, [...MADE_BY_5, ...MADE], SPY)).view().pool?.held).toBe(
      6,
    );
  });
});

describe("moves", () => {
  test("Roll for it is the asker's own roll: one die more, or a slip", async () => {
    const { walkIn, friend } = laboratory();
    const bluff = await walkIn({ crew: [{ ...friend("Rook", 8), quiet: true }] });
    const by = bluff.companion(0);
    await bluff.send("rollFor", { request: "m1", by }, 2, 3, 3, 1, 1, 1);
    expect(bluff.told(SPY)).toMatchObject({
      type: "reinforced",
      by,
      dice: 3,
      check: { target: 8 },
      total: 23,
    });
    await expect(bluff.send("rollFor", { request: "m2", by })).rejects.toMatchObject(refused("alreadyMoved"));
    await bluff.send("meet", { observers: [{ name: "Porter", int: 1 }] });
    await bluff.send("rollFor", { request: "m2", by }, 3, 3, 3);
    expect(bluff.told(SPY)).toMatchObject({ type: "slipped", by, faces: [5, 6], total: 12 });
    expect(bluff.view(SPY)).toMatchObject({ answered: { m1: 3, m2: 0 }, rolledFor: { m1: true, m2: false } });
    await expect(bluff.send("rollFor", { request: "m2" })).rejects.toMatchObject(refused("answered"));
  });

  test("without rooms, Work on gives 2 dice for the pool's lowest, once, and never to the exposed", async () => {
    const bluff = await laboratory().walkIn({ style: "standOff" });
    await bluff.send("workOn", { observer: bluff.observer(0), text: "Your shoes!" }, 6, 6);
    expect(bluff.view().observers.map(({ secrets }) => secrets?.total)).toEqual([30, 18]);
    expect(bluff.told(SPY)).toMatchObject({ type: "workedOn", text: "Your shoes!", faces: [2] });
    expect(bluff.view(SPY).observers[0]).toMatchObject({ workedOn: true, bracket: "accepting" });
    await bluff.send("setObserver", { observer: bluff.observer(1), bracket: "exposed" });
    for (const [index, reason] of ["workOnTwice", "workOnExposed"].entries()) {
      await expect(bluff.send("workOn", { observer: bluff.observer(index) })).rejects.toMatchObject(
        refused(reason),
      );
    }
  });

  test("under a veil, Work on costs its die and is wasted on one who is exposed", async () => {
    const bluff = await laboratory().walkIn({ style: "standOff" });
    await bluff.send("setObserver", { observer: bluff.observer(1), bracket: "exposed" });
    await bluff.send("deplete", { dice: 1, secret: true });
    const { held } = bluff.view().pool;
    await bluff.send("workOn", { observer: bluff.observer(1) }, 6, 6);
    expect(bluff.view().observers[1]).toMatchObject({ workedOn: true, bracket: "exposed" });
    expect(bluff.view().pool.held).toBe(held - 1);
  });

  test("Get out ends the bluff, and whoever was asking is left in doubt", async () => {
    const bluff = await laboratory().walkIn();
    await bluff.send("slip");
    await bluff.send("getOut", { request: "m1" });
    expect(bluff.view(SPY)).toMatchObject({ status: "ended", answered: { m1: 1 } });
    expect([bluff.view().question, ...bluff.brackets()]).toEqual([undefined, "doubtful", "doubtful"]);
  });

  test("a player cannot make one without the GM", async () => {
    const { walkIn, table } = laboratory();
    const bluff = await walkIn();
    for (const type of ["workOn", "getOut", "rollFor", "limpOn", "answer", "end"]) {
      const command = { observer: bluff.observer(0), answer: "good" };
      await expect(table.send(bluff.id, type, command, SPY)).rejects.toMatchObject(refused("gmOnly"));
    }
  });

  test("played out after a failed blind roll, they read as they would after a success", async () => {
    const readings = [];
    for (const faces of [[6, 6, 6], WALK_IN]) {
      const { walkIn, friend, table } = laboratory();
      const bluff = await walkIn({ blind: true, threat: true }, faces);
      await bluff.send("join", friend("Rook"));
      await bluff.send("workOn", { observer: bluff.observer(0), request: "m1" });
      table.faces.length = 0;
      await bluff.send("stay");
      await bluff.send("rollFor", { request: "m2" }, ...MADE);
      await bluff.send("move", { move: "reinforce", by: bluff.companion(0), degree: "botch" });
      await bluff.send("standOff", { pick: "falter.fled" });
      await bluff.send("modify", { picks: ["means.apparent"] });
      await bluff.send("leave", { by: bluff.companion(0) });
      await bluff.send("getOut");
      readings.push(bluff.read(SPY));
    }
    expect(readings[0]?.history).toHaveLength(9);
    expect(readings[0]).toEqual(readings[1]);
  });
});

describe("the pointed question", () => {
  /** The slip takes the pool from 20 to 9, against thresholds of 12. */
  async function asked(options: object = {}) {
    const lab = laboratory();
    const bluff = await lab.walkIn({ crew: [{ ...lab.friend("Rook", 8), quiet: true }], ...options });
    await bluff.send("slip");
    return bluff;
  }

  test("all who would fall wait on one answer, and the worst liar is suggested", async () => {
    const bluff = await asked();
    const askers = [bluff.observer(0), bluff.observer(1)];
    expect(bluff.brackets(SPY)).toEqual(["doubtful", "doubtful"]);
    expect([bluff.view(SPY).question, bluff.told(SPY)?.asks]).toEqual([
      { askers, by: bluff.companion(0) },
      askers,
    ]);
    expect(worstLiarIn(bluff.view())).toBe(bluff.companion(0));
  });

  test("a good answer gives each asker 2 dice, and nobody asks twice", async () => {
    const bluff = await asked();
    await bluff.send("answer", { answer: "good" }, 6, 6, 1, 1);
    expect([bluff.view().question, ...bluff.brackets(SPY)]).toEqual([undefined, "doubtful", "exposed"]);
    await bluff.send("setObserver", { observer: bluff.observer(0), threshold: 30 });
    expect([bluff.view().question, bluff.brackets()[0]]).toEqual([undefined, "exposed"]);
    await expect(bluff.send("answer", { answer: "good" })).rejects.toMatchObject(refused("noQuestion"));
  });

  test("a bad answer exposes them, even if the pool has recovered", async () => {
    const bluff = await asked();
    await bluff.send("reinforce", { dice: 3 }, 6, 6, 6);
    expect(bluff.brackets()).toEqual(["doubtful", "doubtful"]);
    await bluff.send("answer", { answer: "bad" });
    expect(bluff.brackets()).toEqual(["exposed", "exposed"]);
  });

  test("Roll for it is the roll of whoever must answer", async () => {
    const bluff = await asked();
    await bluff.send("answer", { answer: "roll" }, 3, 3, 3);
    expect(bluff.told(SPY)).toMatchObject({
      answer: "bad",
      by: bluff.companion(0),
      attempt: { roll: { skill: 8 } },
    });
    await bluff.send("undo");
    await bluff.send("pose", { by: bluff.view().deceiver.id, text: "Who sent you?" });
    await bluff.send("answer", { answer: "roll" }, 3, 3, 3, 6, 6, 6, 6);
    expect(bluff.told(SPY)).toMatchObject({
      answer: "good",
      text: "Who sent you?",
      attempt: { roll: { skill: 13 } },
    });
  });

  test("a hidden observer, a crowd and an empty pool ask nothing", async () => {
    const { walkIn, wits } = laboratory();
    const observers = [
      wits("Lurker", 12, { hidden: true }),
      { name: "Crowd", int: 13, count: 2 },
      wits("Guard"),
    ];
    const bluff = await walkIn({ observers });
    await bluff.send("slip");
    expect(bluff.view().question?.askers).toEqual([
      bluff.view().observers.find(({ name }) => name === "Guard")?.id,
    ]);
    await bluff.send("deplete", { dice: 9 });
    expect([bluff.view().question, ...bluff.brackets()]).toEqual([
      undefined,
      "exposed",
      "exposed",
      "exposed",
    ]);
  });

  test("needs no answer once the GM has settled where the askers stand", async () => {
    const bluff = await asked();
    await bluff.send("setObserver", { observer: bluff.observer(0), bracket: "accepting" });
    await bluff.send("setObserver", { observer: bluff.observer(1), bracket: "exposed" });
    expect([bluff.view().question, ...bluff.brackets()]).toEqual([undefined, "accepting", "exposed"]);
  });

  test("under a veil, players learn that he asks and no more", async () => {
    const readings = [];
    for (const [answer, dice] of [
      ["good", 1],
      ["roll", 9],
    ] as const) {
      const bluff = await laboratory().walkIn();
      await bluff.send("deplete", { secret: true }, 6, 6);
      expect(bluff.told(SPY)).toEqual({ type: "veiled", asks: [bluff.observer(0), bluff.observer(1)] });
      await bluff.send("deplete", { secret: true, dice }, 1);
      await bluff.send("answer", { answer });
      readings.push(bluff.read(SPY));
    }
    expect(readings[0]).toEqual(readings[1]);
  });

  test("in a blind bluff it waits until the GM puts it", async () => {
    const bluff = await asked({ blind: true });
    expect(bluff.view(SPY).question).toBeUndefined();
    await bluff.send("pose");
    expect(bluff.view(SPY).question?.by).toBe(bluff.companion(0));
  });
});

describe("proposing", () => {
  async function proposed() {
    const lab = laboratory();
    const crew = [{ ...lab.friend("Rook"), quiet: true }];
    const picks = ["demand.reasonable", "means.demonstrated"];
    const command = {
      type: "propose",
      bluffer: lab.bluffer,
      observers: lab.guards,
      style: "walkIn",
      crew,
      picks,
    };
    const bluff = lab.bluffAt(await lab.table.ask({ kind: "bluff", command }, SPY));
    const roll = (seat = SPY) => lab.table.send(bluff.id, "roll", {}, seat);
    return { ...lab, bluff, roll };
  }

  test("outlasts a reload; the GM strikes picks and adds secrets; the player rolls", async () => {
    const { bluff, table, wits, guards, roll } = await proposed();
    expect([bluff.view(OTHER).proposal, bluff.read(STRANGER)]).toEqual([{ agreed: false }, undefined]);
    await expect(roll()).rejects.toMatchObject(refused("notAgreed"));
    await expect(bluff.send("slip")).rejects.toMatchObject(refused("notRolled"));
    table.reload();
    const observers = [...guards, wits("Lurker", 5, { hidden: true })];
    await bluff.send("agree", {
      ...termsOf(bluff.view()),
      observers,
      picks: ["demand.reasonable", "targetZealot"],
    });
    expect(bluff.view(SPY)).toMatchObject({ proposal: { agreed: true }, picks: ["demand.reasonable"] });
    table.reload();
    await expect(roll(OTHER)).rejects.toMatchObject(refused("notYours"));
    table.faces.push(...WALK_IN);
    await roll();
    expect(bluff.view(STRANGER)).toMatchObject({ pool: { held: 4 }, observers: [{}, {}] });
    expect(bluff.view().observers).toHaveLength(3);
    expect(JSON.stringify(bluff.read(SPY))).not.toMatch(/Lurker|Zealot/);
    await expect(roll()).rejects.toMatchObject(refused("rolledAlready"));
  });

  test("a blind roll is made as the GM agrees", async () => {
    const { bluff } = await proposed();
    await bluff.send("agree", { ...termsOf(bluff.view()), blind: true }, 6, 6, 6);
    expect([bluff.view().status, bluff.view(SPY).status]).toEqual(["failed", "running"]);
    expect(bluff.view(SPY).proposal).toBeUndefined();
  });

  test("a refusal at the roll does not name someone who is hidden", async () => {
    const { bluff, table, wits, roll } = await proposed();
    await bluff.send("agree", { ...termsOf(bluff.view()), observers: [wits("Lurker", 5, { hidden: true })] });
    table.person("Lurker", {}, { hidden: true });
    await expect(roll()).rejects.toMatchObject({ reason: "proposalOutdated", details: {} });
  });

  test("its player can withdraw it", async () => {
    const { bluff, table, roll } = await proposed();
    await expect(table.send(bluff.id, "end", {}, OTHER)).rejects.toMatchObject(refused("gmOnly"));
    await table.send(bluff.id, "end", {}, SPY);
    await expect(roll()).rejects.toMatchObject(refused("ended"));
  });
});

describe("reading an NPC", () => {
  const [vesper, rook, villain] = ["Vesper", "Rook", "Villain"].map((name) => ({ actor: `Actor.${name}` }));

  test("gives the reader's bracket if he is bluffing her, and otherwise a believer's", async () => {
    const { walkIn, table } = laboratory();
    const observers = [{ uuid: "Actor.Vesper", int: 12 }];
    const bluff = await walkIn({ bluffer: table.person("Villain", { bluffRoll: 13 }), observers });
    expect(bluff.read(SPY)).toBeUndefined();
    expect(readBy(vesper, villain, [bluff.view()], "key")).toEqual({ bracket: "doubtful", ruse: bluff.id });
    const honest = Array.from({ length: 30 }, (_, key) =>
      readBy(rook, villain, [bluff.view()], `key ${key}`),
    );
    expect(new Set(honest.map(({ bracket }) => bracket))).toEqual(
      new Set(["accepting", "convinced", "certain"]),
    );
    await bluff.send("end");
    expect(readBy(vesper, villain, [bluff.view()], "key").ruse).toBeUndefined();
  });

  test("has one message id for each scene, reader and NPC", () => {
    const ids = [readId("s", "a", "b"), readId("s", "a", "b"), readId("t", "a", "b"), readId("s", "b", "a")];
    expect(new Set(ids).size).toBe(3);
    expect(ids[0]).toMatch(/^[0-9a-f]{16}$/);
  });
});
