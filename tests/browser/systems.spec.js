import {
  SWADE,
  TOWN,
  api,
  band,
  button,
  newestCard,
  numbersOf,
  openFromHud,
  token,
} from "./support/brazen.js";
import { expect, queueDice, test } from "./support/table.js";

const names = (gm) =>
  gm.evaluate(() => [
    game.users.find((user) => user.character).character.name,
    canvas.scene.tokens.find((each) => !each.actor.hasPlayerOwner).name,
  ]);

test("the GM adds Bluff to a Hero sheet that lacks it", async ({ table }) => {
  const gm = await table.seat("gm");
  await openFromHud(gm, "Rook", ["Guard"]);
  const dialog = gm.locator("[id^=brazen-bluff]");
  await button(dialog, "Add Bluff to the sheet…").click();
  await expect(gm.getByLabel("Bought as").locator("option")).toHaveText([
    /8- for 1/,
    /11- for 2/,
    /12- for 3/,
  ]);
  await gm.getByLabel("Levels").fill("2");
  await button(gm, "Add the skill").click();
  await expect(dialog.getByLabel("Skill roll")).toHaveValue("14-");
  await queueDice(gm, [6, 6, 2, 6, 6]);
  await button(dialog, "Roll").click();
  await expect(newestCard(gm)).toContainText("against 14- makes it by 0");
});

test("in Savage Worlds a bluff runs on values that are typed once", async ({ openTable }) => {
  const table = await openTable({ ...SWADE, settings: { "brazen.bluffOn": true } });
  const gm = await table.seat("gm");
  const [deceiver, observer] = await names(gm);
  const open = async () => {
    await button(await openFromHud(gm, deceiver, [observer]), "Bluff").click();
    return gm.locator("[id^=brazen-bluff]");
  };
  let dialog = await open();
  await dialog.getByLabel("Skill roll").fill("12 or less");
  await dialog.getByRole("textbox", { name: "INT" }).fill("13");
  await queueDice(gm, [3, 3, 3, 6, 6, 6]);
  await button(dialog, "Roll").click();
  await expect(band(newestCard(gm), "doubtful")).toHaveText([observer]);
  await gm.waitForFunction((name) => game.actors.getName(name).flags.brazen.typed, deceiver);

  await table.reload(gm);
  dialog = await open();
  await expect(dialog.getByRole("textbox", { name: "Skill roll typed" })).toHaveValue("12-");
  await numbersOf(dialog, observer);
  await expect(dialog.getByRole("textbox", { name: "INT typed" })).toHaveValue("13");
  await expect(dialog.getByRole("textbox", { name: "Perception derived" })).toHaveAttribute(
    "placeholder",
    "12",
  );
});

test("in any other system the GM maps data paths, with a live preview", async ({ openTable }) => {
  const gm = await (await openTable(TOWN)).seat("gm");
  const [deceiver, observer] = await names(gm);
  const actor = await gm.evaluate((name) => standIn.token(name).actor.toObject(), observer);
  await button(gm, "Settings").click();
  await button(gm, "Game Settings").click();
  await button(gm, "Map values").click();
  const form = gm.locator("#brazen-paths");
  await form.getByLabel("Preview on").selectOption({ label: actor.name });
  await form.getByLabel("Data path of INT").pressSequentially("system.abilities.int.valu");
  await expect(form).toContainText("This actor has nothing at that path.");
  await gm.keyboard.type("e");
  await expect(form.locator("[data-preview=int]")).toHaveText(`${actor.system.abilities.int.value} sheet`);
  await form.getByLabel("Typed Notice die").fill("d7");
  await button(form, "Save").click();
  await expect(form.getByLabel("Typed Notice die")).toHaveAccessibleDescription(/not a trait die/);
  await form.getByLabel("Typed Notice die").fill("");
  await button(form, "Save").click();
  await expect(form).toHaveCount(0);

  await queueDice(gm, [1, 1, 1]);
  const id = await api(gm, "bluff.start", {
    bluffer: await token(gm, deceiver),
    observers: [await token(gm, observer)],
    roll: "11-",
  });
  expect((await api(gm, "view", id)).observers[0].secrets).toMatchObject({
    int: actor.system.abilities.int.value,
    sources: { int: "sheet" },
  });
});

test("another module's reader supplies a system's values", { tag: "@once" }, async ({ openTable }) => {
  const gm = await (await openTable(TOWN)).seat("gm");
  const [deceiver, observer] = await names(gm);
  await gm.evaluate(() =>
    game.modules
      .get("brazen")
      .api.registerReader(game.system.id, (actor) => ({ int: actor.name.length, bluffRoll: "15-" })),
  );
  const id = await api(gm, "bluff.start", {
    bluffer: await token(gm, deceiver),
    observers: [await token(gm, observer)],
  });
  const length = await gm.evaluate((name) => standIn.token(name).actor.name.length, observer);
  expect(await api(gm, "view", id)).toMatchObject({
    check: { target: 15 },
    observers: [{ secrets: { int: length } }],
  });
});

test("a value typed to fill a gap gives way to the sheet, and other games' values are folded away", async ({
  table,
}) => {
  const gm = await table.seat("gm");
  const form = gm.locator("#brazen-paths");
  const open = async () => {
    await gm.evaluate(() => void new (game.settings.menus.get("brazen.pathsMenu").type)().render());
    await form.getByLabel("Preview on").selectOption({ label: "Rook" });
  };
  await open();
  await expect(form.getByLabel("Typed Notice die")).toHaveCount(0);
  await form.getByLabel("Typed Bluff roll").fill("14-");
  await form.getByLabel("Typed INT").fill("9");
  await button(form, "Show the values of other games").click();
  await expect(form.getByLabel("Typed Notice die")).toBeVisible();
  await button(form, "Save").click();
  await expect(form).toHaveCount(0);

  await gm.evaluate(async () => {
    const skill = { name: "Bluff", type: "skill", system: { XMLID: "CUSTOMSKILL", ROLL: "11" } };
    await game.actors.getName("Rook").createEmbeddedDocuments("Item", [skill]);
  });
  await open();
  await expect(form.locator("[data-preview=bluffRoll]")).toHaveText("11 sheet");
  await expect(form.locator("[data-preview=int]")).toHaveText("9 typed");
});
