import { SWADE, api, badges, band, button, cards, newestCard, notifications } from "./support/brazen.js";
import { openFromHud, sheet, token } from "./support/brazen.js";
import { closeWindows } from "./support/cards.js";
import { bennies, row, standings, startDisguise } from "./support/disguise.js";
import { expect, queueDice, target, test } from "./support/table.js";

test.use({ tableOptions: SWADE });

const GUESTS = [0, 1, 2, 3].map((nth) => ["Guest", nth]);

/** Leaves a table as the next step expects it: no ruse running, no window open, and no die waiting. */
async function clearAway(gm, ...others) {
  expect(await gm.evaluate(() => standIn.queuedDice())).toEqual([]);
  for (const { id, status } of await api(gm, "list")) if (status === "running") await api(gm, "end", id);
  for (const page of [gm, ...others]) await closeWindows(page);
}

test("a thief crosses the ballroom as the Duke, from both seats", async ({ table }) => {
  test.slow();
  const gm = await table.seat("gm");
  const player = await table.seat("player1", { theme: "light" });

  const dialog = await openFromHud(player, "Sable");
  await dialog.getByLabel("The part played").fill("host of the ball");
  await dialog.getByLabel("The person impersonated").fill("Duke");
  await dialog.getByLabel("Applied by").selectOption({ label: "Pascal (Master of Disguise)" });
  await expect(dialog).toContainText("Stealth d8+2");
  await expect(dialog.getByLabel("Situation")).toHaveCount(0);
  await button(dialog, "Put it on").click();
  await expect(newestCard(gm)).toContainText("as Duke, host of the ball");
  await expect(gm.locator(".brazen-trait")).toHaveCount(0);

  await target(gm, "Steward", "Duchess", ...GUESTS);
  await button(newestCard(gm), "Open sheet").click();
  await button(sheet(gm), "Add targets").click();
  for (const [name, tie] of [
    ["Steward", "Close"],
    ["Duchess", "Lover or close family"],
  ]) {
    const line = row(sheet(gm), name);
    await line.locator("[data-action=select]").click();
    await button(line, tie).click();
    await expect(button(line, "Attentive")).toHaveAttribute("aria-pressed", "true");
  }
  await expect(button(row(sheet(gm), "Guest 1"), "Attentive")).toHaveAttribute("aria-pressed", "false");
  await expect(sheet(gm)).toContainText("Gets past the inattentive: 81%");

  await queueDice(gm, [2, 1]);
  await button(sheet(gm), "Check").click();
  await expect(newestCard(player)).toContainText("Spend a Benny to reroll Persuasion?");
  await table.reload(player);
  await queueDice(gm, [3, 2]);
  await button(newestCard(player), "Spend a Benny").click({ clickCount: 3 });
  await expect(newestCard(player).locator(".brazen-trait-total")).toHaveText("3");
  await expect.poll(() => bennies(player, "Sable")).toBe(2);

  // Notice: 2d8, 4d4 with an ace, a wild die. Stealth. Then Notice again for the three who won.
  await queueDice(gm, [...[5, 5, 1, 2, 3, 4, 1, 1], ...[4, 1], ...[2, 7, 1, 1]]);
  await button(newestCard(gm), "Go on").click();
  const fooled = ["Guest 1", "Guest 2", "Guest 3"];
  const truth = { fooled, doubleTake: ["Guest 4"], impostor: ["Steward"], unmasked: ["Duchess"] };
  await expect.poll(() => standings(newestCard(gm))).toEqual(truth);
  await expect(newestCard(gm).getByRole("row", { name: /Applied by a Master/ })).toContainText("+2");
  await newestCard(gm).getByText("Notice rolls").click();
  await expect(newestCard(gm).getByRole("row", { name: /Lover or family/ })).toContainText("+4");
  await expect.poll(() => badges(gm)).toContain("Duchess: Sees through it");

  const outward = { calm: fooled, noticed: ["Steward", "Duchess", "Guest 4"] };
  await expect.poll(() => standings(newestCard(player))).toEqual(outward);
  await expect(newestCard(player)).toContainText("Heads turn");
  await expect.poll(() => badges(player)).toContain("Duchess: Looks closer");
  await button(newestCard(player), "Open sheet").click();
  await expect.poll(() => standings(sheet(player))).toEqual(outward);
  const stored = await player.evaluate(() => game.messages.map(({ content }) => content).join());
  expect(stored + (await player.content())).not.toMatch(/impostor|Sees through|Looks twice|Lover|Against/);

  await button(sheet(gm), "Reveal").click();
  await expect.poll(() => standings(newestCard(player))).toEqual(truth);
  expect(await bennies(gm, "Sable")).toBe(2);

  await button(sheet(gm), "Check").click();
  await expect(notifications(gm)).toContainText("Everyone here has had their look in this scene.");
  await button(sheet(gm), "New scene").click();
  await expect.poll(() => standings(sheet(player))).toEqual({ impostor: ["Steward"], unmasked: ["Duchess"] });
  await button(sheet(player), "Take off").click();
  await expect(newestCard(gm)).toContainText("Taken off");
  await expect.poll(() => badges(gm)).toEqual([]);
});

test("Bennies, refusals and a borrowed face, from both seats", async ({ table }) => {
  test.slow();
  const gm = await table.seat("gm", { theme: "light" });
  const player = await table.seat("player1", { dice3d: true });

  await test.step("an NPC's disguise is blind, and so is every Benny spent on it", async () => {
    const dialog = await openFromHud(gm, "Duchess", ["Sable"]);
    await dialog.getByLabel("The part played").fill("a maid");
    await expect(dialog.getByLabel("Blind")).toBeChecked();
    await button(dialog, "Put it on").click();
    // Noble does not fit a maid, and she has no Stealth.
    await expect(sheet(gm)).toContainText(/Persuasion d8\s+Stealth d4−2/);
    await button(sheet(gm), "Add targets").click();
    await button(row(sheet(gm), "Sable"), "Attentive").click();
    await expect(button(row(sheet(gm), "Sable"), "Attentive")).toHaveAttribute("aria-pressed", "true");

    await queueDice(gm, [2, 3, 5, 1, 2, 1]);
    await button(sheet(gm), "Check").click();
    await button(sheet(gm), "Spend a Benny").click();
    await expect.poll(() => bennies(gm, "Duchess")).toBe(1);
    await button(sheet(gm), "Go on").click();
    await expect(row(sheet(gm), "Sable").locator("[data-band=fooled]")).toBeVisible();

    await queueDice(gm, [3, 1]);
    await row(sheet(gm), "Sable").locator("[data-action=select]").click();
    await button(sheet(gm), "Their Benny (3 left)").click();
    await expect(sheet(gm)).toContainText("1 Benny was spent in secret.");
    await expect(button(sheet(gm), "Their Benny (2 left)")).toBeVisible();
    await table.settled();
    expect(await bennies(player, "Sable")).toBe(3);
    await expect(player.locator("#chat .chat-message")).toHaveCount(0);
    expect(await api(player, "list")).toEqual([]);
    expect(await badges(player)).toEqual([]);
    expect(await player.evaluate(() => [standIn.dice3d, standIn.sounds, standIn.pips].flat())).toEqual([]);

    await button(sheet(gm), "Reveal").click();
    await expect.poll(() => standings(newestCard(player))).toEqual({ fooled: ["Sable"] });
    await expect.poll(() => bennies(player, "Sable")).toBe(2);
  });
  await clearAway(gm, player);

  await test.step("bad input is refused by its cause, and changes nothing", async () => {
    const earlier = await api(gm, "list");
    const dialog = await openFromHud(gm, "Sable");
    await dialog.getByLabel("The part played").fill("<b>[[/r 1d20]]</b>");
    await dialog.locator("[name=persuasion]").fill("d7");
    await button(dialog, "Put it on").click();
    await expect(dialog.locator(".brazen-error")).toContainText("“d7” is not a trait die.");
    await expect(dialog.locator("[name=persuasion]")).toBeFocused();
    expect(await api(gm, "list")).toEqual(earlier);
    await dialog.locator("[name=persuasion]").fill("d10");
    await dialog.getByLabel("Situation").fill("−3");
    await expect(dialog).toContainText("A situation is usually worth 1 or 2");
    await gm.keyboard.press("Enter");
    await expect(newestCard(player).locator(".brazen-subtitle")).toHaveText("as <b>[[/r 1d20]]</b>");
    await expect(sheet(gm)).toContainText("Persuasion d10−3");

    await button(sheet(gm), "Change").click();
    await gm.locator(".brazen-outfit [name=persuasion]").fill("");
    await gm.keyboard.press("Enter");
    await expect(sheet(gm)).toContainText("Persuasion d8−3");

    const { id } = (await api(gm, "list")).at(-1);
    const before = await api(gm, "view", id);
    for (const [seat, call, args, message] of [
      [gm, "check", [id], "Nobody is there to see the disguise."],
      [gm, "check", [id, [{ name: "Porter" }]], "Porter has no Notice on the sheet."],
      [gm, "check", [id, [{ name: "Porter", notice: "d20" }]], "“d20” is not a trait die."],
      [gm, "check", ["nothing", []], "There is no such ruse."],
      [gm, "benny", [id], "That roll is already settled"],
      [gm, "start", [{ deceiver: await token(gm, "Sable") }], "already wears a disguise"],
      [player, "check", [id, [await token(gm, "Steward")]], "Only a GM can do that."],
      [player, "start", [{ deceiver: await token(gm, "Pascal") }], "That character is not yours."],
    ]) {
      await expect(api(seat, `disguise.${call}`, ...args)).rejects.toThrow(message);
    }
    expect(await api(gm, "view", id)).toEqual(before);
  });
  await clearAway(gm, player);

  await test.step("a Benny comes off the sheet once, an undo gives it back, and none is spent from an empty sheet", async () => {
    await gm.evaluate(() => game.actors.getName("Sable").update({ "system.bennies.value": 3 }));
    const id = await startDisguise(gm);
    await queueDice(gm, [2, 1, 3, 1]);
    await api(gm, "disguise.check", id, [await token(gm, "Steward")]);
    await gm.evaluate(() => game.settings.set("swade", "hardChoices", true));
    const gmBennies = () => gm.evaluate(() => game.user.getFlag("swade", "bennies"));
    void table.onNextMessage({ duplicate: true });
    await api(player, "disguise.benny", id);
    await expect.poll(() => bennies(gm, "Sable")).toBe(2);
    await expect.poll(gmBennies).toBe(1);
    const ofBennies = (data) => JSON.stringify(data).includes("through");
    table.expectError(/The database could not be written/);
    void table.onNextWrite({ fail: true, when: ofBennies });
    await api(gm, "undo", id);
    await expect.poll(() => bennies(gm, "Sable")).toBe(3);
    await expect.poll(gmBennies).toBe(0);

    await gm.evaluate(() => game.actors.getName("Sable").update({ "system.bennies.value": 0 }));
    await button(newestCard(player), "Spend a Benny").click();
    await expect(notifications(player)).toContainText("There are no Bennies left to spend.");
    expect((await api(gm, "view", id)).check.persuasion).toHaveLength(1);
    expect(await bennies(gm, "Sable")).toBe(0);
    await queueDice(gm, [1]);
    await button(newestCard(player), "Keep the roll").click();
    await expect.poll(() => standings(newestCard(gm))).toEqual({ fooled: ["Steward"] });
  });
  await clearAway(gm, player);

  await test.step("a player names the Steward and asks for his face, and the GM says that he is meant", async () => {
    const sable = await token(gm, "Sable");
    const looks = (uuid) =>
      player.evaluate((uuid) => (({ name, texture }) => [name, texture.src])(fromUuidSync(uuid)), uuid);
    const [own, borrowed] = [await looks(sable), await looks(await token(gm, "Steward"))];
    await gm.evaluate(() =>
      game.actors
        .getName("Sable")
        .items.find(({ name }) => name === "Stealth")
        .update({ "system.die.sides": 1 }),
    );

    const dialog = await openFromHud(player, "Sable");
    await dialog.getByLabel("The person impersonated").fill("Steward");
    await dialog.getByLabel("The token takes on").check();
    await button(dialog, "Put it on").click();
    await expect(newestCard(player)).toContainText("as Steward");
    await expect(newestCard(player)).not.toContainText("your actors");
    await button(newestCard(gm), "Yes: Steward").click();
    await expect.poll(() => looks(sable)).toEqual(borrowed);

    await button(newestCard(gm), "Open sheet").click();
    await button(sheet(gm), "Change").click();
    await expect(gm.locator("[name=stealth]")).toHaveValue("d1");
    await gm.getByLabel("The token takes on").uncheck();
    await button(gm.locator(".brazen-outfit"), "Save").click();
    await expect.poll(() => looks(sable)).toEqual(own);
    await sheet(gm).locator("[data-action=undo]").click();
    await expect.poll(() => looks(sable)).toEqual(borrowed);
    await button(sheet(player), "Take off").click();
    await expect.poll(() => looks(sable)).toEqual(own);
  });
});

test("a GM's evening of disguises", async ({ table }) => {
  test.slow();
  const gm = await table.seat("gm");

  await test.step("a check of 20 observers is one click and one card that fits the sidebar", async () => {
    const id = await startDisguise(gm);
    await gm.evaluate(async () => {
      const guest = canvas.scene.tokens.find(({ name }) => name === "Guest").toObject();
      const more = Array.from({ length: 8 }, (_, n) => ({
        ...guest,
        _id: undefined,
        x: 100 + n * 100,
        y: 100,
      }));
      await canvas.scene.createEmbeddedDocuments("Token", more);
      await canvas.scene.tokens.find(({ name }) => name === "Sable").update({ y: 800 });
    });
    await api(gm, "sheet", id);
    await button(sheet(gm), "Add all in sight").click();
    await expect(sheet(gm).locator(".brazen-watcher")).toHaveCount(14);
    await button(sheet(gm), "Add Extras").click();
    await gm.getByLabel("How many").fill("6");
    await gm.keyboard.press("Enter");
    await expect(sheet(gm).locator(".brazen-watcher")).toHaveCount(20);
    await button(sheet(gm), "All attentive").click();
    await expect(sheet(gm).locator("[data-action=attentive][aria-pressed=true]")).toHaveCount(20);

    await queueDice(gm, [4, 1, ...[7, 1], ...Array(12).fill(2), ...Array(6).fill(3), 1, ...[5, 1], 7]);
    await button(sheet(gm), "Check").click();
    await expect(sheet(gm).getByText("Rolled this scene")).toHaveCount(20);
    await table.settled();
    await expect(cards(gm)).toHaveCount(2);
    const { fooled, unmasked } = await standings(newestCard(gm));
    expect([fooled.length, fooled.at(-1), unmasked]).toEqual([14, "Bystander 1–6", ["Steward"]]);
    await newestCard(gm).getByText("Notice rolls").click();
    const [shown, needed] = await newestCard(gm).evaluate((card) => [card.clientWidth, card.scrollWidth]);
    expect(shown).toBeLessThanOrEqual(300);
    expect(needed).toBe(shown);
  });
  await clearAway(gm);

  await test.step("a bluff in disguise has the identity filled in, and offers who has seen through it as exposed", async () => {
    const id = await startDisguise(gm);
    await queueDice(gm, [4, 1, 7, 1, 1, 5, 1, 7]);
    const observers = [await token(gm, "Steward"), await token(gm, "Duchess")];
    await api(
      gm,
      "disguise.check",
      id,
      observers.map((subject) => ({ subject, attentive: true })),
    );
    await target(gm, "Steward", "Duchess");
    await api(gm, "bluff.open", await token(gm, "Sable"));
    const dialog = gm.locator(".brazen-window").last();
    await expect(dialog.locator("[name=identity]")).toHaveValue("Duke");
    await expect(dialog.locator("input[name*=exposed]")).toHaveCount(1);
    await expect(dialog.locator("input[name*=exposed]")).toBeChecked();
    for (const int of await dialog.locator("input[name^=int]").all()) await int.fill("10");
    await queueDice(gm, [1, 1, 1, 6, 6, 6]);
    await dialog.locator("[type=submit]").click();
    await expect(band(newestCard(gm), "exposed")).toHaveText(["Steward"]);
  });
  await clearAway(gm);

  await test.step("an unlinked Wild Card spends their own token's Benny, on the Notice that the GM typed", async () => {
    const subject = await token(gm, "Guest");
    await gm.evaluate(
      (uuid) => fromUuidSync(uuid).actor.update({ system: { wildcard: true, bennies: { value: 2 } } }),
      subject,
    );
    const left = () => gm.evaluate((uuid) => fromUuidSync(uuid).actor.system.bennies.value, subject);
    const id = await startDisguise(gm);
    await api(gm, "disguise.meet", id, [{ subject, attentive: true }]);
    await api(gm, "sheet", id);
    const line = row(sheet(gm), "Guest");
    await line.locator("[data-action=select]").click();
    await line.getByLabel("Notice").fill("d10");
    await gm.keyboard.press("Enter");
    await expect(line.locator("[data-action=select]")).toContainText("d10");
    await queueDice(gm, [5, 1, 2, 1, ...[9, 1], ...[7, 1], 2, 1]);
    await button(sheet(gm), "Check").click();
    await button(line, "Their Benny (2 left)").click();
    await expect(line).toContainText("Looks twice");
    await expect.poll(left).toBe(1);
    expect(await bennies(gm, "Guest")).toBe(0);
    await sheet(gm).locator("[data-action=undo]").click();
    await expect.poll(left).toBe(2);
    await button(line, "Refresh").click();
    await expect(line.getByLabel("Notice")).toHaveValue("d4");
  });
  await clearAway(gm);

  await test.step("who knows whom is remembered in a later disguise, also of a model who is only named", async () => {
    const subject = await token(gm, "Steward");
    const known = async (options, standing = {}) => {
      const id = await startDisguise(gm, options);
      await api(gm, "disguise.meet", id, [{ subject, ...standing }]);
      const [{ secrets }] = (await api(gm, "view", id)).observers;
      await api(gm, "end", id);
      return [secrets.knowsModel, secrets.knowsDeceiver];
    };
    await known({}, { knowsModel: "close", knowsDeceiver: true });
    await table.reload(gm);
    expect(await known({})).toEqual(["close", true]);
    expect(await known({ model: "duke", deceiver: await token(gm, "Pascal") })).toEqual(["close", false]);
    expect(await known({ model: "The Bishop" })).toEqual(["no", true]);
  });
  await clearAway(gm);

  await test.step("Master of Disguise is recognised, added where its requirements are met, and ticked by hand", async () => {
    const dialog = gm.locator(".brazen-outfit");
    const open = async (name) => {
      await gm.evaluate(() =>
        foundry.applications.instances.get(document.querySelector(".brazen-outfit")?.id)?.close(),
      );
      await api(gm, "disguise.open", await token(gm, name));
    };
    const master = dialog.getByRole("checkbox", { name: "Master of Disguise" });

    await open("Pascal");
    await expect(master).toBeChecked();
    await expect(dialog).toContainText(/Persuasion d8\+2\s+Stealth d8\+2/);

    await open("Steward");
    await button(dialog, "Add the Edge to the sheet").click();
    await expect(notifications(gm)).toContainText(
      "Steward falls short in Persuasion and Stealth. Raise the die",
    );
    await master.check();
    await expect(dialog.locator(".brazen-warning")).toContainText(
      "Steward falls short in Persuasion and Stealth.",
    );

    await open("Sable");
    await button(dialog, "Add the Edge to the sheet").click();
    await expect(master).toBeChecked();
    await expect(dialog).toContainText(/Persuasion d8\+2\s+Stealth d8\+2/);
    await api(gm, "disguise.addMaster", await token(gm, "Sable"));
    const edges = (name) => game.actors.getName(name).items.filter(({ type }) => type === "edge").length;
    expect([await gm.evaluate(edges, "Sable"), await gm.evaluate(edges, "Steward")]).toEqual([1, 0]);
  });
});

test("in another system traits are typed once, and Bennies are counted all the same", async ({
  openTable,
}) => {
  const table = await openTable({ system: "homebrew" });
  const gm = await table.seat("gm");
  const [hero, watcher] = await gm.evaluate(() =>
    [true, false].map(
      (owned) =>
        canvas.scene.tokens.find(({ actor, hidden }) => !hidden && actor.hasPlayerOwner === owned).name,
    ),
  );
  const dialog = gm.locator(".brazen-outfit");
  await api(gm, "disguise.open", await token(gm, hero));
  await button(dialog, "Put it on").click();
  await expect(dialog.locator(".brazen-refusal")).toContainText(`${hero} has no Persuasion on the sheet.`);
  await dialog.locator("[name=persuasion]").fill("d8");
  await dialog.locator("[name=stealth]").fill("D10+1");
  await dialog.getByLabel("Bennies").fill("1");
  await dialog.getByRole("checkbox", { name: "Master of Disguise" }).check();
  await button(dialog, "Put it on").click();
  await expect(sheet(gm)).toContainText(/Persuasion d8\+2\s+Stealth d10\+3/);

  await target(gm, watcher);
  await button(sheet(gm), "Add targets").click();
  await gm.locator("[name=notice-0]").fill("d6");
  await gm.keyboard.press("Enter");
  await expect(sheet(gm).locator(".brazen-watcher")).toHaveCount(1);
  await button(sheet(gm), "Change").click();
  await dialog.getByLabel("Offer a Benny").selectOption("always");
  await button(dialog, "Save").click();
  await expect(dialog).toHaveCount(0);
  await queueDice(gm, [2, 1, 5, 1]);
  await button(sheet(gm), "Check").click();
  await button(sheet(gm), "Spend a Benny").click();
  await expect(sheet(gm)).toContainText("Passed, no roll");
  await button(sheet(gm), "Take off").click();
  await expect(sheet(gm)).toContainText("Taken off");

  await api(gm, "disguise.open", await token(gm, hero));
  await expect(dialog.locator("[name=stealth]")).toHaveValue("d10+1");
  await expect(dialog.locator("[name=stealth] + .brazen-source > :visible")).toHaveText("typed");
  await expect(dialog.getByLabel("Bennies")).toHaveValue("0");
  await expect(dialog.getByRole("checkbox", { name: "Master of Disguise" })).toBeChecked();
  const id = await api(gm, "disguise.start", { deceiver: await token(gm, hero) });
  await api(gm, "disguise.meet", id, [await token(gm, watcher)]);
  expect((await api(gm, "view", id)).observers[0].secrets).toMatchObject({
    notice: { sides: 6 },
    source: "typed",
  });
});
