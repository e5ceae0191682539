import { api, button, cards, startBluff } from "../support/brazen.js";
import { expect, test } from "../support/table.js";
import { bluffTable, outcome, storedSteps, tokens, told, view } from "./support.js";

const UNSEALED = { settings: { "brazen.sealed": false } };

const flagsOf = (page, name) =>
  page.evaluate((name) => JSON.stringify(game.actors.getName(name).flags), name);

const write = (page, name, brazen) =>
  page.evaluate(
    ([name, brazen]) =>
      game.actors
        .getName(name)
        .update({ flags: { brazen } })
        .then(() => {}),
    [name, brazen],
  );

test("malformed and newer data are reported to the GM, left byte for byte, and stop no other ruse", async ({
  table,
}) => {
  const { gm, player, id } = await bluffTable(table);
  const home = await gm.evaluate(() => game.actors.getName("Vesper").uuid);
  const odd = {
    torn: { format: 1, kind: "bluff", home, pages: { a: { a: '{"id":' } } },
    future: { format: 99, kind: "seance", home, leaves: [1, 2] },
  };
  await write(gm, "Vesper", { ledgers: odd });
  await write(gm, "Director", { ledgers: "nonsense" });
  const before = await flagsOf(gm, "Director");
  for (const reloaded of [false, true]) {
    if (reloaded) await table.reload(gm);
    expect(await told(gm)).toMatch(/cannot read a ruse stored on Vesper/);
    expect(await told(gm)).toMatch(/cannot read a ruse stored on Director/);
    expect(await told(gm)).toMatch(/on Vesper was stored by a newer Brazen/);
    await api(gm, "bluff.deplete", id, { dice: 1, method: "lowest" });
  }
  const bluffer = await gm.evaluate(() => game.actors.getName("Director").uuid);
  expect(await outcome(gm, "bluff.start", { bluffer, observers: [{ name: "Clerk", int: 9 }] })).toBe(
    "unreadable",
  );
  await table.settled();
  expect((await view(player, id)).total).toBe(31);
  expect(await told(player)).toBe("");
  expect(await flagsOf(gm, "Director")).toBe(before);
  expect(await flagsOf(gm, "Vesper")).toContain(JSON.stringify(odd).slice(1, -1));

  await gm.locator(".brazen-open").dispatchEvent("click");
  await button(gm.locator(".brazen-spoilt"), "Put away").click();
  await expect(gm.locator(".brazen-spoilt")).toHaveCount(0);
  expect(
    await gm.evaluate(() => JSON.parse(game.journal.getName("Brazen: damaged ruse").flags.brazen.damaged)),
  ).toEqual({ torn: odd.torn });
});

test("a player's own socket messages get no more than their buttons offer", async ({ table }) => {
  const { gm, player, id } = await bluffTable(table);
  const replies = await player.evaluate(async (ruse) => {
    const { tab, bid } = game.users.activeGM.getFlag("brazen", "referee");
    const to = `${String(bid).padStart(16, "0")}.${tab}`;
    const ask = (type) =>
      new Promise((resolve) => {
        const id = foundry.utils.randomID();
        game.socket.on("module.brazen", (data) => data.id === id && resolve(data.reply.refused));
        const request = { id, ruse, command: { type }, sender: { gm: true }, userId: game.users.activeGM.id };
        game.socket.emit("module.brazen", { type: "request", id, to, again: false, request });
      });
    return Promise.all(["reinforce", "undo", "reveal", "end"].map(ask));
  }, id);
  expect(replies).toEqual(["gmOnly", "gmOnly", "gmOnly", "gmOnly"]);
  expect(await storedSteps(gm, id)).toHaveLength(1);
});

test("an archive holds the story for players and the secrets for the GM, and only then does the ledger go", async ({
  openTable,
}) => {
  const table = await openTable(UNSEALED);
  const [gm, player] = [await table.seat("gm"), await table.seat("player1")];
  const claim = "<b>Personnel</b> [[/r 1d20]] @UUID[Actor.x]{me}";
  const id = await startBluff(gm, { claim });
  await api(gm, "bluff.meet", id, await tokens(gm, "Watcher"));
  expect(await outcome(gm, "archive", id)).toBe("stillRunning");
  await api(gm, "end", id);
  expect(await outcome(player, "archive", id)).toBe("gmOnly");
  let store;
  const stored = new Promise((resolve) => (store = resolve));
  const toJournal = ({ type }) => type === "JournalEntry";
  const failed = table.onNextWrite({ fail: true, when: toJournal });
  const archived = outcome(gm, "archive", id);
  await failed;
  await table.onNextWrite({ delay: stored, when: toJournal });
  expect(await storedSteps(gm, id)).toHaveLength(4);
  store();
  expect(await archived).toBe("done");

  const uuid = await api(gm, "archive", id);
  expect(await api(gm, "archive", id)).toBe(uuid);
  await table.settled();
  expect(await storedSteps(player, id)).toEqual([]);
  expect(await view(player, id)).toBeUndefined();
  await expect(cards(player).locator("button")).toHaveCount(0);
  await expect(player.locator("#chat .message-content").first()).toContainText("Vesper");

  await player.evaluate(
    async (uuid) => void (await (await fromUuid(uuid)).sheet.render({ force: true })),
    uuid,
  );
  const journal = player.locator(".journal-sheet");
  await expect(journal).toContainText("<b>Personnel</b>");
  await expect(journal.locator("article :is(a, b)")).toHaveCount(0);
  await expect(journal).not.toContainText(/For the GM|Watcher/);
  expect(
    await gm.evaluate((uuid) => fromUuidSync(uuid).pages.getName("For the GM").text.content, uuid),
  ).toContain("Watcher");
});

test("a blind ruse's archive is hidden from players", async ({ table }) => {
  const [gm, player] = [await table.seat("gm"), await table.seat("player1")];
  const [bluffer, vesper] = await tokens(gm, "Sergeant", "Vesper");
  const id = await api(gm, "bluff.start", { bluffer, observers: [vesper] });
  await api(gm, "end", id);
  const uuid = await api(gm, "archive", id);
  await table.settled();
  expect(await player.evaluate((uuid) => fromUuidSync(uuid).visible, uuid)).toBe(false);
});

test("with the module off, the world opens and old cards still read well", async ({ openTable }) => {
  const table = await openTable(UNSEALED);
  const { gm, id } = await bluffTable(table);
  await api(gm, "bluff.deplete", id, { dice: 2, method: "lowest", secret: true });
  await table.settled();
  const off = await openTable({ world: await table.exportWorld(), moduleActive: false });
  const [player, master] = [await off.seat("player1"), await off.seat("gm")];
  await expect(player.locator("#chat .message-content")).toHaveCount(1);
  await expect(player.locator("#chat .message-content")).toContainText(/Vesper[^]*33[^]*Sergeant/);
  await expect(master.locator("#chat .message-content").last()).toContainText("31");
  await expect(master.locator("#chat")).not.toContainText(/BRAZEN\.|undefined|\{\w+\}/);
});
