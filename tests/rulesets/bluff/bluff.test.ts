import { describe, expect, test } from "vitest";
import { bluffKind } from "../../../src/rulesets/bluff/model/kind.ts";
import { ARTICLE, OTHER, SPY, laboratory, refused } from "./table.ts";

describe("the opening", () => {
  test("the article's guards stand at 33 and 38, and after two more people at 31 and 36", async () => {
    const { start, wits } = laboratory();
    const bluff = await start({ method: "lowest" });
    const totals = () => bluff.view().observers.map(({ secrets }) => secrets?.total);
    expect(totals()).toEqual([33, 38]);
    await bluff.send("meet", { observers: [wits("A"), wits("B")] });
    expect(totals()).toEqual([31, 36, 31, 31]);
    expect(bluff.brackets()).toEqual(["accepting", "convinced", "accepting", "accepting"]);
  });

  test("a failed roll leaves no pool, and takes no further loss", async () => {
    const bluff = await laboratory().start({}, [6, 6, 2]);
    expect(bluff.view(SPY)).toMatchObject({ status: "failed", total: undefined });
    await expect(bluff.send("deplete")).rejects.toMatchObject(refused("failed"));
  });

  test("a bluffer without the skill rolls an assumed 6-", async () => {
    const { start, table } = laboratory();
    const bluff = await start({ bluffer: table.person("Thug") });
    expect(bluff.view()).toMatchObject({ check: { target: 6 }, secrets: { rollSource: "assumed" } });
  });

  test.each([
    ["noAudience", { observers: [] }],
    ["noInt", { observers: [{ name: "Van" }] }],
    ["noName", { observers: [{ int: 10 }] }],
    ["unknownPerson", { observers: [{ uuid: "Actor.gone" }] }],
    ["typedSkillRoll", { roll: "high" }],
    ["poolTooLarge", { dice: 200, pace: "direct" }],
    ["unknownPick", { picks: ["luck"] }],
    ["notTargetPick", { observers: [{ name: "A", int: 9, picks: ["inCombat"] }] }],
    ["twoPicksInRow", { picks: ["targetNaive"], observers: [{ name: "A", int: 9, picks: ["targetNaive"] }] }],
    ["needsMassCommunication", { observers: [{ name: "Crowd", int: 9, count: 251 }] }],
    ["textTooLong", { claim: "x".repeat(501) }],
    ["malformed", { pace: "brisk" }],
  ])("%s is refused before a die is rolled", async (reason, options) => {
    const { start, table } = laboratory();
    await expect(start(options)).rejects.toMatchObject(refused(reason));
    expect(table.faces).toEqual(ARTICLE);
    expect(table.flags.size).toBe(0);
  });

  test("a player starts only their own bluff, with no numbers of their own and none of their dice", async () => {
    const { table, bluffer, guards } = laboratory();
    const command = { type: "start", bluffer, observers: guards };
    await expect(table.start("bluff", command, OTHER)).rejects.toMatchObject(refused("notYours"));
    const cheats = [
      { dice: 9 },
      { roll: 18 },
      { picks: ["targetNaive"] },
      { observers: [{ ...guards[0], int: 1 }] },
    ];
    for (const cheat of cheats) {
      await expect(table.start("bluff", { ...command, ...cheat }, SPY)).rejects.toMatchObject(
        refused("gmNumbers"),
      );
    }
    table.faces.push(6, 6, 6);
    const id = await table.ask({ kind: "bluff", command, dice: [{ sides: 6, faces: [1, 1, 1] }] }, SPY);
    expect(table.view(bluffKind, id).status).toBe("failed");
    await expect(table.send(id, "undo", {}, SPY)).rejects.toMatchObject(refused("gmOnly"));
  });
});

describe("meeting people", () => {
  test("someone met before costs nothing and is no step", async () => {
    const { start, guards } = laboratory();
    const bluff = await start({ pace: "perEncounter" });
    const before = bluff.read();
    await bluff.send("meet", { observers: [...guards, { uuid: "Actor.First" }] });
    expect(bluff.read()).toEqual(before);
  });

  test("a hidden observer is judged, and is counted and paid for only once shown", async () => {
    const { start, wits } = laboratory();
    const bluff = await start({ pace: "perPerson", method: "highest" });
    const before = bluff.read(SPY);
    await bluff.send("meet", { observers: [wits("Lurker", 5, { hidden: true })] });
    expect(bluff.brackets()).toEqual(["convinced", "convinced", "convinced"]);
    expect(bluff.read(SPY)).toEqual(before);
    await bluff.send("meet", { observers: [wits("Lurker", 20)] });
    expect(bluff.view(SPY)).toMatchObject({
      total: 27,
      observers: [{}, {}, { name: "Lurker", bracket: "convinced" }],
    });
  });

  test("a newcomer's own modifiers are dice for or against that total alone", async () => {
    const { start, wits } = laboratory();
    const bluff = await start();
    await bluff.send("meet", { observers: [{ ...wits("Zealot"), picks: ["targetZealot"] }] }, 6, 6);
    expect(bluff.view().observers.map(({ secrets }) => secrets?.total)).toEqual([33, 38, 21]);
    expect(JSON.stringify(bluff.read(SPY))).not.toContain("targetZealot");
  });

  test("own dice are rolled once: a further modifier adds to them, and a dismissed surprise stays away", async () => {
    const { start, wits } = laboratory();
    const bluff = await start();
    const picks = ["targetCovered", "unexpectedMeeting"];
    await bluff.send("meet", { observers: [{ ...wits("Porter"), picks }] }, 6, 6, 6, 4);
    await bluff.send("dismiss");
    await bluff.send(
      "setObserver",
      { observer: bluff.observer(2), picks: [...picks, "targetNaive"] },
      1,
      1,
      1,
      1,
      1,
    );
    expect(bluff.view().observers[2]?.secrets).toMatchObject({ own: [6, 6, 6, 1], total: 52 });
  });

  test("what is typed for someone who steps into view counts", async () => {
    const { start, wits } = laboratory();
    const bluff = await start();
    await bluff.send("meet", { observers: [wits("Lurker", 12, { hidden: true })] });
    await bluff.send("meet", { observers: [{ ...wits("Lurker"), int: 5, picks: ["targetNaive"] }] }, 3);
    expect(bluff.view().observers[2]?.secrets).toMatchObject({ threshold: 5, own: [3] });
  });

  test("an observer keeps their numbers until the GM reads the sheet again", async () => {
    const { start, wits } = laboratory();
    const bluff = await start();
    wits("First", 3);
    await bluff.send("reinforce", { dice: 1 }, 1);
    expect(bluff.brackets()[0]).toBe("convinced");
    await bluff.send("refresh", { observer: bluff.observer(0) });
    expect(bluff.brackets()[0]).toBe("certain");
  });
});

describe("the pool", () => {
  test("whoever is exposed stays so until cleared, and a spent bluff can be reinforced", async () => {
    const bluff = await laboratory().start();
    await bluff.send("deplete", { dice: 99 });
    const observer = bluff.observer(0);
    await expect(bluff.send("clear", { observer })).rejects.toMatchObject(refused("stillExposed"));
    await bluff.send("reinforce", { dice: 3 }, 6, 6, 6);
    expect(bluff.brackets()).toEqual(["exposed", "exposed"]);
    await bluff.send("clear", { observer });
    expect(bluff.brackets()).toEqual(["doubtful", "exposed"]);
  });

  test("a pool takes its 200th die and not its 201st", async () => {
    const bluff = await laboratory().start();
    await expect(bluff.send("reinforce", { dice: 193 })).rejects.toMatchObject(refused("poolTooLarge"));
    await bluff.send("reinforce", { dice: 192 });
    expect(bluff.view().pool?.held).toBe(200);
  });

  test("a request to reinforce is answered once, and again after an undo", async () => {
    const bluff = await laboratory().start();
    await bluff.send("approve", { request: "m1" }, 1, 1);
    for (const type of ["approve", "decline"]) {
      await expect(bluff.send(type, { request: "m1" })).rejects.toMatchObject(refused("answered"));
    }
    await bluff.send("undo");
    await bluff.send("decline", { request: "m1" });
    expect(bluff.view(SPY)).toMatchObject({ total: 33, answered: { m1: 0 } });
  });

  test("the GM can set the total, a face, a threshold and a bracket, which then wears down", async () => {
    const bluff = await laboratory().start();
    await bluff.send("setFace", { index: 0, face: "6" });
    expect(bluff.view(SPY).total).toBe(38);
    await bluff.send("setObserver", { observer: bluff.observer(1), threshold: 40 });
    await bluff.send("setObserver", { observer: bluff.observer(0), bracket: "accepting" });
    expect(bluff.brackets(SPY)).toEqual(["accepting", "doubtful"]);
    await bluff.send("setTotal", { total: 33 });
    expect(bluff.brackets(SPY)).toEqual(["accepting", "exposed"]);
    await bluff.send("setTotal", { total: 32 });
    expect(bluff.brackets(SPY)[0]).toBe("doubtful");
  });

  test("a convinced listener resists with 10 more INT, and if talked round joins the speaker", async () => {
    const bluff = await laboratory().start();
    await bluff.send("setObserver", { observer: bluff.observer(0), bracket: "doubtful" });
    expect(bluff.view().observers.map(({ secrets }) => secrets?.resistance)).toEqual([12, 22]);
    await bluff.send("talk", { speaker: bluff.observer(0), observer: bluff.observer(1) });
    expect(bluff.brackets(SPY)).toEqual(["doubtful", "doubtful"]);
  });
});

describe("the die of an unexpected meeting", () => {
  const surprise = { dice: 6, picks: ["unexpectedMeeting"] };

  test("leaves after two of the bluffer's own turns, each counted once", async () => {
    const { start, bluffer, guards } = laboratory();
    const bluff = await start(surprise);
    await bluff.send("turn", { key: "1", token: bluffer, actor: "Actor.Vesper" });
    await bluff.send("turn", { key: "1", token: bluffer, actor: "Actor.Vesper" });
    await bluff.send("turn", { key: "2", token: guards[0]?.uuid, actor: "Actor.First" });
    expect(bluff.view().pool).toMatchObject({ total: 33, apart: 7 });
    await bluff.send("turn", { key: "3", token: bluffer, actor: "Actor.Vesper" });
    expect(bluff.view(SPY).pool).toMatchObject({ total: 27, held: 7, lost: [6] });
  });

  test("is told from its twin, and once lost takes nothing more", async () => {
    const bluff = await laboratory().start(surprise);
    await bluff.send("slip", { dice: 1 });
    expect(bluff.view().pool?.apart).toBe(6);
    await bluff.send("slip", { dice: 1 });
    await expect(bluff.send("dismiss")).rejects.toMatchObject(refused("noSurprise"));
  });

  test("can be one observer's own", async () => {
    const { start, wits } = laboratory();
    const bluff = await start();
    await bluff.send("meet", { observers: [{ ...wits("Porter"), picks: ["unexpectedMeeting"] }] }, 4);
    expect(bluff.view().observers[2]?.secrets?.total).toBe(37);
    await bluff.send("dismiss");
    expect(bluff.view().observers[2]?.secrets?.total).toBe(33);
  });
});

describe("time", () => {
  test("erosion carries part intervals over, and time wound back is not charged twice", async () => {
    const bluff = await laboratory().start({ erosion: "minute" });
    const totals = [];
    for (const seconds of [59, 1, 90, -120, 120, 30]) {
      await bluff.pass(seconds);
      totals.push(bluff.view(SPY).total);
    }
    expect(totals).toEqual([33, 32, 31, 31, 31, 30]);
  });

  test("a jump worth 5 points is charged, and one worth 6 waits for the GM unseen", async () => {
    const bluff = await laboratory().start({ erosion: "hour" });
    await bluff.pass(5 * 3600);
    const before = bluff.read(SPY);
    await bluff.pass(6 * 3600);
    expect(bluff.read(SPY)).toEqual(before);
    await bluff.send("jump", { charge: true });
    expect(bluff.view(SPY).total).toBe(22);
    await expect(bluff.send("jump", { charge: true })).rejects.toMatchObject(refused("answered"));
  });

  test("a jump made by mistake can be wound back and waived, and erosion goes on", async () => {
    const bluff = await laboratory().start({ erosion: "minute" });
    await bluff.pass(86_400);
    await bluff.pass(-86_400);
    await bluff.send("jump", { charge: false });
    await bluff.pass(60);
    expect(bluff.view().total).toBe(32);
  });

  test("the first Turn in company is free, and moving on stops the cost", async () => {
    const { start, guards } = laboratory();
    const bluff = await start({ lingering: "dice", method: "lowest" });
    await bluff.pass(23);
    expect(bluff.view().total).toBe(33);
    await bluff.pass(1);
    expect(bluff.view().total).toBe(31);
    await bluff.send("part");
    await bluff.pass(600);
    await bluff.send("configure", { lingering: "point" });
    await bluff.send("meet", { observers: guards });
    await bluff.pass(36);
    expect(bluff.view().total).toBe(29);
  });

  test("a world setting is a default, and changing it leaves a running bluff alone", async () => {
    const { start, table } = laboratory();
    table.options.method = "highest";
    const bluff = await start();
    table.options.method = "lowest";
    await bluff.send("deplete");
    expect(bluff.view().total).toBe(21);
  });
});

describe("secrets", () => {
  test("from a secret loss until the reveal, players know of no number", async () => {
    const { start, wits } = laboratory();
    const bluff = await start();
    await bluff.send("deplete", { secret: true }, 6, 5);
    await bluff.send("meet", { observers: [wits("A"), wits("B")] }, 1, 2);
    await bluff.send("reinforce", {}, 3, 3);
    const known = bluff.read(SPY);
    expect(known?.view).toMatchObject({ secrecy: "veiled", total: undefined });
    expect(known?.view.pool).toBeUndefined();
    expect(bluff.brackets(SPY)).toEqual([undefined, undefined, undefined, undefined]);
    expect(
      known?.history
        .slice(0, 3)
        .map(({ event }) => JSON.stringify({ ...event, who: undefined, by: undefined })),
    ).toEqual(['{"type":"reinforced","dice":2}', '{"type":"met"}', '{"type":"veiled"}']);
    await bluff.send("reveal");
    expect(bluff.view(OTHER).total).toBe(25);
  });

  test("a player's blind bluff runs for them even when it has failed, and does not exist for others", async () => {
    const bluff = await laboratory().start({ blind: true }, [6, 6, 6]);
    expect(bluff.view().status).toBe("failed");
    expect(bluff.view(SPY).status).toBe("running");
    expect(bluff.view(SPY).check).toBeUndefined();
    expect(bluff.read(OTHER)).toBeUndefined();
  });

  test("a failed blind bluff can be played out, and its player reads what they would after a success", async () => {
    const readings = [];
    for (const faces of [[6, 6, 6], ARTICLE]) {
      const { start, wits } = laboratory();
      const bluff = await start({ blind: true }, faces);
      await bluff.send("meet", { observers: [wits("Porter")] });
      for (const type of ["deplete", "slip", "approve", "end"]) await bluff.send(type, { request: "m1" });
      readings.push(bluff.read(SPY));
    }
    expect(readings[0]?.history).toHaveLength(6);
    expect(readings[0]).toEqual(readings[1]);
  });

  test("a name that the token does not show is not stored for players", async () => {
    const { start, wits } = laboratory();
    const bluff = await start({
      observers: [wits("Assassin", 12, { named: false, token: "Scene.a.Token.b" })],
    });
    expect(bluff.view(SPY).observers[0]?.name).toBe("Someone");
    expect(JSON.stringify(bluff.read(SPY))).not.toContain("Assassin");
  });

  test.each([
    ["the bracket drops", "slip", {}],
    ["the bluff is veiled", "deplete", { dice: 1, method: "lowest", secret: true }],
    ["the observer's turn ends", "turn", { key: "1", actor: "Actor.First" }],
    ["it is undone", "undo", {}],
    ["the bluff ends", "end", {}],
  ])("the DCV effect goes when %s", async (_when, type, command) => {
    const bluff = await laboratory().start();
    await bluff.send("unguard", { observer: bluff.observer(0) });
    await bluff.pass(11);
    expect(bluff.view().observers[0]?.secrets?.unguarded).toMatchObject({ bracket: "convinced" });
    await bluff.send(type, command);
    expect(bluff.view().observers[0]?.secrets?.unguarded).toBeUndefined();
  });

  test("the DCV effect is refused for a player character, and where it would tell a secret", async () => {
    const { start, wits } = laboratory();
    const bluff = await start({
      observers: [wits("Rook", 3, { player: true }), wits("Lurker", 3, { hidden: true })],
    });
    const unguard = (index: number) => bluff.send("unguard", { observer: bluff.observer(index) });
    await expect(unguard(0)).rejects.toMatchObject(refused("dcvNpcOnly"));
    await expect(unguard(1)).rejects.toMatchObject(refused("dcvSecret"));
  });
});
