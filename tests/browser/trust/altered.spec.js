import { api, button, startBluff } from "../support/brazen.js";
import { expect, test } from "../support/table.js";
import { bluffTable, outcome, storedSteps, told, view } from "./support.js";

/** What a player can do from the console to a ledger on their own character. */
function alter(player, id, how) {
  return player.evaluate(
    async ([id, how]) => {
      const actor = game.actors.getName("Vesper");
      const [[page, steps]] = Object.entries(actor.flags.brazen.ledgers[id].pages);
      const [key, text] = Object.entries(steps).at(-1);
      const path = `ledgers.${id}.pages.${page}`;
      const undo = {
        ...JSON.parse(text),
        id: "mine",
        parent: key,
        undoes: true,
        open: [],
        secret: { patch: [] },
      };
      const ways = {
        shorten: () => actor.unsetFlag("brazen", `${path}.${key}`),
        edit: () =>
          actor.setFlag("brazen", `${path}.${key}`, JSON.stringify({ ...JSON.parse(text), open: [] })),
        add: () => actor.setFlag("brazen", `${path}.mine`, JSON.stringify(undo)),
        spoil: () => actor.setFlag("brazen", `${path}.mine`, "I win"),
        remove: () => actor.unsetFlag("brazen", `ledgers.${id}`),
      };
      await ways[how]();
    },
    [id, how],
  );
}

test("with a GM online, a ledger that a player alters takes no step until it is put back as it was", async ({
  table,
}) => {
  const { gm, player, id } = await bluffTable(table);
  const other = await startBluff(gm);
  await api(gm, "bluff.slip", id);
  const steps = await storedSteps(gm, id);
  for (const how of ["shorten", "edit", "add", "spoil"]) {
    await table.settled();
    await alter(player, id, how);
    const restore = button(gm.locator(".brazen-rescued"), "Restore");
    await expect(restore).toBeVisible();
    expect(await outcome(gm, "bluff.slip", id), how).toBe(how === "spoil" ? "unreadable" : "altered");
    await api(gm, "bluff.deplete", other, { dice: 1, method: "lowest" });
    await restore.click();
    await expect(restore).toBeHidden();
    await expect.poll(() => storedSteps(gm, id)).toEqual(steps);
  }
  expect(await told(gm)).toContain(
    `${await player.evaluate(() => game.user.name)} has written to Brazen’s ledger on Vesper`,
  );
  await api(gm, "bluff.deplete", id, { dice: 1, method: "lowest" });
  expect((await view(gm, id)).total).toBe(20);
});

test("with no GM online, the next GM is told before a step is played, and can play on", async ({ table }) => {
  const [first, player] = [await table.seat("gm"), await table.seat("player1")];
  const ids = {};
  for (const how of ["shorten", "edit", "add", "remove", "untouched"]) {
    ids[how] = await startBluff(first);
    await api(first, "bluff.slip", ids[how]);
  }
  await table.settled();
  await first.close();
  for (const how of ["shorten", "edit", "add", "remove"]) await alter(player, ids[how], how);

  const gm = await table.seat("gm");
  await expect.poll(() => told(gm)).toContain("on Vesper was removed while no GM was online");
  expect(await told(gm)).toContain("on Vesper was changed or shortened");
  await api(gm, "bluff.slip", ids.untouched, { dice: 1 });
  await table.reload(gm);
  for (const how of ["shorten", "edit", "add"])
    expect(await outcome(gm, "undo", ids[how]), how).toBe("altered");

  await gm.locator(".brazen-open").dispatchEvent("click");
  await expect(gm.locator(".brazen-spoilt")).toHaveCount(3);
  await gm.locator(`[data-action=settle][data-id="${ids.shorten}"]`).click();
  await expect(gm.locator(".brazen-spoilt")).toHaveCount(2);
  await api(gm, "bluff.slip", ids.shorten);
  expect((await view(gm, ids.shorten)).total).toBe(21);
});
