import { readFileSync } from "node:fs";
import { api, button, startBluff } from "../support/brazen.js";
import { expect, test } from "../support/table.js";
import { view } from "../trust/support.js";

const { world } = JSON.parse(readFileSync(new URL("../../worlds/format-1.json", import.meta.url), "utf8"));

const onActor = (page) =>
  page.evaluate(() => Object.keys(game.actors.getName("Vesper").flags.brazen.ledgers));

async function finishBluffs(gm, count) {
  const ids = [];
  while (ids.length < count) {
    ids.push(await startBluff(gm));
    await api(gm, "end", ids.at(-1));
  }
  return ids;
}

test("all but an actor's two newest finished ruses leave it, and their ids, views and Undo go on working", async ({
  table,
}) => {
  const [gm, player] = [await table.seat("gm"), await table.seat("player1")];
  const ids = await finishBluffs(gm, 4);
  await expect.poll(() => onActor(player)).toEqual(ids.slice(2));
  await table.reload(gm);
  expect((await api(gm, "list")).map(({ id }) => id)).toEqual(ids);
  await api(gm, "undo", ids[0]);
  await api(gm, "bluff.slip", ids[0]);
  await table.reload(player);
  expect(await view(player, ids[0])).toMatchObject({ status: "running", total: 21 });
  await api(gm, "archive", ids[1]);
  expect(await view(gm, ids[1])).toBeUndefined();
});

test("the finished ruses of an older world move to the shelf too", async ({ openTable }) => {
  const table = await openTable({ world });
  const gm = await table.seat("gm");
  const [oldest, ...newer] = await finishBluffs(gm, 3);
  await expect.poll(() => onActor(gm)).not.toContain(oldest);
  expect(await onActor(gm)).toEqual(expect.arrayContaining(newer));
  expect((await view(gm, oldest)).status).toBe("ended");
});

test("a new GM sees few settings, and the house rules save what is typed and refuse what is wrong", async ({
  table,
}) => {
  const gm = await table.seat("gm");
  const listed = await gm.evaluate(
    () =>
      [...game.settings.settings.values()].filter(({ namespace, config }) => namespace === "brazen" && config)
        .length,
  );
  expect(listed).toBeLessThanOrEqual(8);
  await gm.evaluate(() => void new (game.settings.menus.get("brazen.houseRules").type)().render());
  const form = gm.locator("#brazen-house-rules");
  await form.locator("[name=pace]").selectOption("perPerson");
  await form.locator("[data-fold=cards] > summary").click();
  await form.locator("[name=cardsHandSize]").fill("many");
  await button(form, "Save").click();
  await expect(form.locator(".brazen-error")).toContainText("many");
  await form.locator("[name=cardsHandSize]").fill("6");
  await button(form, "Save").click();
  await expect(form).toBeHidden();
  expect(
    await gm.evaluate(() => ["pace", "cardsHandSize"].map((key) => game.settings.get("brazen", key))),
  ).toEqual(["perPerson", "6"]);
});
