import { TOWN, api, button, cards, startBluff, token } from "../support/brazen.js";
import { expect, test } from "../support/table.js";
import { bluffTable, outcome, storedSteps, tokens, told, view } from "../trust/support.js";

const list = (page) => page.locator("#brazen-ruses");

const reimport = (page, json) =>
  page.evaluate(
    (json) =>
      game.actors
        .getName("Vesper")
        .importFromJSON(json)
        .then(() => {}),
    json,
  );
const exported = (page) => page.evaluate(() => JSON.stringify(game.actors.getName("Vesper").toObject()));

test("a bluff goes on when its character is imported again, from any file and with or without a GM", async ({
  table,
}) => {
  const [gm, player] = [await table.seat("gm"), await table.seat("player1")];
  const bare = await exported(gm);
  const id = await startBluff(gm);
  const early = await exported(gm);
  await api(gm, "bluff.slip", id);
  for (const json of [bare, early]) {
    await reimport(gm, json);
    await expect.poll(async () => (await view(gm, id))?.total).toBe(21);
  }
  expect(await told(gm)).toContain("Brazen has put them back");
  await gm.close();
  await expect.poll(() => player.evaluate(() => game.users.activeGM)).toBeNull();
  await reimport(player, bare);
  await expect.poll(async () => (await view(player, id))?.total).toBe(21);
});

test("an unlinked deceiver's bluff follows a teleport, and waits for the GM when the token is deleted", async ({
  table,
}) => {
  const gm = await table.seat("gm");
  const [bluffer, sergeant] = await tokens(gm, "Guard", "Sergeant");
  const id = await startBluff(gm, { bluffer, observers: [sergeant], roll: 13, dice: 0, blind: false }, [
    1,
    1,
    1,
    ...Array(10).fill(6),
  ]);
  const moved = await gm.evaluate(async (uuid) => {
    const scene = await Scene.create({ name: "Yard" });
    await standIn.teleport(fromUuidSync(uuid), scene, { x: 100, y: 100 });
    return scene.tokens.contents[0].uuid;
  }, bluffer);
  await api(gm, "bluff.slip", id, { dice: 1 });
  await table.reload(gm);
  expect((await view(gm, id)).total).toBe(54);

  const effects = () => gm.evaluate((uuid) => fromUuidSync(uuid).actor.effects.size, sergeant);
  await api(gm, "sheet", id);
  await gm.locator(".brazen-sheet [data-action=select]").first().click();
  await gm.locator(".brazen-sheet [data-action=unguard]").click();
  await expect.poll(effects).toBe(1);
  await gm.evaluate(
    (uuid) =>
      fromUuidSync(uuid)
        .delete()
        .then(() => {}),
    moved,
  );
  await expect(list(gm).locator(".brazen-rescued")).toContainText("Bluff: Guard");
  await expect.poll(effects).toBe(0);

  await table.reload(gm);
  await expect.poll(() => told(gm)).toContain("A ruse was interrupted");
  await gm.locator(".brazen-open").dispatchEvent("click");
  await button(list(gm), "Restore").click();
  await expect(list(gm).locator(".brazen-rescued")).toHaveCount(0);
  await api(gm, "bluff.slip", id, { dice: 1 });
  expect((await view(gm, id)).total).toBe(48);
});

test("a bluff begun in another shape is its character's, and outlives the shape", async ({ openTable }) => {
  const table = await openTable({ system: "dnd5e" });
  const gm = await table.seat("gm");
  const bluffer = await token(gm, "Linnet");
  await gm.evaluate(() =>
    game.actors
      .getName("Linnet")
      .transformInto(game.actors.getName("Royal Envoy"))
      .then(() => {}),
  );
  const id = await api(gm, "bluff.start", { bluffer, roll: 25, observers: [{ name: "Porter", int: 8 }] });
  await gm.evaluate(
    (uuid) =>
      fromUuidSync(uuid)
        .actor.revertOriginalForm()
        .then(() => {}),
    bluffer,
  );
  expect((await view(gm, id)).actor).toBe(await gm.evaluate(() => game.actors.getName("Linnet").uuid));
  expect(await storedSteps(gm, id, "Linnet")).toHaveLength(1);
});

test("card play can be restored, or archived, when its journal entry is deleted", async ({ openTable }) => {
  const table = await openTable(TOWN);
  const gm = await table.seat("gm");
  const wren = await token(gm, "Wren");
  await api(gm, "cards.edit", wren, { ratings: { stealth: 4 } });
  const deleteEntry = () =>
    gm.evaluate(() =>
      game.journal
        .find(({ id }) => id.startsWith("brazenCard"))
        .delete()
        .then(() => {}),
    );
  await deleteEntry();
  await button(list(gm), "Restore").click();
  await expect.poll(async () => (await api(gm, "cards.character", wren)).ratings).toEqual({ stealth: 4 });

  await expect(list(gm).locator(".brazen-rescued")).toHaveCount(0);
  await deleteEntry();
  await button(list(gm), "Archive").click();
  await expect(list(gm).locator(".brazen-rescued")).toHaveCount(0);
  expect(
    await gm.evaluate(() => game.journal.map(({ flags }) => flags.brazen?.archived).filter(Boolean)),
  ).toEqual(["cards"]);
});

test("finished ruses outlive their actor, and an old export does not revive an archived one", async ({
  table,
}) => {
  const gm = await table.seat("gm");
  const [archived, finished] = [await startBluff(gm), await startBluff(gm)];
  const early = await exported(gm);
  for (const id of [archived, finished]) await api(gm, "end", id);
  await api(gm, "archive", archived);
  await reimport(gm, early);
  await expect.poll(() => storedSteps(gm, archived)).toEqual([]);
  await expect
    .poll(async () => (await api(gm, "list")).map(({ id, status }) => [id, status]))
    .toEqual([[finished, "ended"]]);

  await gm.evaluate(() =>
    game.actors
      .getName("Vesper")
      .delete()
      .then(() => {}),
  );
  await expect.poll(async () => (await view(gm, finished))?.status).toBe("ended");
  await table.reload(gm);
  expect(await view(gm, finished)).toMatchObject({ status: "ended", total: 33 });
  expect(await told(gm)).toBe("");

  await api(gm, "site.open", { name: "The annex" });
  await api(gm, "site.close");
  await gm.locator(".brazen-open").dispatchEvent("click");
  await list(gm).locator("[data-fold=over] > summary").click();
  await expect(list(gm).locator("[data-action=open]")).toContainText(["Vesper", "The annex"]);
  await list(gm).locator("[data-action=journal]").click();
  await expect(gm.locator(".journal-sheet")).toContainText("Vesper");
});

test("an undone opening leaves no ledger and no card, and the player is told", async ({ table }) => {
  const { gm, player, id } = await bluffTable(table);
  await api(gm, "undo", id);
  await table.settled();
  expect(await storedSteps(player, id)).toEqual([]);
  await expect(player.locator("#chat .chat-message")).toHaveCount(0);
  await expect.poll(() => told(player)).toContain("The GM took a step back: Opening");
});

test("an undone slip is in no card after archiving, and an archive whose answer is lost is written once", async ({
  table,
}) => {
  const { gm, player, id } = await bluffTable(table);
  await api(gm, "bluff.slip", id);
  await api(gm, "sheet", id);
  await button(gm.locator(".brazen-sheet"), "Undo: Slip").click();
  await expect(cards(player).last()).toContainText("The GM took a step back: Slip");
  await api(gm, "end", id);
  table.onNextWrite({ unanswered: true, when: ({ type }) => type === "JournalEntry" });
  expect(await outcome(gm, "archive", id)).toBe("done");
  await table.reload(player);
  await expect(cards(player)).toHaveCount(2);
  expect((await cards(player).allTextContents()).join()).not.toContain("21");
  const titles = await player.evaluate(() =>
    game.journal.filter(({ flags }) => flags.brazen?.archived).map(({ name }) => name),
  );
  expect(titles).toEqual([expect.stringMatching(/^Bluff: Vesper \(.*\d.*\)$/)]);
  expect(await storedSteps(player, id)).toEqual([]);
});

test("when a character changes hands, its blind bluff leaves the old owner's screen for the new owner's", async ({
  table,
}) => {
  const [gm, old, next] = [await table.seat("gm"), await table.seat("player1"), await table.seat("player2")];
  const id = await startBluff(gm, { blind: true, claim: "Personnel" });
  await table.settled();
  await api(old, "sheet", id);
  const [from, to] = await Promise.all([old, next].map((page) => page.evaluate(() => game.user.id)));
  await gm.evaluate(
    ([from, to]) =>
      game.actors
        .getName("Vesper")
        .update({ ownership: { [from]: 0, [to]: 3 } })
        .then(() => {}),
    [from, to],
  );
  await expect(cards(next)).toContainText("Personnel");
  await expect(old.locator("body")).not.toContainText("Personnel");
});
