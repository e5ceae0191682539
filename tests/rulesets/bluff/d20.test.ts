import { describe, expect, test } from "vitest";
import { gameIn } from "../../../src/rulesets/bluff/model/skill.ts";
import { thresholdParts } from "../../../src/rulesets/bluff/model/sums.ts";
import { GM } from "../../engine/table.ts";
import { OTHER, SPY, WALK_IN, laboratory, refused } from "./table.ts";

/** A liar with Deception +5, and a guard with passive Insight 10. */
function tavern(liar = {}, score = 10) {
  const lab = laboratory();
  lab.table.person("Vesper", { deception: 5, ...liar }, { player: true });
  lab.guards.splice(0, 2, { uuid: lab.table.person("Guard", { score }) });
  /** Starts a walk-in from a tab that threw this d20 for the speaker. */
  async function startWith(total: number, natural: number, options: object, sender = GM, inPrivate = false) {
    const rolls = [{ uuid: lab.bluffer, purpose: "lie ", total, natural, faces: [natural] }];
    const command = {
      type: "start",
      style: "walkIn",
      bluffer: lab.bluffer,
      observers: lab.guards,
      ...options,
    };
    return lab.bluffAt(
      await lab.table.ask({ kind: "bluff", command, brought: { rolls, inPrivate } }, sender),
    );
  }
  return { ...lab, startWith };
}

describe("in a d20 game", () => {
  test("a style rolls Deception, and the margin is half of what lies above 10", async () => {
    const bluff = await tavern().walkIn({ modifier: 1 }, [13, 6, 6, 6, 6]);
    expect(bluff.view(SPY)).toMatchObject({
      d20: true,
      total: 24,
      check: { margin: 4, d20: { natural: 13 } },
    });
    expect(bluff.view().check?.d20?.parts).toEqual([
      { id: "total", value: 18 },
      { id: "modifier", value: 1 },
    ]);
    expect(bluff.view().observers[0]).toMatchObject({
      bracket: "accepting",
      secrets: { score: 10, threshold: 10 },
    });
  });

  test("no style is the article's, in this game's dice", async () => {
    const bluff = await tavern().start({}, [15]);
    expect(bluff.view()).toMatchObject({ style: "article", d20: true, check: { target: 10 } });
  });

  test("advantage keeps the higher of two dice", async () => {
    const bluff = await tavern({ deceptionMode: "advantage" }).walkIn({}, [2, 17]);
    expect(bluff.view().check?.d20).toMatchObject({ natural: 17, mode: "advantage" });
  });

  test("Pathfinder takes the speaker's level off both sides, and counts a natural 20", async () => {
    const bluff = await tavern({ deception: 9, level: 4 }, 19).walkIn({}, [20]);
    expect(bluff.view().check?.margin).toBe(12);
    expect(thresholdParts(bluff.view().observers[0].secrets, gameIn(bluff.view()))).toEqual([
      { id: "score", value: 19 },
      { id: "level", value: -4 },
      { id: "system", value: -2 },
    ]);
    await bluff.send("setObserver", { observer: bluff.observer(0), score: 21 });
    expect(bluff.view().observers[0]?.secrets?.threshold).toBe(15);
  });

  test("a player's own roll counts, but the referee rolls for her companion and her blind bluff", async () => {
    const { startWith, table } = tavern();
    const rook = table.person("Rook", { deception: 0 }, { player: true });
    const crew = [{ uuid: rook }];
    table.faces.push(3);
    const open = await startWith(21, 14, { crew }, SPY);
    expect(open.view()).toMatchObject({
      check: { margin: 5, d20: { natural: 14 } },
      crew: [{ check: { success: false, d20: { natural: 3 } } }],
    });
    expect(table.ledgers.ofRuse(open.id)?.head?.step.open[0]?.dice?.[0]).toEqual({ sides: 20, faces: [14] });
    table.faces.push(1);
    const blind = await startWith(25, 20, { blind: true }, SPY);
    expect(blind.view()).toMatchObject({ status: "failed", check: { d20: { natural: 1 } } });
  });

  test("a blind roll leaves players no trace", async () => {
    const payloads = [];
    for (const natural of [2, 19]) {
      const { startWith, table } = tavern();
      const bluff = await startWith(natural + 5, natural, { blind: true });
      expect(bluff.view().check?.d20?.natural).toBe(natural);
      payloads.push(table.ledgers.ofRuse(bluff.id)?.head?.step.open);
    }
    expect(payloads[0]).toEqual(payloads[1]);
  });

  test("a roll in private makes the bluff blind, and leaves the table only a move's degree", async () => {
    const { startWith, table } = tavern();
    expect((await startWith(20, 15, {}, SPY, true)).view().secrecy).toBe("blind");
    const bluff = await startWith(20, 15, {}, SPY);
    const command = { type: "move", move: "reinforce" };
    await table.ask({ ruse: bluff.id, command, brought: { inPrivate: true } }, SPY);
    expect(bluff.told()?.attempt?.roll).toBeDefined();
    expect(bluff.told(OTHER)?.attempt).toMatchObject({ degree: expect.any(String) });
    expect(bluff.told(OTHER)?.attempt?.roll).toBeUndefined();
  });

  test("Roll for it succeeds on 10", async () => {
    const bluff = await tavern().walkIn({}, [15]);
    await bluff.send("rollFor", {}, 4);
    expect(bluff.told(OTHER)?.type).toBe("slipped");
    await bluff.send("rollFor", {}, 5);
    expect(bluff.told(OTHER)?.type).toBe("reinforced");
  });

  test("time passes in rounds of 6 seconds", async () => {
    const bluff = await tavern().walkIn({ style: "standOff", erosion: "turn" }, [9, 6, 6]);
    await bluff.pass(6);
    expect(bluff.view().total).toBe(11);
    await bluff.pass(6);
    expect(bluff.view().total).toBe(9);
  });

  test("no effect is put on an observer, and one without a score is refused by name", async () => {
    const bluff = await tavern().walkIn({ dice: 20 }, [15]);
    await expect(bluff.send("unguard", { observer: bluff.observer(0) })).rejects.toMatchObject(
      refused("noEffect"),
    );
    await expect(bluff.send("meet", { observers: [{ name: "Cart" }] })).rejects.toMatchObject({
      reason: "noScore",
      details: { name: "Cart" },
    });
  });

  test.each([
    ["+5", true],
    ["d20 + 5", true],
    ["13-", undefined],
    [13, undefined],
  ])("on a Hero sheet, a typed %s decides the game", async (roll, d20) => {
    const bluff = await laboratory().walkIn({ roll, observers: [{ name: "Porter", int: 10 }] }, []);
    expect(bluff.view().d20).toBe(d20);
  });
});

describe("a face", () => {
  test.each([true, false])("hides an NPC's own from players until the reveal (blind %s)", async (blind) => {
    const { walkIn, table } = laboratory();
    const looks = { token: "Scene.here.Token.x", actor: "Actor.x" };
    const bluffer = table.person("Doppelganger", { bluffRoll: 13 }, { ...looks, img: "grey.webp" });
    const bluff = await walkIn({ bluffer, blind, face: table.person("Duke", {}, { img: "duke.webp" }) });
    // The token now shows the face.
    table.people.set(looks.token, { ...table.people.get(bluffer), name: "Duke", img: "duke.webp" });
    await bluff.send("end");
    const stored = JSON.stringify(table.ledgers.ofRuse(bluff.id)?.entries.map(({ step }) => step.open));
    expect(stored).not.toMatch(/Doppelganger|grey|"face"/);
    expect(bluff.read(SPY)?.view.deceiver.name).toBe(blind ? undefined : "Duke");
    await bluff.send("reveal");
    expect(bluff.view(SPY)).toMatchObject({
      deceiver: { name: "Doppelganger", img: "grey.webp" },
      face: { name: "Duke" },
    });
  });

  test("tells a player nothing that she has not been shown", async () => {
    const { walkIn, table } = laboratory();
    const face = table.person("Duke", {}, { named: false });
    await expect(walkIn({ face: "Actor.Duke" }, [], SPY)).rejects.toMatchObject(refused("faceNeedsGM"));
    const bluff = await walkIn({ face, identity: "That noble" }, WALK_IN, SPY);
    expect(bluff.view(SPY)).toMatchObject({ deceiver: { name: "Vesper" }, face: { name: "That noble" } });
  });

  test("needs a token to wear it", async () => {
    const { walkIn, guards } = laboratory();
    await expect(walkIn({ bluffer: "Actor.Vesper", face: guards[0]?.uuid })).rejects.toMatchObject(
      refused("faceNeedsToken"),
    );
  });
});
