import { api, button, newestCard, notifications, openFromHud, token } from "../support/brazen.js";
import { expect, queueDice, test } from "../support/table.js";

const PLAYERS_ROLL = { "brazen.playersRoll": true };
const INSPIRATION = "system.attributes.inspiration";
const HERO_POINTS = "system.resources.heroPoints.value";

const update = (page, name, changes) =>
  page.evaluate(
    async ([name, changes]) => void (await game.actors.getName(name).update(changes)),
    [name, changes],
  );
const read = (page, name, path) =>
  page.evaluate(([name, path]) => foundry.utils.getProperty(game.actors.getName(name), path), [name, path]);
const press = (page, name) => button(page.locator("dialog"), name).click();
const dialogs = (page) => page.locator("dialog");

/** Resolves to what an API call gives, or to the reason of its refusal. */
const attempt = (page, call, ...args) =>
  page.evaluate(
    ([call, args]) =>
      game.modules
        .get("brazen")
        .api.bluff[call](...args)
        .catch((error) => error.reason),
    [call, args],
  );

async function terms(gm, more = {}) {
  return {
    bluffer: await token(gm, "Linnet"),
    observers: [await token(gm, "Guard")],
    style: "walkIn",
    ...more,
  };
}

/** Opens Linnet's bluff from her own seat with these faces, and presses these buttons in turn. */
async function open(page, given, faces, ...buttons) {
  await queueDice(page, faces);
  const opened = attempt(page, "start", given);
  for (const name of buttons) await press(page, name);
  return opened;
}

/** The GM sets up Linnet's bluff as the cook, and leaves the roll to her player. */
async function handOver(gm, linnet) {
  const dialog = await openFromHud(gm, "Linnet", ["Guard"]);
  await dialog.getByText("Assumed identity").first().click();
  await dialog.locator("[name=identity]").fill("The cook");
  await button(dialog, "Let Linnet roll").click();
  await expect(dialog).toHaveCount(0);
  await expect(button(newestCard(linnet), "Roll")).toBeVisible();
  return (await api(gm, "list")).find(({ status }) => status === "running").id;
}

async function openingOf(gm, id) {
  const { parts, ...roll } = (await api(gm, "view", id)).check.d20;
  return { ...roll, total: parts[0].value };
}

test.describe("a roll belongs to one request", { tag: "@once" }, () => {
  test("in dnd5e it outlives a reload and an absent GM, and Inspiration goes with its step", async ({
    openTable,
  }) => {
    const table = await openTable({ system: "dnd5e", settings: PLAYERS_ROLL });
    let gm = await table.seat("gm");
    const linnet = await table.seat("player1");
    const inspired = () => read(gm, "Linnet", INSPIRATION);
    const given = await terms(gm);

    // No die is thrown for a request that is refused, or a dialog that is closed: the 7 is still there.
    expect(await open(linnet, { ...given, observers: [] }, [7])).toBe("noAudience");
    expect(await open(linnet, given, [], "Close Window")).toBe("rollCancelled");
    await expect(dialogs(linnet)).toHaveCount(0);
    const interrupted = attempt(linnet, "start", given).catch(() => "reloaded");
    await press(linnet, "Normal");
    await expect(dialogs(linnet)).toContainText("with 7 on the die");
    await table.reload(linnet);
    expect(await interrupted).toBe("reloaded");
    await expect(dialogs(linnet)).toContainText("with 7 on the die");

    await gm.close();
    await linnet.waitForFunction(() => !game.users.activeGM);
    await queueDice(linnet, [16]);
    await press(linnet, "Spend Inspiration");
    await expect(notifications(linnet)).toContainText("The roll of 21 is kept");
    expect(await read(linnet, "Linnet", INSPIRATION)).toBe(true);
    await table.reload(linnet);
    gm = await table.seat("gm");
    await expect.poll(() => api(gm, "list")).toHaveLength(1);
    const [{ id }] = await api(gm, "list");
    expect(await openingOf(gm, id)).toMatchObject({ total: 21, natural: 16, spent: "inspiration" });
    await expect.poll(inspired).toBe(false);
    await api(gm, "undo", id);
    await expect.poll(inspired).toBe(true);

    // The GM declines while she thinks: nothing is spent, and her next bluff has a die of its own.
    const handed = await handOver(gm, linnet);
    await queueDice(linnet, [2, 19]);
    await button(newestCard(linnet), "Roll").click();
    await press(linnet, "Normal");
    await expect(dialogs(linnet)).toContainText("with 2 on the die");
    await api(gm, "end", handed);
    await press(linnet, "Spend Inspiration");
    await expect(notifications(linnet)).toContainText("has ended");
    const next = await open(linnet, given, [11], "Normal", "Keep the roll");
    expect([await openingOf(gm, next), await inspired()]).toMatchObject([{ total: 16 }, true]);
    expect(await gm.evaluate(() => game.messages.filter(({ rolls }) => rolls.length > 0).length)).toBe(0);
  });

  test("in dnd5e the system's keys, roll mode, tools and 2014 Inspiration count", async ({ openTable }) => {
    const settings = { ...PLAYERS_ROLL, "dnd5e.rulesVersion": "legacy" };
    const table = await openTable({ system: "dnd5e", settings });
    const [gm, linnet] = [await table.seat("gm"), await table.seat("player1")];
    const given = await terms(gm);
    const once = async (...steps) => {
      const id = await open(linnet, given, ...steps);
      const seen = { ...(await openingOf(gm, id)), secrecy: (await api(gm, "view", id)).secrecy };
      await api(gm, "undo", id);
      return seen;
    };

    expect(await once([12], "Spend Inspiration", "Normal")).toEqual({
      total: 17,
      natural: 12,
      secrecy: "open",
    });
    expect(await once([3, 16], "Spend Inspiration", "Advantage")).toMatchObject({
      total: 21,
      spent: "inspiration",
    });
    await expect.poll(() => read(linnet, "Linnet", INSPIRATION)).toBe(true);
    await update(linnet, "Linnet", { [INSPIRATION]: false });

    await linnet.keyboard.down("Alt");
    expect(await once([4, 15])).toMatchObject({ total: 20, mode: "advantage" });
    await linnet.keyboard.up("Alt");

    await queueDice(linnet, [13]);
    const privately = attempt(linnet, "start", given);
    await dialogs(linnet).locator("select").selectOption({ index: 1 });
    await press(linnet, "Normal");
    expect(await api(gm, "view", await privately)).toMatchObject({
      secrecy: "blind",
      check: { d20: { natural: 13 } },
    });
    await api(gm, "undo", await privately);

    // A companion has her sheet's advantage, a tool rolls like a skill, and a broken system gives a plain d20.
    await update(gm, "Tamsin", { "system.skills.dec.roll.mode": 1 });
    await queueDice(gm, [15, 4, 15]);
    const id = await api(gm, "bluff.start", { ...given, crew: [await token(gm, "Tamsin")] });
    expect((await api(gm, "view", id)).crew[0].check.d20).toMatchObject({ natural: 15, mode: "advantage" });
    await queueDice(linnet, [20]);
    expect(await attempt(linnet, "move", id, { move: "reinforce", skill: "disg" })).toEqual({
      degree: "strong",
    });
    await gm.evaluate(() => Hooks.on("dnd5e.preRollSkill", () => false));
    const who = await token(gm, "Tamsin");
    await queueDice(gm, [1, 7]);
    expect(await attempt(gm, "move", id, { move: "reinforce", who, skill: "dec" })).toEqual({
      degree: "failure",
    });
    await expect(notifications(gm)).toContainText("could not roll Deception for Tamsin");
  });

  test("in pf2e it is the same from every seat, and a Hero Point is offered for a failure", async ({
    openTable,
  }) => {
    const table = await openTable({ system: "pf2e", foundry: 14, settings: PLAYERS_ROLL });
    const [gm, linnet] = [await table.seat("gm"), await table.seat("player1")];
    const give = (name, rule) =>
      gm.evaluate(
        async ([name, rule]) => {
          const item = { name: "Feat", type: "feat", system: { rules: [rule] } };
          await game.actors.getName(name).createEmbeddedDocuments("Item", [item]);
        },
        [name, rule],
      );
    const points = () => read(gm, "Linnet", HERO_POINTS);
    await give("Linnet", {
      key: "FlatModifier",
      selector: "deception",
      value: 4,
      predicate: ["action:impersonate"],
    });
    const given = await terms(gm, { identity: "The cook" });

    // With physical dice on, the referee's own roll still waits for nobody.
    const blind = await handOver(gm, linnet);
    await linnet.evaluate(() => game.settings.set("core", "messageMode", "blind"));
    await gm.evaluate(() => standIn.manualDice(true));
    await queueDice(gm, [10]);
    await button(newestCard(linnet), "Roll").click();
    await expect.poll(async () => (await api(gm, "view", blind)).secrecy).toBe("blind");
    expect(await openingOf(gm, blind)).toMatchObject({ total: 22 });
    await gm.evaluate(() => standIn.manualDice(false));
    await linnet.evaluate(() => game.settings.set("core", "messageMode", "public"));
    await api(gm, "end", blind);

    const id = await handOver(gm, linnet);
    await queueDice(linnet, [10]);
    await button(newestCard(linnet), "Roll").click();
    for (const name of ["Roll", "Keep the roll"]) await press(linnet, name);
    await expect.poll(async () => (await api(gm, "view", id)).check?.d20.parts[0].value).toBe(22);

    await queueDice(linnet, [15]);
    expect(await attempt(linnet, "move", id, { move: "reinforce", skill: "Heraldry Lore" })).toEqual({
      degree: "success",
    });
    await api(gm, "undo", id);
    await queueDice(linnet, [2, 15]);
    const moved = attempt(linnet, "move", id, { move: "reinforce", skill: "Heraldry Lore" });
    await expect(dialogs(linnet)).toContainText("with 2 on the die, and that fails");
    await press(linnet, "Spend a Hero Point");
    expect([await moved, await points()]).toEqual([{ degree: "success" }, 0]);
    await api(gm, "undo", id);
    await expect.poll(points).toBe(1);
    await api(gm, "end", id);

    // A familiar spends its master's. A roll with no die, or with two, takes none on top.
    const familiar = await gm.evaluate(async () => {
      const { id, ownership } = game.actors.getName("Linnet");
      return (await Actor.create({ name: "Crow", type: "familiar", ownership, system: { master: { id } } }))
        .uuid;
    });
    await table.settled();
    const crows = await open(linnet, { ...given, bluffer: familiar }, [2, 18], "Roll", "Spend a Hero Point");
    expect([await openingOf(gm, crows), await points()]).toMatchObject([{ natural: 18 }, 0]);
    await api(gm, "undo", crows);
    await expect.poll(points).toBe(1);
    await give("Linnet", { key: "SubstituteRoll", selector: "deception", value: 10 });
    expect(await openingOf(gm, await open(linnet, given, [], "Take 10"))).toEqual({ total: 22 });
    expect(await openingOf(gm, await open(linnet, given, [2, 6], "Keep higher"))).toMatchObject({
      total: 18,
    });
  });
});
