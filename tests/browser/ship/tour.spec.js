import { readFileSync } from "node:fs";
import { expect, selectToken, test } from "../support/table.js";

const { steps } = JSON.parse(
  readFileSync(new URL("../../../tours/first-bluff.json", import.meta.url), "utf8"),
);
const POINTING = steps.filter(({ selector }) => selector).map(({ id }) => id);

// A new world seals its dossiers just after it opens, which would pass for a change that the tour made.
test.use({ tableOptions: { settings: { "brazen.sealed": false } } });

/** Takes the whole tour, and gives the steps that pointed at something. */
async function takeTour(seat) {
  const world = () => seat.evaluate(() => JSON.stringify([game.actors.contents, game.messages.contents]));
  const before = await world();
  await seat.locator("#sidebar [data-tab=settings]").first().click();
  await seat.getByRole("button", { name: /your first bluff/ }).click();
  const pointed = [];
  for (const [index, { id }] of steps.entries()) {
    const box = seat.locator("aside.tour");
    await expect(box).toContainText(`Step ${index + 1} of`);
    await expect(box).not.toContainText("BRAZEN.");
    await expect(seat.locator(".brazen-window :focus")).toHaveCount(0);
    if (await seat.locator(".tour-target").isVisible()) pointed.push(id);
    await box.locator("[data-action=next]").click();
  }
  expect(await seat.evaluate(() => game.tours.get("brazen.first-bluff").status)).toBe("completed");
  expect(await world()).toBe(before);
  return pointed;
}

test("the tour opens the dialog, for the selected token if there is one, and points at each part", async ({
  table,
}) => {
  const gm = await table.seat("gm");
  const { id, name } = await gm.evaluate(() => {
    const token = canvas.tokens.placeables.findLast((each) => each.actor);
    return { id: token.id, name: token.name };
  });
  expect(await takeTour(gm)).toEqual(POINTING);
  await gm.locator("form[id^=brazen-bluff-] [data-action=close]").click();
  await gm.locator("#sidebar [data-tab=chat]").first().click();
  await selectToken(gm, id);
  expect(await takeTour(gm)).toEqual(POINTING);
  await expect(gm.locator("form[id^=brazen-bluff-] .window-title")).toContainText(name);
});

test("with no token selected, a player gets the same tour", async ({ table }) => {
  expect(await takeTour(await table.seat("player1"))).toEqual(POINTING);
});

test("in a world with no actor it runs to its end, and points again once there is one", async ({
  openTable,
}) => {
  const gm = await (await openTable({ scene: false })).seat("gm");
  await gm.evaluate(() => Actor.deleteDocuments(game.actors.map(({ id }) => id)));
  expect(await takeTour(gm)).toEqual(["list"]);
  await gm.evaluate(async () => void (await Actor.create({ name: "Newcomer", type: "npc" })));
  await gm.locator("#sidebar [data-tab=chat]").first().click();
  expect(await takeTour(gm)).toEqual(POINTING);
});
