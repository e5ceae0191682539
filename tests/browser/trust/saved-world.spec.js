import { readFileSync } from "node:fs";
import { api, cards, token } from "../support/brazen.js";
import { expect, test } from "../support/table.js";
import { told, view } from "./support.js";

/** Opens the world of a format, checks that each seat sees what it saw, and plays each kind of ruse on. */
async function playOn(openTable, format, cardCount) {
  const saved = JSON.parse(
    readFileSync(new URL(`../../worlds/format-${format}.json`, import.meta.url), "utf8"),
  );
  const { ruses, views, world } = saved;
  const table = await openTable({ world });
  const [gm, player] = [await table.seat("gm"), await table.seat("player1")];
  for (const saw of [views.gm, views.player1]) expect(saw.length).toBeGreaterThanOrEqual(3);
  expect(await api(gm, "list")).toMatchObject(views.gm);
  expect(await api(player, "list")).toMatchObject(views.player1);
  expect(await api(gm, "site.view")).toEqual(views.site && { obstacles: [], ...views.site });
  expect(await told(gm)).toBe("");
  for (const shown of [cards(player), player.locator("#chat .message-content")])
    await expect(shown).toHaveCount(cardCount);
  expect((await view(player, ruses.bluff)).total).toBeUndefined();

  await api(gm, "reveal", ruses.bluff);
  await api(gm, "disguise.meet", ruses.disguise, [{ subject: await token(gm, "Sergeant"), notice: "d8" }]);
  const [card] = (await view(player, ruses.cards)).deceiver.hand;
  await api(player, "cards.play", ruses.cards, card);
  await table.settled();
  expect((await view(gm, ruses.disguise)).observers).toHaveLength(2);
  expect((await api(player, "cards.character", await token(player, "Vesper"))).hand).not.toContain(card);
  return { gm, player, ruses };
}

test("a world saved at format 1 opens whole, and each kind of ruse plays on @versions", async ({
  openTable,
}) => {
  const { player, ruses } = await playOn(openTable, 1, 3);
  expect((await view(player, ruses.bluff)).total).toBe(31);
});

test("a world saved at format 2 opens whole, with its crew, site, shelf and archive", async ({
  openTable,
}) => {
  const { gm, player, ruses } = await playOn(openTable, 2, 8);
  expect(await view(player, ruses.bluff)).toMatchObject({ total: 32, crew: [{ name: "Rook" }] });
  await api(gm, "undo", ruses.shelved);
  expect(await view(gm, ruses.shelved)).toMatchObject({ status: "running", total: 33 });
  await api(gm, "debrief", ruses.archived);
  await expect(player.locator(".brazen-window")).toContainText("Sergeant");
});

test("a world saved at format 3 opens with its key file, and its heist plays on", async ({ openTable }) => {
  const { gm, player, ruses } = await playOn(openTable, 3, 10);
  expect(await api(gm, "plan.export", ruses.plan)).toMatchObject({ name: "The test house" });
  expect(await api(gm, "dossier.get", await token(gm, "Guard"))).toMatchObject({ note: "Owes money" });
  expect((await view(player, ruses.bluff)).assets.map(({ spent }) => spent)).toEqual([false, true]);
  await api(gm, "site.enter", "gallery");
  await api(gm, "bluff.move", ruses.bluff, {
    move: "reinforce",
    who: await token(gm, "Rook"),
    degree: "success",
  });
  expect((await view(gm, ruses.bluff)).observers.filter(({ present }) => present)).toHaveLength(4);
  await api(gm, "undo", ruses.shelved);
  expect(await view(gm, ruses.shelved)).toMatchObject({ status: "running", total: 33 });
});
