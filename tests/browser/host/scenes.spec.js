import { dragToken, expect, failure, heard, listen, test } from "./probe.js";

const visibleTo = (page) =>
  page.evaluate(() => canvas.tokens.placeables.filter(({ isVisible }) => isVisible).map(({ name }) => name));

test.describe("scenes", { tag: "@once" }, () => {
  test.use({ tableOptions: async ({ tableOptions }, use) => use({ ...tableOptions, system: "dnd5e" }) });

  test("a region knows its tokens, and every client hears of a move", async ({ table }) => {
    const [gm, player] = [await table.seat("gm"), await table.seat("player1")];
    await gm.evaluate(async () => {
      const shapes = [
        { type: "polygon", points: [100, 700, 600, 700, 600, 900, 100, 900] },
        { type: "rectangle", x: 400, y: 700, width: 100, height: 100, hole: true },
      ];
      await canvas.scene.createEmbeddedDocuments("Region", [{ name: "Gate", shapes }]);
      Hooks.on("moveToken", (token, { origin, destination }, options, user) => {
        globalThis.moved = [origin.y, destination.y, user.name, [...token.regions].map(({ name }) => name)];
      });
    });
    const inside = () => [...canvas.scene.regions.getName("Gate").tokens].map(({ name }) => name);
    expect(await gm.evaluate(inside)).toEqual(["Guard"]);
    await dragToken(player, "Linnet", { column: 3, row: 8 });
    expect(await gm.evaluate(() => globalThis.moved)).toEqual([900, 800, "Player 1", ["Gate"]]);
    expect(
      await gm.evaluate(() => standIn.token("Steward").document.move({ x: 100, y: 700, action: "displace" })),
    ).toBe(true);
    expect(await gm.evaluate(inside)).toEqual(["Linnet", "Guard", "Steward"]);
  });

  test("a player sees nobody behind a shut door or invisible, and cannot open a locked one", async ({
    table,
  }) => {
    const [gm, player] = [await table.seat("gm"), await table.seat("player1")];
    expect(await visibleTo(player)).toEqual(["Linnet", "Osric", "Tamsin", "Guard", "Guard"]);
    await gm.evaluate(async () => {
      await canvas.scene.createEmbeddedDocuments("Wall", [{ c: [200, 900, 500, 900], door: 1, ds: 2 }]);
      await standIn.token("Osric").actor.toggleStatusEffect("invisible");
    });
    await table.settled();
    expect(await visibleTo(player)).toEqual(["Linnet", "Tamsin"]);
    const open = () => canvas.scene.walls.find(({ door }) => door).update({ ds: 1 });
    table.expectError(/lacks permission/);
    expect(await failure(player, open)).toMatch(/lacks permission/);

    const door = await gm.evaluate(() => standIn.squarePoint(3, 8.5));
    await gm.mouse.click(door.x, door.y, { button: "right" });
    await player.waitForFunction(() => canvas.scene.walls.find((wall) => wall.door).ds === 0);
    await player.mouse.click(door.x, door.y);
    await expect.poll(() => visibleTo(player)).toEqual(["Linnet", "Tamsin", "Guard", "Guard"]);
    const selected = () =>
      canvas.scene.walls.find((wall) => wall.door).object.control() && canvas.walls.controlled.length;
    expect([await gm.evaluate(selected), await player.evaluate(selected)]).toEqual([1, false]);
  });

  test("a copy keeps its tokens' ids, a teleport names the new token by the old id, and packs and folders work", async ({
    table,
  }) => {
    const gm = await table.seat("gm");
    await listen(gm, "updatePlaylist");
    const result = await gm.evaluate(async () => {
      const copy = await canvas.scene.clone({ name: "Copy" }, { save: true });
      const { document: linnet } = standIn.token("Linnet");
      const same = copy.tokens.has(linnet.id) && !copy.active;
      let replacements;
      Hooks.on("deleteToken", (token, options) => (replacements = options.replacements));
      const moved = await standIn.teleport(linnet, copy);

      const folder = await foundry.documents.Folder.create({ name: "Guests", type: "Actor" });
      const pack = game.packs.get("dnd5e.actors24");
      const noble = await game.actors.importFromCompendium(pack, "mmNoble000000000", { folder: folder.id });
      const filed = folder.contents[0] === noble && noble.id !== "mmNoble000000000";
      await folder.delete();
      await noble.update({
        prototypeToken: { randomImg: true, texture: { src: "art/tokens/{envo?,bard}.svg" } },
      });
      await (await foundry.documents.Playlist.create({ name: "Bells" })).playAll();
      return [
        same,
        replacements[linnet.id] === moved.uuid,
        filed,
        noble.folder,
        noble.system.skills.ins.passive,
        await noble.getTokenImages(),
      ];
    });
    expect(result).toEqual([true, true, true, null, 14, ["art/tokens/bard.svg", "art/tokens/envoy.svg"]]);
    expect(await heard(gm)).toEqual([["updatePlaylist", "userGamemaster01"]]);
  });

  test("a fourth player can be seated, and a user with no role still counts as an owner", async ({
    openTable,
  }) => {
    const table = await openTable({ players: 4 });
    const [gm, player] = [await table.seat("gm"), await table.seat("player4")];
    expect(await player.evaluate(() => game.user.character.system.skills.ath.total)).toBe(5);
    const owned = await gm.evaluate(async () => {
      const [sergeant, user] = [game.actors.getName("Sergeant"), game.users.getName("Second GM")];
      await sergeant.update({ [`ownership.${user.id}`]: 3 });
      const before = sergeant.hasPlayerOwner;
      await user.update({ role: 0 });
      return [before, sergeant.hasPlayerOwner, user.isBanned];
    });
    expect(owned).toEqual([false, true, true]);
  });
});
