import { TOWN, api, badges, button, cards, notifications, token } from "./support/brazen.js";
import {
  chooseUse,
  closeWindows,
  dealHand,
  lastCard,
  openSkills,
  skillSheet,
  stack,
  testDialog,
} from "./support/cards.js";
import { expect, target, test } from "./support/table.js";

test.use({ tableOptions: TOWN });

/** Chooses a card on the skill sheet, then a use, and starts the test. */
async function begin(page, { name = "Wren", targets, card, use, fill = {} }) {
  const sheet = await openSkills(page, name, targets);
  if (card) await button(sheet, card).click();
  await chooseUse(sheet, use);
  const dialog = testDialog(page);
  for (const [label, value] of Object.entries(fill))
    await dialog.getByLabel(label, { exact: true }).fill(value);
  await dialog.locator("[type=submit]").click();
  await expect(dialog).toBeHidden();
  await closeWindows(page);
}

/** Takes back all card play, so that the next step begins with fresh decks. */
async function clearAway(table, gm, player) {
  for (const page of [gm, player]) await closeWindows(page);
  const steps = await gm.evaluate(() => {
    const { flags } = game.journal.find((entry) => entry.flags.brazen?.ledgers?.cards);
    return Object.values(flags.brazen.ledgers.cards.pages).flatMap(Object.values);
  });
  const standing = [];
  for (const { ruse, undoes } of steps.map((text) => JSON.parse(text))) {
    if (undoes) standing.pop();
    else standing.push(ruse);
  }
  for (const ruse of standing.reverse()) {
    await api(gm, "undo", ruse);
    await table.settled();
  }
  expect(await api(gm, "list")).toEqual([]);
}

const health = (page) => lastCard(page).getByRole("meter");

test("Wren talks a clerk round, fails with the next, hides a knife and shadows the mayor", async ({
  table,
}) => {
  test.slow();
  const gm = await table.seat("gm");
  const player = await table.seat("player1");

  await test.step("opening the sheet deals her hand", async () => {
    await stack(gm, ["Wren KH", "Wren QS", "Wren 10D", "Wren 9C", "Wren 2C"]);
    const sheet = await openSkills(player, "Wren");
    await expect(sheet.locator(".brazen-hand [data-card]")).toHaveCount(5);
    await expect(button(sheet, "Edit skills")).toHaveCount(0);
    await expect(cards(player)).toHaveCount(0);

    await button(await openSkills(gm, "Wren"), "Edit skills").click();
    await gm.getByRole("textbox", { name: "Deception" }).fill("+3");
    await gm.getByRole("checkbox", { name: "Fast talk" }).check();
    await button(gm, "Save").click();
    await expect(sheet.getByRole("group", { name: "Deception" })).toContainText("Deception +3 Fast talk");
    await expect(button(skillSheet(gm), "Undo: Edit")).toBeVisible();
    await closeWindows(gm);
    await closeWindows(player);
    await expect(button(await openSkills(player, "Wren"), "Fast talk")).toBeVisible();
    await expect(button(sheet, "Climbing")).toBeHidden();
    await closeWindows(player);
  });

  await test.step("the clerk is worn down, and gives in two rounds later", async () => {
    await stack(gm, ["Clerk 4C", "Wren 8H", "Wren 7H"]);
    const fill = { "What is it about?": "Stamp my permit" };
    await begin(player, { targets: ["Clerk"], card: "King of Hearts", use: "Fast talk", fill });
    await expect(lastCard(player)).toContainText("Played: Wren K♥︎ (16) and Clerk 4♣︎.");
    await button(lastCard(player), "Two of Clubs").click();
    await expect(health(player)).toHaveAttribute("aria-valuenow", "18");

    await stack(gm, ["Clerk 5C", "Wren JD", "Wren 6H"]);
    await button(lastCard(player), "Eight of Hearts").click();
    await expect(lastCard(player)).toContainText("play a card for mental damage");
    await button(lastCard(player), "Nine of Clubs").click();
    await expect(health(player)).toHaveAttribute("aria-valuenow", "9");

    await stack(gm, ["Clerk 3D", "Wren 3S", "Wren 5S"]);
    await button(lastCard(player), "Seven of Hearts").focus();
    await player.keyboard.press("Enter");
    await expect(lastCard(player)).toContainText("play a card for mental damage");
    await button(lastCard(player), "Ten of Diamonds").click();
    await expect(lastCard(player)).toContainText("Clerk gives in.");
    await expect(cards(player)).toHaveCount(2);
  });

  await test.step("the next clerk resists, and is at +5 a week later too", async () => {
    await stack(gm, ["Senior Clerk 10S", "Wren 4H"]);
    await begin(player, { targets: ["Senior Clerk"], card: "Three of Spades", use: "Fast talk" });
    await expect(lastCard(player)).toContainText("Senior Clerk resists");

    await gm.evaluate(() => game.time.advance(7 * 24 * 3600));
    await table.reload(gm);
    await table.reload(player);
    // 9 would beat the five, but for the lasting bonus.
    await stack(gm, ["Senior Clerk 5D", "Wren AH"]);
    await begin(player, { targets: ["Senior Clerk"], card: "Six of Hearts", use: "Fast talk" });
    await expect(lastCard(gm)).toContainText("Wren 6♥︎ (9) and Senior Clerk 5♦︎ (10)");
    await expect(lastCard(player)).toContainText("+5 for having resisted");
    await expect(lastCard(player)).toContainText("Senior Clerk resists");
  });

  await test.step("the knife's result is kept, and tested when the guard searches her", async () => {
    const fill = { "What is it about?": "A knife", "Length in feet": "1,5" };
    await begin(player, { card: "Queen of Spades", use: "Item concealment", fill });
    await expect(lastCard(player)).toContainText("kept as the difficulty");
    await expect(lastCard(player).locator(".total")).toHaveText("10");

    await stack(gm, ["Guard 9D"]);
    await target(gm, "Guard");
    await button(lastCard(gm), "Search").click();
    await expect(lastCard(player)).toContainText("Not found by Guard.");
  });

  await test.step("the mayor locates her", async () => {
    await gm.evaluate(async () => {
      const [wren, mayor] = ["Wren", "Mayor"].map((name) => canvas.scene.tokens.getName(name));
      await mayor.update({ x: wren.x + 2 * canvas.scene.grid.size, y: wren.y }, { animate: false });
    });
    await table.settled();
    await stack(gm, ["Mayor 10H"]);
    await begin(player, { targets: ["Mayor"], card: "Five of Spades", use: "Shadowing" });
    await expect(lastCard(player)).toContainText("Located by Mayor.");
    await expect.poll(() => badges(player)).toEqual(["Guard: Not found", "Mayor: Located"]);
  });
});

test("tests are called for, answered, overruled and refused", async ({ table }) => {
  test.slow();
  const gm = await table.seat("gm");
  const player = await table.seat("player1");

  await test.step("the Dealer calls for a test, plays for someone away, overrules it and takes it back", async () => {
    await dealHand(gm, "Wren", ["KH", "QS", "10D", "9C", "2C"]);
    await button(await openSkills(gm, "Wren"), "Climbing").click();
    await testDialog(gm).getByRole("button", { name: "Professional 15" }).click();
    await testDialog(gm).getByLabel("A fixed rope").check();
    await expect(testDialog(gm).locator(".brazen-sum")).toContainText("Difficulty 10");
    await button(testDialog(gm), "Call for the test").click();
    await expect(testDialog(gm)).toBeHidden();
    await closeWindows(gm);

    await lastCard(gm).getByText("Play for Wren").click();
    await button(lastCard(gm), "Ten of Diamonds").click();
    await expect(lastCard(gm)).toContainText("Wren: Success.");

    await button(lastCard(gm), "Overrule").click();
    await testDialog(gm).getByLabel("A fixed rope").uncheck();
    const [{ id }] = await api(gm, "list");
    await api(gm, "cards.amend", id, { modifier: 1 });
    await button(testDialog(gm), "Save").click();
    await expect(testDialog(gm).getByRole("alert")).toContainText("The test has gone on");
    await expect(testDialog(gm).getByLabel("Modifier")).toHaveValue("1");
    await button(testDialog(gm), "Save").click();
    await expect(lastCard(gm)).toContainText("Wren: Failure.");

    const undo = lastCard(gm).locator("[data-action=undo]");
    await undo.click();
    await expect(lastCard(gm).locator(".brazen-band")).toHaveText("Success");
    await undo.click();
    await expect(lastCard(gm).locator(".total")).toHaveText("10");
    await undo.click();
    await expect(lastCard(gm)).toContainText("Waiting for Wren.");
    const { hand } = await api(gm, "cards.character", await token(gm, "Wren"));
    expect(hand).toEqual(["KH", "QS", "10D", "9C", "2C"]);
  });
  await clearAway(table, gm, player);

  await test.step("a test is played from the keyboard alone", async () => {
    await dealHand(gm, "Wren", ["KH", "QS", "10D", "joker1", "2C"]);
    const sheet = await openSkills(player, "Wren");
    await button(sheet, "Two of Clubs").focus();
    for (const key of ["Tab", "Space"]) await player.keyboard.press(key);
    await expect(button(sheet, "Ten of Diamonds")).toHaveAttribute("aria-pressed", "true");
    await expect(button(sheet, "Ten of Diamonds")).toBeFocused();
    await button(sheet, "Hunting").press("Enter");
    await testDialog(player).getByRole("radio", { name: "Ten of Diamonds" }).press("ArrowRight");
    await expect(testDialog(player).locator(".brazen-sum")).toContainText("Result 12");
    await player.keyboard.press("Enter");
    await expect(lastCard(player)).toContainText("Wren: Feeds 1.");
  });
  await clearAway(table, gm, player);

  await test.step("a call can be answered on the skill sheet, and every waiting card shows the new hand", async () => {
    await dealHand(gm, "Wren", ["KH", "QS", "10D", "9C", "2C"]);
    const character = await token(gm, "Wren");
    const id = await api(gm, "cards.start", { character, use: "riding" });
    await api(gm, "cards.start", { character, use: "driving" });
    await api(player, "cards.open", character);

    await stack(gm, ["Wren joker1"]);
    await button(skillSheet(player).locator(`[data-ruse="${id}"]`), "King of Hearts").click();
    const driving = cards(player).filter({ hasText: "Driving" });
    await expect(button(driving, "Joker")).toBeVisible();
    await expect(button(driving, "King of Hearts")).toHaveCount(0);
    expect((await api(player, "view", id)).deceiver).toMatchObject({
      card: "KH",
      total: 13,
      outcome: "success",
    });
    expect(await api(player, "cards.character", await token(gm, "Tobias"))).toBeUndefined();
    await expect(api(player, "cards.play", id, "QS")).rejects.toThrow("has played a card for this already");
  });
  await clearAway(table, gm, player);

  await test.step("a bluffer's cover is their card disguise, and the API reaches each of its steps", async () => {
    await dealHand(gm, "Wren", ["KH", "QS", "10D", "9C", "2C"]);
    const [character, guard] = [await token(gm, "Wren"), await token(gm, "Guard")];
    await api(gm, "cards.edit", character, { ratings: { deception: 2 } });
    const id = await api(gm, "cards.start", { character, use: "disguise", text: "the mayor's niece" });
    await api(gm, "cards.play", id, "10D", { as: character });

    await stack(gm, ["Guard 7C"]);
    await target(gm, "Guard");
    await button(lastCard(gm), "Meet observers").click();
    await testDialog(gm).getByRole("group", { name: "Guard" }).getByLabel("Knows the person copied").check();
    await button(testDialog(gm), "Meet observers").click();
    await expect(lastCard(gm)).toContainText("Pierced by Guard.");

    await api(gm, "bluff.open", character);
    await expect(gm.locator("[name=identity]")).toHaveValue("the mayor's niece");
    await expect(gm.locator("[name^=exposed-]")).toBeChecked();

    await stack(gm, ["Guard 2C"]);
    await api(gm, "cards.retest", id, guard);
    expect((await api(gm, "view", id)).observers).toMatchObject([{ total: 7, outcome: "holds" }]);
    await api(gm, "cards.amend", id, { modifier: -6 });
    expect((await api(gm, "view", id)).observers).toMatchObject([{ outcome: "pierced" }]);
  });
  await clearAway(table, gm, player);

  await test.step("Initiative stays face down until both players are in, and then sets the tracker", async () => {
    const [wren, tobias] = [player, await table.seat("player2")];
    await dealHand(gm, "Wren", ["KH", "QS", "10D", "9C", "2C"]);
    await dealHand(gm, "Tobias", ["JD", "8S", "7S", "6S", "5S"]);
    await gm.evaluate(async () => {
      const combat = await Combat.create({ scene: canvas.scene.id, active: true });
      const tokens = canvas.scene.tokens.filter(({ name }) =>
        ["Wren", "Tobias", "Guard", "Mayor"].includes(name),
      );
      const combatants = tokens.map(({ id, actorId }) => ({
        tokenId: id,
        actorId,
        sceneId: canvas.scene.id,
      }));
      await combat.createEmbeddedDocuments("Combatant", combatants);
      await canvas.scene.tokens.getName("Mayor").update({ hidden: true });
    });
    await begin(gm, { use: "Initiative" });

    await expect(button(lastCard(tobias), "Nine of Clubs")).toHaveCount(0);
    await button(lastCard(wren), "Nine of Clubs").click();
    await expect(lastCard(wren)).toContainText("Nine of Clubs");
    for (const other of [tobias, gm]) {
      await expect(lastCard(other).getByRole("img", { name: "Face down" })).toBeVisible();
      expect(await lastCard(other).innerHTML()).not.toMatch(/Nine of Clubs|9C/);
    }

    await stack(gm, ["Guard 3C", "Mayor 10C"]);
    await button(lastCard(tobias), "Jack of Diamonds").click();
    await expect(lastCard(wren)).toContainText("First Tobias, then Wren, then Guard.");
    await expect(wren.locator("#chat")).not.toContainText("Mayor");
    await expect(button(lastCard(wren), "Set the tracker")).toHaveCount(0);

    await button(lastCard(gm), "Set the tracker").click();
    const turns = () =>
      gm.evaluate(() => game.combat.turns.map(({ name, initiative }) => [name, initiative]));
    await expect.poll(turns).toEqual([
      ["Tobias", 3],
      ["Mayor", expect.any(Number)],
      ["Wren", 2],
      ["Guard", 1],
    ]);

    await gm.evaluate(async () => {
      const { id, actorId } = canvas.scene.tokens.getName("Clerk");
      const late = { tokenId: id, actorId, sceneId: canvas.scene.id, initiative: 12 };
      await game.combat.createEmbeddedDocuments("Combatant", [late]);
    });
    await button(lastCard(gm), "Set the tracker").click();
    await expect(notifications(gm)).toContainText("The tracker is set, but not for Clerk.");
    await gm.evaluate(() =>
      game.combat.combatants.find(({ name }) => name === "Guard").update({ initiative: 7 }),
    );
    await lastCard(gm).locator("[data-action=undo]").click();
    await expect
      .poll(async () => Object.fromEntries(await turns()))
      .toEqual({ Clerk: 12, Guard: 7, Mayor: null, Tobias: null, Wren: null });
    await tobias.close();
  });
  await clearAway(table, gm, player);

  await test.step("a refusal names its cause, keeps what was typed, and spends no card", async () => {
    await dealHand(gm, "Wren", ["KH", "QS", "10D", "9C", "2C"]);
    const sheet = await openSkills(player, "Wren", ["Tobias"]);
    await button(sheet, "King of Hearts").click();
    await button(sheet, "Fast talk").click();
    await button(testDialog(player), "Start the test").click();
    await expect(testDialog(player).getByRole("alert")).toContainText("One player cannot fast-talk another");
    await testDialog(player).locator("[data-action=close]").click();

    await button(sheet, "Jumping").click();
    const sum = testDialog(player).locator(".brazen-sum");
    await testDialog(player).getByLabel("Length in feet").fill("far");
    await expect(sum).toHaveText(/^\s*Length in feet: “far”/);
    await testDialog(player).getByLabel("Length in feet").fill("6 m");
    await expect(sum).toContainText("Difficulty 20");
    await testDialog(player).locator("[data-action=close]").click();

    await button(sheet, "Item concealment").click();
    await testDialog(player).getByLabel("Length in feet").fill("4");
    await button(testDialog(player), "Start the test").click();
    await expect(testDialog(player).locator(".brazen-refusal")).toContainText("4 feet is too long");
    await expect(testDialog(player).getByLabel("Length in feet")).toHaveValue("4");
    await closeWindows(player);

    await api(gm, "cards.start", { character: await token(gm, "Wren"), use: "riding" });
    await expect(button(lastCard(player), "King of Hearts")).toBeVisible();
    await gm.close();
    await player.waitForFunction(() => !game.users.activeGM);
    await button(lastCard(player), "King of Hearts").click();
    await expect(notifications(player)).toContainText("No GM is online");
    const { hand } = await api(player, "cards.character", await token(player, "Wren"));
    expect(hand).toEqual(["KH", "QS", "10D", "9C", "2C"]);
  });
});
