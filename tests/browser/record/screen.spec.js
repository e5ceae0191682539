import { detach } from "../host/detach.js";
import { api, badges, cards, openFromHud, sheet, startBluff, token, total } from "../support/brazen.js";
import { expect, test } from "../support/table.js";
import { view } from "../trust/support.js";

test("a card, a sheet and the badges wait until the player's own 3D dice have landed", async ({ table }) => {
  const [gm, player] = [await table.seat("gm"), await table.seat("player1", { dice3d: true })];
  const id = await startBluff(gm);
  await table.settled();
  await api(player, "sheet", id);
  await expect(total(sheet(player))).toHaveText("33");
  await expect.poll(() => badges(player)).toContain("Guard: Convinced");
  await player.evaluate(() => standIn.holdDice3d());
  await gm.evaluate(() => standIn.queueDice([6, 6]));
  await api(gm, "bluff.reinforce", id);
  await expect(cards(player).last()).toHaveText("The dice are rolling…");
  await expect(total(sheet(player))).toHaveText("33");
  expect(await badges(player)).toContain("Guard: Convinced");
  await player.evaluate(() => standIn.releaseDice3d());
  await expect(total(sheet(player))).toHaveText("45");
  await expect(cards(player).last()).toContainText("45");
  expect(await player.evaluate(() => standIn.dice3d.every(({ userId }) => userId === game.user.id))).toBe(
    true,
  );
});

test("in a detached window a blind bluff starts blind, and a popped-out log's buttons work @once", async ({
  openTable,
}) => {
  const table = await openTable({ foundry: 14 });
  const gm = await table.seat("gm");
  const dialog = await detach(await openFromHud(gm, "Vesper", ["Guard"]));
  await dialog.locator("[name=blind]").evaluate((tick) => tick.click());
  await dialog.locator("button[type=submit]").click();
  await expect.poll(async () => (await api(gm, "list"))[0]?.secrecy).toBe("blind");

  const id = await startBluff(gm);
  await gm.evaluate(() => ui.chat.renderPopout().then(() => {}));
  const log = await detach(gm.locator("#chat-popout"));
  await log.locator(".brazen-card [data-action=undo]").last().dispatchEvent("click");
  await expect.poll(() => view(gm, id)).toBeUndefined();
});

test("the log ends on the newest card, after a reload in a long chat and when it is popped out", async ({
  table,
}) => {
  const [gm, player] = [await table.seat("gm"), await table.seat("player1")];
  const id = await startBluff(gm);
  const reinforce = () => api(gm, "bluff.reinforce", id, { dice: 1 });
  for (let step = 0; step < 12; step++) await reinforce();
  await table.reload(player);
  const short = (log) =>
    player
      .locator(`${log} .chat-scroll`)
      .evaluate((log) => log.scrollHeight - log.scrollTop - log.clientHeight);
  await expect(cards(player)).toHaveCount(13);
  await expect.poll(() => short("#chat")).toBeLessThan(2);
  await player.evaluate(() => ui.chat.renderPopout().then(() => {}));
  await reinforce();
  await expect(player.locator("#chat-popout .brazen-card")).toHaveCount(14);
  await expect.poll(() => short("#chat-popout")).toBeLessThan(2);
});

test("a card shows no portrait of the GM's own character, and its soft text can be read in a dark log", async ({
  table,
}) => {
  const [gm, player] = [await table.seat("gm"), await table.seat("player1")];
  await gm.evaluate(() => game.user.update({ character: game.actors.getName("Director").id }).then(() => {}));
  await player.evaluate(() => standIn.darkChat({ markedLight: true }));
  await startBluff(gm);
  await expect(cards(player)).toBeVisible();
  await expect(player.locator("#chat .message-header .portrait")).toHaveCount(0);
  const soft = await cards(player).evaluate((card) => {
    const hint = card.appendChild(Object.assign(document.createElement("p"), { className: "brazen-hint" }));
    return getComputedStyle(hint)
      .color.match(/[\d.]+/g)
      .slice(0, 3)
      .map(Number);
  });
  expect(Math.min(...soft)).toBeGreaterThan(0.7);
  expect(Math.max(...soft)).toBeLessThanOrEqual(1);
});

test("a crew's blind bluff shows one card to the GM, and one to each member's player", async ({ table }) => {
  const [gm, player] = [await table.seat("gm"), await table.seat("player2")];
  await startBluff(gm, { blind: true, crew: [{ subject: await token(gm, "Rook"), quiet: true }] });
  await expect(cards(gm)).toHaveCount(2);
  for (const seat of [gm, player]) await expect(cards(seat).filter({ visible: true })).toHaveCount(1);
  await expect(cards(gm).getByRole("button", { name: "Trouble", exact: true })).toBeVisible();
});
