import { api, button, newestCard, openFromHud, token } from "../support/brazen.js";
import { expect, queueDice, test } from "../support/table.js";

const refusalOf = (page, call, ...args) =>
  page.evaluate(
    ([call, args]) =>
      game.modules
        .get("brazen")
        .api.bluff[call](...args)
        .then(
          () => "granted",
          (error) => error.reason,
        ),
    [call, args],
  );
const change = (gm, uuid, changes) =>
  gm.evaluate(async ([uuid, changes]) => void (await fromUuidSync(uuid).update(changes)), [uuid, changes]);
const toggle = (gm, uuid, status) =>
  gm.evaluate(
    async ([uuid, status]) => void (await fromUuidSync(uuid).actor.toggleStatusEffect(status)),
    [uuid, status],
  );

async function start(gm, bluffer, observers, more = {}) {
  await queueDice(gm, [18]);
  return api(gm, "bluff.start", { bluffer, observers, style: "walkIn", dice: 5, ...more });
}

test("there is one answer about a person", { tag: "@once" }, async ({ openTable }) => {
  const table = await openTable({ system: "dnd5e", settings: { "brazen.playersRoll": true } });
  const [gm, player] = [await table.seat("gm"), await table.seat("player1")];
  const [linnet, guard, captain, sergeant, steward] = await Promise.all(
    ["Linnet", "Guard", "Captain", "Sergeant", "Steward"].map((name) => token(gm, name)),
  );
  const other = await token(gm, "Guard", 1);
  const labels = async (page, id) => (await api(page, "view", id)).observers.map(({ label }) => label);

  await test.step("a player knows of whom her map shows her, or whom she has met", async () => {
    const faces = async () => {
      await table.settled();
      const dialog = await openFromHud(player, "Linnet");
      const values = await dialog
        .locator("[name=face] option")
        .evaluateAll((all) => all.map(({ value }) => value));
      await button(dialog, "Close Window").click();
      return [guard, other, captain].map((uuid) => values.includes(uuid));
    };
    await toggle(gm, other, "invisible");
    expect(await faces()).toEqual([true, false, false]);
    const borrowed = { bluffer: linnet, observers: [guard], face: captain };
    expect(await refusalOf(player, "start", borrowed)).toBe("unknownPerson");
    const envoy = await gm.evaluate(() => game.actors.getName("Royal Envoy").uuid);
    expect(await refusalOf(player, "start", { bluffer: linnet, observers: [envoy] })).toBe("unknownPerson");
    expect(await refusalOf(player, "read", other)).toBe("cannotRead");
    await toggle(gm, other, "invisible");
    await api(gm, "end", await start(gm, linnet, [captain]));
    expect(await faces()).toEqual([true, true, true]);
  });

  await test.step("the dead and a wagon notice nothing", async () => {
    await toggle(gm, other, "dead");
    const wagon = await gm.evaluate(() => game.actors.getName("Wagon").uuid);
    expect(await refusalOf(gm, "start", { bluffer: linnet, observers: [wagon] })).toBe("cannotNotice");
    const id = await start(gm, linnet, [guard, other]);
    expect(await labels(gm, id)).toEqual(["Guard"]);
    await api(gm, "undo", id);
    await toggle(gm, other, "dead");
  });

  await test.step("a banned owner does not make a player's character", async () => {
    await gm.evaluate(async (uuid) => {
      const left = game.users.find((user) => user.isGM && !user.isSelf);
      await fromUuidSync(uuid).actor.update({ [`ownership.${left.id}`]: 3 });
      await left.update({ role: CONST.USER_ROLES.NONE });
    }, sergeant);
    const id = await start(gm, sergeant, [linnet]);
    expect((await api(gm, "view", id)).secrecy).toBe("blind");
    await api(gm, "undo", id);
  });

  await test.step("a Read's answer names its subject, and counts once", async () => {
    await api(player, "bluff.read", other);
    await button(gm.locator("#chat"), "Whisper").click();
    await expect(player.locator("#chat")).toContainText("What Linnet makes of Guard 2:");
    const isHersToDelete = () => game.messages.some((each) => each.flags.brazen?.note && each.isAuthor);
    await expect.poll(() => player.evaluate(isHersToDelete)).toBe(false);
    expect(await refusalOf(player, "read", other)).toBe("readBefore");
  });

  await test.step("cards follow a rename, and she keeps her name under a face", async () => {
    const id = await start(gm, linnet, [guard, other], { face: steward });
    await change(gm, guard, { name: "Hans" });
    await expect(newestCard(player)).toContainText("Hans");
    for (const page of [gm, player]) expect(await labels(page, id)).toEqual(["Hans", "Guard 2"]);
    await expect.poll(() => gm.evaluate((uuid) => fromUuidSync(uuid).name, linnet)).toBe("Steward");
    expect((await api(gm, "view", await start(gm, linnet, [sergeant]))).deceiver.name).toBe("Linnet");
  });
});

test(
  "a face and a ruse outlast a change of shape and a deletion",
  { tag: "@once" },
  async ({ openTable }) => {
    const table = await openTable({ system: "dnd5e" });
    const gm = await table.seat("gm");
    const [linnet, guard, archer, face] = await Promise.all(
      ["Linnet", "Guard", "Archer", "Steward"].map((name) => token(gm, name)),
    );
    const nameOf = (uuid) => () => gm.evaluate((uuid) => fromUuidSync(uuid).name, uuid);
    const transform = (uuid) =>
      gm.evaluate(
        async (uuid) => void (await fromUuidSync(uuid).actor.transformInto(game.actors.getName("Servant"))),
        uuid,
      );
    const revert = (uuid) =>
      gm.evaluate(async (uuid) => (await fromUuidSync(uuid).actor.revertOriginalForm()).uuid, uuid);

    for (const endsFirst of [true, false]) {
      const id = await start(gm, linnet, [guard], { face });
      await expect.poll(nameOf(linnet)).toBe("Steward");
      await transform(linnet);
      if (endsFirst) await api(gm, "end", id);
      await revert(linnet);
      if (!endsFirst) await api(gm, "end", id);
      await expect.poll(nameOf(linnet)).toBe("Linnet");
    }

    const id = await start(gm, linnet, [guard], { face });
    await expect.poll(nameOf(linnet)).toBe("Steward");
    await gm.evaluate(
      async (uuid) => void (globalThis.deleted = (await fromUuidSync(uuid).delete()).toObject()),
      linnet,
    );
    await api(gm, "end", id);
    await api(gm, "archive", id);
    await gm.evaluate(
      async () =>
        void (await canvas.scene.createEmbeddedDocuments("Token", [globalThis.deleted], { keepId: true })),
    );
    await expect.poll(nameOf(linnet)).toBe("Linnet");

    // An unlinked token comes back as a new one, from a snapshot that is older than both of these steps.
    await transform(archer);
    const shaped = await start(gm, archer, [linnet]);
    await api(gm, "bluff.slip", shaped);
    const { total } = await api(gm, "view", shaped);
    await revert(archer);
    await table.settled();
    await table.reload(gm);
    expect(await api(gm, "view", shaped)).toMatchObject({ status: "running", total });
  },
);
