import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { movesOpen } from "../../../src/rulesets/bluff/model/open-moves.ts";
import { player } from "../../engine/table.ts";
import {
  BY_FOUR,
  MISSES,
  BOTCHES,
  MAKES_IT,
  OTHER,
  SPY,
  WALK_IN,
  crewOfFour,
  laboratory,
  refused,
} from "./table.ts";

describe("a room", () => {
  test("begins with new people, leaves the others behind, and gives everyone a move again", async () => {
    const { bluff, wits, move } = await crewOfFour();
    await move(0, { move: "reinforce", degree: "success" });
    await bluff.send("meet", { observers: [wits("Cook")] });
    expect(bluff.view(SPY).observers.map(({ present }) => present)).toEqual([false, false, true]);
    expect([bluff.view(SPY).moved, bluff.told(SPY)?.type]).toEqual([[], "entered"]);
  });

  test("does not begin for those who join it, or for someone hidden", async () => {
    const { bluff, wits, move, ids } = await crewOfFour();
    await move(0, { move: "reinforce", degree: "success" });
    await bluff.send("meet", { observers: [wits("Cook")], join: true });
    const before = bluff.read(SPY);
    await bluff.send("meet", { observers: [wits("Lurker", 5, { hidden: true })] });
    expect(bluff.read(SPY)).toEqual(before);
    expect(bluff.view().observers.every(({ present }) => present)).toBe(true);
    expect(bluff.view().moved).toEqual([ids[0]]);
  });

  test("someone left behind falls no lower than doubtful and asks nothing, until the crew is back", async () => {
    const { bluff, wits } = await crewOfFour();
    await bluff.send("meet", { observers: [wits("Dolt", 1)] });
    await bluff.send("slip");
    expect([bluff.view().question, ...bluff.brackets()]).toEqual([
      undefined,
      "doubtful",
      "doubtful",
      "doubtful",
    ]);
    await bluff.send("meet", { observers: [{ id: bluff.observer(0) }] });
    expect(bluff.view().question?.askers).toEqual([bluff.observer(0)]);
    expect(bluff.view().observers.map(({ present }) => present)).toEqual([true, false, false]);
  });

  test("someone left behind can still be told, or brought along", async () => {
    const { bluff, wits, guards } = await crewOfFour();
    await bluff.send("meet", { observers: [wits("Cook")] });
    await bluff.send("alarm", { observers: { [bluff.observer(0)]: { told: true } } });
    await bluff.send("meet", { observers: [guards[1]], join: true });
    expect(bluff.view().observers).toMatchObject([
      { bracket: "exposed", present: false },
      { present: true },
      { present: true },
    ]);
  });

  test("whoever waits for an answer follows the crew", async () => {
    const { bluff, wits } = await crewOfFour();
    await bluff.send("slip");
    await bluff.send("meet", { observers: [wits("Dolt", 1)] });
    expect(bluff.view().observers.every(({ present }) => present)).toBe(true);
  });

  test("in a blind bluff, one whose question was never put stays behind, and asks it later", async () => {
    const { bluff, wits } = await crewOfFour({ blind: true });
    await bluff.send("slip");
    await bluff.send("meet", { observers: [wits("Dolt", 1)] });
    expect(bluff.view(SPY).observers.map(({ present }) => present)).toEqual([false, false, true]);
    expect(bluff.view().question).toBeUndefined();
    await bluff.send("meet", { observers: [{ id: bluff.observer(0) }] });
    expect(bluff.view().question?.askers).toEqual([bluff.observer(0)]);
  });

  test("Stay costs the lowest die and gives everyone another move", async () => {
    const { bluff, move } = await crewOfFour();
    await move(0, { move: "workOn", target: bluff.observer(0), degree: "success" });
    await bluff.send("stay");
    expect(bluff.view(SPY)).toMatchObject({ total: 18, moved: [] });
  });

  test("a companion who leaves takes nothing back, and gives nothing twice", async () => {
    const { walkIn, friend } = laboratory();
    const bluff = await walkIn();
    await bluff.send("join", friend("Rook"), ...MAKES_IT, 4);
    await bluff.send("leave", { by: bluff.companion(0) });
    expect(bluff.view().total).toBe(24);
    await bluff.send("join", friend("Rook"));
    expect(bluff.view().total).toBe(24);
  });

  test.each(["article", "standOff"])("the %s style has none", async (style) => {
    const { walkIn, wits } = laboratory();
    const bluff = await walkIn({ style });
    await bluff.send("meet", { observers: [wits("Cook")] });
    expect(bluff.view().observers.every(({ present }) => present)).toBe(true);
    expect([bluff.view().moved, movesOpen(bluff.view())]).toEqual([undefined, []]);
    await expect(bluff.send("stay")).rejects.toMatchObject(refused("noRooms"));
    await expect(bluff.send("move", { move: "reinforce" })).rejects.toMatchObject(refused("noRooms"));
  });
});

describe("a move", () => {
  test.each([
    ["strong", BY_FOUR, 3, 8],
    ["success", MAKES_IT, 2, 7],
    ["failure", MISSES, -1, 4],
    // With no site, its noise costs the highest die too.
    ["botch", BOTCHES, -2, 3],
  ])("Reinforce with a %s", async (degree, faces, dice, held) => {
    const { bluff, move } = await crewOfFour();
    await move(1, { move: "reinforce", text: "I know the Duke" }, ...faces);
    expect(bluff.told(SPY)?.attempt).toMatchObject({
      degree,
      dice,
      text: "I know the Duke",
      skill: "Acting",
    });
    expect(bluff.view().pool?.held).toBe(held);
    if (degree === "botch") expect(bluff.view().pool?.faces).toEqual([3, 4, 5]);
  });

  test("each success makes the next Reinforce harder, but the GM's own does not", async () => {
    const { bluff, move, ids, difficulty } = await crewOfFour();
    await bluff.send("reinforce");
    await move(0, { move: "reinforce" }, ...MAKES_IT);
    expect(difficulty()).toBe(12);
    await bluff.send("approve", { request: "m1", by: ids[1] });
    await move(2, { move: "reinforce" });
    expect(difficulty()).toBe(16);
    expect(bluff.view().moved).toEqual(ids.slice(0, 3));
  });

  test.each([
    ["strong", 4],
    ["success", 3],
    ["failure", -1],
  ])("Work on with a %s gives him %i dice of his own, once", async (degree, own) => {
    const { bluff, move } = await crewOfFour();
    await move(0, { move: "workOn", target: bluff.observer(0), degree }, 1, 1, 1, 1);
    expect(bluff.view().observers.map(({ secrets }) => secrets?.total)).toEqual([20 + own, 20]);
    expect(bluff.told(SPY)?.attempt).toMatchObject({ own, called: true });
    await expect(move(1, { move: "workOn", target: bluff.observer(0) })).rejects.toMatchObject(
      refused("workOnTwice"),
    );
  });

  test("the GM's own Work on is a called success that is nobody's move", async () => {
    const { bluff } = await crewOfFour();
    await bluff.send("workOn", { observer: bluff.observer(0) }, 1, 1, 1);
    expect(bluff.view()).toMatchObject({ total: 20, moved: [], observers: [{ secrets: { total: 23 } }, {}] });
    expect(bluff.told(SPY)).toMatchObject({ type: "workedOn", own: 3 });
  });

  test("another skill is a stretch, unless the GM waives it or types the number", async () => {
    const { bluff, move, ids, difficulty } = await crewOfFour();
    await move(0, { move: "reinforce", skill: "LOCKPICKING" }, ...MISSES);
    expect([difficulty(), bluff.told(SPY)?.attempt?.stretch]).toEqual([15, true]);
    await bluff.send("move", { move: "reinforce", by: ids[1], skill: "lockpicking", waive: true }, ...MISSES);
    expect(difficulty()).toBe(12);
    await bluff.send("move", { move: "reinforce", by: ids[2], skill: "+5" }, 9);
    expect(bluff.told()?.attempt).toMatchObject({ degree: "success", roll: { d20: true, total: 14 } });
  });

  test("players get the degree and never the difficulty, in which the hidden count for nothing", async () => {
    const { bluff, move, wits, table, difficulty } = await crewOfFour();
    await bluff.send("meet", { observers: [{ ...wits("Lurker", 19, { hidden: true }), perception: 19 }] });
    await move(0, { move: "reinforce" }, ...MAKES_IT);
    expect(difficulty()).toBe(12);
    const sent = JSON.stringify(table.ledgers.ofRuse(bluff.id)?.head?.step.open);
    expect(sent).toMatch(/"degree":"success"/);
    expect(sent).not.toMatch(/difficulty|threshold|margin/);
  });

  test("four players who press at once each move once, on one card", async () => {
    const { bluff, table, seats, ids } = await crewOfFour();
    const [seen, cards] = [bluff.read(SPY)?.seen, table.posts.length];
    const press = (seat) =>
      table.ask({ ruse: bluff.id, seen, command: { type: "move", move: "reinforce" } }, seat);
    const replies = await Promise.allSettled([...seats, ...seats].map(press));
    expect(replies.map((reply) => (reply.status === "fulfilled" ? "moved" : reply.reason.reason))).toEqual([
      ...Array(4).fill("moved"),
      ...Array(4).fill("alreadyMoved"),
    ]);
    expect([bluff.view(SPY).moved, table.posts.length]).toEqual([ids, cards]);
  });

  test("an undo gives the move back, also after a reload", async () => {
    const { bluff, move, table, ids } = await crewOfFour();
    await move(0, { move: "reinforce" }, ...MAKES_IT);
    await move(1, { move: "reinforce" }, ...BOTCHES);
    table.reload();
    await bluff.send("undo");
    expect(bluff.view(SPY)).toMatchObject({ moved: [ids[0]], pool: { held: 7 } });
  });

  test("is refused by name before a die is thrown", async () => {
    const { bluff, table, ids, wits } = await crewOfFour();
    await bluff.send("meet", { observers: [wits("Cook")] });
    await bluff.send("meet", { observers: [wits("Lurker", 5, { hidden: true })] });
    const [behind, , , hidden] = bluff.view().observers.map(({ id }) => id);
    table.faces.push(1);
    for (const [reason, command, seat = SPY] of [
      ["notYours", { by: ids[1] }],
      ["notYours", {}, player("Nobody")],
      ["gmDegree", { degree: "strong" }],
      ["gmDegree", { waive: true }],
      ["gmSkill", { skill: "18-" }],
      ["unknownSkill", { skill: "Flying" }],
      ["argumentUnknown", { move: "constructor" }],
      ["needsSite", { move: "keepWatch" }],
      ["notPresent", { move: "workOn", target: behind }],
      ["unknownObserver", { move: "workOn", target: hidden }],
    ] as const) {
      await expect(
        table.send(bluff.id, "move", { move: "reinforce", ...command }, seat),
      ).rejects.toMatchObject(refused(reason));
    }
    expect([table.faces, bluff.view().moved]).toEqual([[1], []]);
  });

  test("that could overfill the pool is refused", async () => {
    const { bluff, move } = await crewOfFour();
    await bluff.send("reinforce", { dice: 193 });
    await expect(move(0, { move: "reinforce" })).rejects.toMatchObject(refused("poolTooLarge"));
  });

  test("is offered only with those whom it can be aimed at", async () => {
    const { bluff, move, wits } = await crewOfFour();
    await bluff.send("meet", {
      observers: [wits("Cook", 5), wits("Page", 5), wits("Spy", 5, { hidden: true })],
    });
    await move(0, { move: "workOn", target: bluff.observer(2), degree: "success" });
    const open = [
      { move: "reinforce", targets: [] },
      { move: "workOn", targets: [{ id: bluff.observer(3), label: "Page" }] },
    ];
    expect([movesOpen(bluff.view(SPY)), movesOpen(bluff.view())]).toEqual([open, open]);
  });
});

test("a walk-in that was running at format 2 has everyone present, and takes moves", async () => {
  const { ruses, world } = JSON.parse(
    readFileSync(new URL("../../worlds/format-2.json", import.meta.url), "utf8"),
  );
  const { flags } = world.Actor.find((actor) => actor.flags.brazen?.ledgers?.[ruses.bluff]);
  const ledger = flags.brazen.ledgers[ruses.bluff];
  const { table, bluffAt } = laboratory();
  table.flags.set(ledger.home, { ledgers: { [ruses.bluff]: ledger } });
  table.reload();
  const bluff = bluffAt(ruses.bluff);
  expect(bluff.view()).toMatchObject({
    total: 32,
    moved: [],
  });
  expect(new Set(bluff.view().observers.map(({ present }) => present))).toEqual(new Set([true]));
  await bluff.send("move", { move: "reinforce", by: bluff.companion(0), degree: "success" }, 1, 1);
  expect(bluff.view()).toMatchObject({ total: 34, moved: [bluff.companion(0)] });
});

describe("an answer", () => {
  test("is rolled by the player on whom it falls, against the sharpest asker, and is no move", async () => {
    const { bluff, table, ids, difficulty } = await crewOfFour();
    await bluff.send("setObserver", { observer: bluff.observer(1), threshold: 15 });
    await bluff.send("slip");
    await bluff.send("pose", { by: ids[1] });
    await expect(table.send(bluff.id, "answer", { answer: "roll" }, SPY)).rejects.toMatchObject(
      refused("notYourQuestion"),
    );
    table.faces.push(3, 3, 3);
    await table.send(bluff.id, "answer", { answer: "roll" }, OTHER);
    expect(bluff.told(SPY)).toMatchObject({ answer: "good", own: 2, attempt: { degree: "success" } });
    expect([difficulty(), bluff.view().moved]).toEqual([15, []]);
  });

  test("falls on each member in turn, the worst liar first", async () => {
    const { bluff, ids, wits } = await crewOfFour();
    const asked = [];
    for (let room = 0; room < 5; room++) {
      await bluff.send("meet", { observers: [{ ...wits(`Sharp${room}`, 99), perception: 99 }] });
      asked.push(ids.indexOf(bluff.view().question?.by));
      await bluff.send("answer", { answer: "bad" });
    }
    expect(asked).toEqual([1, 2, 3, 0, 1]);
  });

  test("makes no noise", async () => {
    const { bluff } = await crewOfFour();
    await bluff.send("slip");
    await bluff.send("answer", { answer: "roll" }, ...BOTCHES);
    expect([bluff.view().total, ...bluff.brackets()]).toEqual([9, "exposed", "exposed"]);
  });
});

describe("what players are told", () => {
  test("a veiled answer and a companion's roll are left out, until the reveal tells them", async () => {
    const { walkIn, friend } = laboratory();
    const bluff = await walkIn();
    await bluff.send("deplete", { secret: true }, 6, 6);
    await bluff.send("answer", { answer: "bad" });
    expect(bluff.told(SPY)).toEqual({ type: "answered", who: expect.any(Array), by: expect.any(String) });
    await bluff.send("join", friend("Rook"), ...MAKES_IT);
    expect(bluff.told(SPY)).toEqual({ type: "joined", by: bluff.companion(0) });
    await bluff.send("reveal");
    expect(bluff.told(SPY)?.withheld).toMatchObject([{ answer: "bad" }, { check: { success: true } }]);
  });

  test("the pool goes behind the screen once", async () => {
    const bluff = await laboratory().walkIn();
    await bluff.send("deplete", { secret: true, dice: 1 }, 1);
    await bluff.send("deplete", { secret: true }, 6, 6);
    expect(bluff.told(SPY)).toEqual({ type: "asked", asks: [bluff.observer(0), bluff.observer(1)] });
  });

  test("someone whom the crew has watched see through it stays so out of sight", async () => {
    const { walkIn, table } = laboratory();
    const bluff = await walkIn();
    await bluff.send("setObserver", { observer: bluff.observer(0), bracket: "exposed" });
    table.sees = () => false;
    await bluff.send("look");
    expect(bluff.brackets(SPY)).toEqual(["exposed", undefined]);
  });
});

describe("a player's start", () => {
  async function proposed(options = {}) {
    const lab = laboratory();
    lab.table.options.playersRoll = false;
    const bluff = await lab.walkIn(
      { picks: ["means.demonstrated", "demand.reasonable"], ...options },
      [],
      SPY,
    );
    const terms = () => bluff.view().secrets?.proposal?.terms;
    return { ...lab, bluff, terms };
  }

  test("is a proposal unless the house rule lets her roll", async () => {
    const { bluff } = await proposed();
    expect(bluff.view(SPY)).toMatchObject({ proposal: { agreed: false }, total: undefined });
  });

  test("tells her what the GM changed, and none of his secrets", async () => {
    const { bluff, terms } = await proposed();
    await bluff.send("agree", { ...terms(), picks: ["demand.ridiculous", "targetZealot"], style: "longCon" });
    expect(bluff.told(SPY)?.changed).toEqual({
      picks: ["demand.ridiculous"],
      lifted: ["means.demonstrated", "demand.reasonable"],
      style: true,
    });
    await bluff.send("agree", { ...terms(), dice: 2 });
    expect(bluff.told(SPY)).toEqual({ type: "agreed" });
  });

  test("ends otherwise when the GM declines than when she withdraws", async () => {
    const { bluff, table } = await proposed();
    await bluff.send("end");
    expect(bluff.told(SPY)?.refused).toBe(true);
    await bluff.send("undo");
    await table.send(bluff.id, "end", {}, SPY);
    expect(bluff.told(SPY)).toEqual({ type: "ended" });
  });

  test("takes no name that she does not know from the face that she asks for", async () => {
    const { table, walkIn, bluffAt } = laboratory();
    table.options.playersRoll = false;
    const face = table.person("Steward", {}, { named: false });
    const { id } = await walkIn({ face, identity: "The old man" }, [], SPY);
    await table.send(id, "agree", bluffAt(id).view().secrets?.proposal?.terms);
    table.faces.push(...WALK_IN);
    await table.send(id, "roll", {}, SPY);
    expect(bluffAt(id).view(SPY).face?.name).toBe("The old man");
  });

  test("can be the GM's, handed to her to roll", async () => {
    const { table, walkIn } = laboratory();
    const bluff = await walkIn({ hand: true });
    expect([bluff.view(SPY).proposal, table.faces]).toEqual([{ agreed: true }, WALK_IN]);
    await table.send(bluff.id, "roll", {}, SPY);
    expect(bluff.view(SPY).total).toBe(20);
  });
});
