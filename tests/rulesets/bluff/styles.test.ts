import { describe, expect, test } from "vitest";
import { totalOf } from "../../../src/rules/sum.ts";
import { MADE_BY_5, OTHER, SPY, WALK_IN, laboratory, refused } from "./table.ts";

describe("styles", () => {
  test("a walk-in keeps all its dice for two guards, and meeting people loses the lowest", async () => {
    const { walkIn, wits } = laboratory();
    const bluff = await walkIn();
    expect(bluff.view(SPY)).toMatchObject({ style: "walkIn", pool: { held: 5, total: 20 } });
    expect(bluff.view().observers.map(({ extra }) => extra)).toEqual([undefined, undefined]);
    await bluff.send("meet", { observers: [wits("A"), wits("B")] });
    expect(bluff.told(SPY)).toMatchObject({ type: "entered", headcount: 4, faces: [2, 3], total: 15 });
  });

  test.each([
    ["standOff", { threat: true, pace: "none", lingering: "point", questions: undefined }],
    ["longCon", { threat: false, erosion: { per: "day" }, questions: true }],
    ["article", { pace: "perPerson", method: "rolled", questions: undefined }],
  ])("%s sets the rest", async (style, secrets) => {
    const { walkIn, table } = laboratory();
    table.options.pace = "perPerson";
    expect((await walkIn({ style })).view().secrets).toMatchObject(secrets);
  });

  test("the GM can change each part of a style, at the start or later", async () => {
    const bluff = await laboratory().walkIn({ opening: "split", method: "highest", questions: false });
    expect(bluff.view()).toMatchObject({
      pool: { held: 2 },
      secrets: { method: "highest", questions: undefined },
    });
    await bluff.send("configure", { questions: true });
    await bluff.send("configure", { pace: "none" });
    expect(bluff.view().secrets).toMatchObject({ questions: true, pace: "none" });
  });

  test("a secret loss is rolled, unless the GM picks otherwise", async () => {
    const bluff = await laboratory().walkIn();
    await bluff.send("deplete", { dice: 1, secret: true }, 1);
    expect(bluff.told()).toMatchObject({ method: "rolled", total: 19 });
    await bluff.send("deplete", { dice: 1, secret: true, method: "lowest" });
    expect(bluff.view().total).toBe(17);
  });
});

describe("the opening's sum", () => {
  test("leads from the margin to the pool", async () => {
    const observers = [{ name: "Crowd", int: 10, count: 16_000 }];
    const bluff = await laboratory().start({ dice: 67, observers, massCommunication: true }, MADE_BY_5);
    expect(bluff.told()?.sum).toEqual({
      headcount: 16_000,
      parts: [
        { id: "margin", value: 5 },
        { id: "custom", label: "", value: 67 },
        { id: "halved", value: -36 },
        { id: "crowd", value: -26 },
      ],
    });
    expect(totalOf(bluff.told(SPY)?.sum?.parts ?? [])).toBe(10);
  });

  test("shows players their own picks, and the GM's as one number", async () => {
    const picks = ["demand.reasonable", "targetCovered"];
    const bluff = await laboratory().walkIn({ picks, custom: [{ label: "Bribed", dice: -1 }] });
    expect(bluff.view(SPY).sum?.parts).toEqual([
      { id: "margin", value: 5 },
      { id: "pick", label: "demand.reasonable", value: 1 },
      { id: "other", value: 2 },
    ]);
    expect(totalOf(bluff.view().sum?.parts ?? [])).toBe(bluff.view().pool?.held);
  });

  test("tells players nothing that the dice do not", async () => {
    const readings = [];
    for (const dice of [-4, -9])
      readings.push((await laboratory().walkIn({ dice }, [...MADE_BY_5, 6, 6])).read(SPY));
    expect(readings[0]).toEqual(readings[1]);
  });
});

describe("modifiers in mid-bluff", () => {
  test("the difference is dice gained or lost", async () => {
    const bluff = await laboratory().walkIn({ picks: ["means.apparent"] }, [...WALK_IN, 1]);
    await bluff.send("modify", { picks: ["means.demonstrated"] }, 6);
    expect(bluff.told(SPY)).toMatchObject({
      type: "modified",
      picks: ["means.demonstrated"],
      lifted: ["means.apparent"],
      dice: 1,
      gained: true,
      total: 27,
    });
    await bluff.send("modify", { picks: [] });
    expect(bluff.view().pool).toMatchObject({ held: 5, total: 24 });
  });

  test("a pick that describes the target is not named to players", async () => {
    const bluff = await laboratory().walkIn();
    await bluff.send("modify", { picks: ["targetNaive"] }, 1);
    expect(bluff.told(SPY)).toEqual({ type: "adjusted", total: 21, delta: 1 });
  });

  test("the die of an unexpected meeting lies apart, and is the one that leaves", async () => {
    const bluff = await laboratory().walkIn();
    await bluff.send("modify", { picks: ["unexpectedMeeting"] }, 6);
    expect(bluff.view().pool).toMatchObject({ total: 26, apart: 5 });
    await bluff.send("modify", { picks: [] });
    expect(bluff.view().pool).toMatchObject({ total: 20, held: 5 });
  });

  test("the same picks again are no step", async () => {
    const bluff = await laboratory().walkIn();
    await bluff.send("modify", { picks: [] });
    expect(bluff.told()?.type).toBe("opened");
  });
});

describe("a stand-off", () => {
  test("escalates, holds and falters, and each pick counts once", async () => {
    const bluff = await laboratory().walkIn({ style: "standOff", picks: ["violence.violent"] }, [
      ...WALK_IN,
      1,
    ]);
    await bluff.send("standOff", { pick: "violence.extreme" }, 6, 6);
    expect(bluff.told(SPY)).toMatchObject({ type: "escalated", dice: 2, total: 33 });
    await bluff.send("standOff");
    expect(bluff.told(SPY)).toMatchObject({ type: "held", total: 33 });
    await bluff.send("standOff", { pick: "falter.hesitated" });
    expect(bluff.told(SPY)).toMatchObject({ type: "faltered", total: 32 });
    for (const pick of ["violence.violent", "violence.extreme", "falter.hesitated"]) {
      await expect(bluff.send("standOff", { pick })).rejects.toMatchObject(refused("standOffPickUsed"));
    }
  });

  test("needs a threat", async () => {
    const bluff = await laboratory().walkIn();
    await expect(bluff.send("standOff")).rejects.toMatchObject(refused("notStandOff"));
  });
});

describe("limping on", () => {
  test("gives a failed bluff a pool of 2, once, and its time runs from then", async () => {
    const { walkIn, table } = laboratory();
    const bluff = await walkIn({ style: "longCon" }, [6, 6, 6]);
    table.time += 3 * 86_400;
    await bluff.send("limpOn", {}, 6, 6);
    await bluff.pass(86_399);
    expect(bluff.view(SPY)).toMatchObject({ status: "running", limped: true, total: 12 });
    expect(bluff.brackets(SPY)).toEqual(["doubtful", "doubtful"]);
    await expect(bluff.send("limpOn")).rejects.toMatchObject(refused("notFailed"));
  });

  test("is a secret of a blind roll", async () => {
    const bluff = await laboratory().walkIn({ blind: true }, [6, 6, 6]);
    const before = bluff.read(SPY);
    await bluff.send("limpOn", {}, 1, 1);
    expect(bluff.read(SPY)).toEqual(before);
  });
});

describe("what the crew cannot see", () => {
  const behindWall = (_token: string, other: string) => !other.endsWith("Second");

  test("has no bracket for players, until one of them looks", async () => {
    const { walkIn, table, friend } = laboratory();
    table.sees = behindWall;
    const bluff = await walkIn({ crew: [{ ...friend("Rook"), quiet: true }] });
    expect(bluff.brackets(OTHER)).toEqual(["doubtful", undefined]);
    const history = bluff.read(SPY)?.history;
    table.sees = (token, other) => token.endsWith("Rook") || behindWall(token, other);
    await bluff.send("look");
    expect(bluff.brackets(SPY)).toEqual(["doubtful", "doubtful"]);
    expect(bluff.read(SPY)?.history).toEqual(history);
  });

  test("changes without a word to players", async () => {
    const { walkIn, table } = laboratory();
    table.sees = behindWall;
    const bluff = await walkIn();
    const before = bluff.read(SPY);
    await bluff.send("setObserver", { observer: bluff.observer(1), bracket: "exposed" });
    await bluff.send("look");
    expect(bluff.read(SPY)).toEqual(before);
  });

  test("coming into sight does not give away a secret step", async () => {
    const { walkIn, table, wits } = laboratory();
    table.sees = behindWall;
    const bluff = await walkIn();
    table.sees = () => true;
    await bluff.send("meet", { observers: [wits("Lurker", 5, { hidden: true })] });
    expect(bluff.read(SPY)?.history).toHaveLength(1);
  });

  test("is hidden in any style, and shown with the setting off", async () => {
    const { walkIn, start, table } = laboratory();
    table.sees = () => false;
    expect((await start()).brackets(SPY)).toEqual([undefined, undefined]);
    table.options.hideUnseen = false;
    expect((await walkIn()).brackets(SPY)).toEqual(["doubtful", "doubtful"]);
  });
});
