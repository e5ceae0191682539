import { expect, failure, heard, listen, test } from "./probe.js";

const receive = (page) =>
  page.evaluate(() => {
    globalThis.heard = [];
    game.socket.on("module.probe", (...args) => globalThis.heard.push(args));
  });
const emit = (page, ...texts) =>
  page.evaluate((all) => all.forEach((text) => game.socket.emit("module.probe", text)), texts);
const setFlag = (value) =>
  game.actors
    .getName("Vesper")
    .setFlag("probe", "a", value)
    .then(() => {});
const getFlag = () => game.actors.getName("Vesper").getFlag("probe", "a");

test.describe("users and sockets", { tag: "@once" }, () => {
  test("both tabs of the active GM pass isActiveGM, and the role moves when the last one closes", async ({
    table,
  }) => {
    const second = await table.seat("gm2");
    await listen(second, "userConnected");
    const tabs = [await table.seat("gm"), await table.seat("gm")];
    const isActive = (page) => page.evaluate(() => game.user.isActiveGM);
    expect(await Promise.all([...tabs, second].map(isActive))).toEqual([true, true, false]);
    for (const tab of tabs) await tab.close();
    await expect.poll(() => isActive(second)).toBe(true);
    expect(await heard(second)).toEqual([
      ["userConnected", true],
      ["userConnected", false],
    ]);
  });

  test("a message reaches the others with its sender's id, and can be delayed, dropped or doubled", async ({
    table,
  }) => {
    const [gm, player] = [await table.seat("gm"), await table.seat("player1")];
    await Promise.all([gm, player].map(receive));
    let release;
    table.onNextMessage({ delay: new Promise((resolve) => (release = resolve)) });
    table.onNextMessage({ drop: true });
    table.onNextMessage({ duplicate: true, when: (text) => text === "twice" });
    await emit(player, "late", "lost", "once", "twice");
    await expect.poll(() => heard(gm)).toHaveLength(3);
    release();
    await expect
      .poll(() => heard(gm))
      .toEqual(["once", "twice", "twice", "late"].map((text) => [text, "userPlayer000001"]));
    expect(await heard(player)).toEqual([]);
    expect(await player.evaluate(() => standIn.wire.bytesSent)).toBeGreaterThan(80);
  });

  test("a failed write changes nothing, and of two writes the last wins", async ({ table }) => {
    const [gm, player] = [await table.seat("gm"), await table.seat("player1")];
    table.onNextWrite({ fail: "The disk is full." });
    expect(await failure(gm, setFlag, "failed")).toContain("The disk is full.");
    expect(await gm.evaluate(getFlag)).toBeUndefined();

    let release;
    const held = table.onNextWrite({ delay: new Promise((resolve) => (release = resolve)) });
    const slow = gm.evaluate(setFlag, "slow");
    await held;
    await player.evaluate(setFlag, "quick");
    release();
    await slow;
    await table.settled();
    expect(await player.evaluate(getFlag)).toBe("slow");
  });

  test("seats find a restarted server, and one that missed a write reloads", async ({ openTable }, {
    outputDir,
  }) => {
    const table = await openTable({ data: outputDir });
    const [gm, player] = [await table.seat("gm"), await table.seat("player1")];
    await listen(player, "updateActor");
    table.onNextWrite({ unanswered: true });
    await gm.evaluate(() => void game.actors.getName("Vesper").setFlag("probe", "a", "kept"));
    await expect.poll(() => player.evaluate(getFlag)).toBe("kept");
    expect(await gm.evaluate(getFlag)).toBeUndefined();
    await table.restart();
    expect(await gm.evaluate(getFlag)).toBe("kept");
    await gm.evaluate(setFlag, "after");
    await expect.poll(() => heard(player)).toHaveLength(2);
  });

  test("an exported world starts another table", async ({ table, openTable }) => {
    await (await table.seat("gm")).evaluate(setFlag, "saved");
    const copy = await openTable({ world: table.exportWorld() });
    expect(await (await copy.seat("player2")).evaluate(getFlag)).toBe("saved");
  });
});
