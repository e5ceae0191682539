import {
  ARTICLE_DICE,
  api,
  badges,
  band,
  total,
  button,
  cards,
  fromMenu,
  newestCard,
  openFromHud,
  pick,
  sheet,
  showEveryone,
  trouble,
} from "./brazen.js";
import { expect, queueDice, target } from "./table.js";

/** A spy in the laboratory, by clicks alone, from the GM's seat and her player's. */
export async function playMainScene(table) {
  const gm = await table.seat("gm");
  await showEveryone(gm);
  const player = await table.seat("player1");
  const both = async (check) => {
    for (const page of [gm, player]) await check(newestCard(page), page);
  };

  const dialog = await openFromHud(gm, "Vesper", ["Guard", "Sergeant"]);
  await dialog.getByLabel("The claim").fill("I'm from Personnel");
  await dialog.getByLabel("Style").selectOption("article");
  for (const chip of [
    "Demand: Reasonable +1",
    "Target is covered +3",
    "Means to back it up: Demonstrated +2",
    "Target is naive +1",
  ]) {
    await pick(dialog, chip);
  }
  await expect(dialog).toContainText("+1 Target is naive; halved for 2 people.");
  await queueDice(gm, ARTICLE_DICE);
  await button(dialog, "Roll").click();
  await both(async (card) => {
    await expect(total(card)).toHaveText("33");
    await expect(card.locator(".brazen-die.held")).toHaveCount(8);
    await expect(band(card, "convinced")).toHaveText(["Guard", "Sergeant"]);
  });
  await expect(newestCard(gm)).toContainText(
    "makes it by 10, +1 Demand (Reasonable), +3 Target is covered, +2 Means to back it up (Demonstrated), " +
      "+1 Target is naive = 17; halved 8: 8 dice.",
  );
  await expect(newestCard(player)).toContainText("(Demonstrated), +4 from the GM = 17; halved 8: 8 dice.");
  await expect(sheet(gm)).toContainText("3 to spare");
  await sheet(gm).locator("[data-action=close]").click();

  await target(gm, ["Technician", 0], ["Technician", 1]);
  await queueDice(gm, [2, 2]);
  await button(newestCard(gm), "Meet targets").click();
  await both(async (card) => {
    await expect(total(card)).toHaveText("29");
    await expect(band(card, "accepting")).toHaveText(["Guard", "Technician 1", "Technician 2"]);
    await expect(card).toContainText("Guard is now Accepting");
  });
  await expect.poll(() => badges(player)).toContain("Sergeant: Convinced");

  await expect(newestCard(player).getByRole("button")).toHaveText([
    "Reinforce",
    "Work on",
    "Get out",
    "Open sheet",
  ]);
  await button(newestCard(player), "Reinforce").click();
  await expect(player.getByLabel("What does your character do?")).toBeFocused();
  await player.keyboard.type("I sign the clipboard");
  await player.keyboard.press("Enter");
  await expect(cards(player).last()).toContainText("Waiting for the GM");
  await table.reload(gm);
  await expect(cards(gm).last()).toContainText("I sign the clipboard");
  await queueDice(gm, [6, 4]);
  await button(cards(gm).last(), "Approve").click();
  await both((card) => expect(total(card)).toHaveText("39"));
  await expect(cards(player).filter({ hasText: "Approved: 2 dice." })).toHaveCount(1);

  // The opening, the change of bracket, her request and the reinforcement.
  const seen = 4;
  await expect(player.locator("#chat .chat-message")).toHaveCount(seen);
  await queueDice(gm, [6, 5]);
  await button(newestCard(gm), "Trouble in secret").click();
  await expect(total(newestCard(gm))).toHaveText("28");
  await expect(gm.locator("#chat .chat-message").last()).toHaveClass(/whisper/);
  for (const reloaded of [false, true]) {
    if (reloaded) await table.reload(player);
    await expect(total(newestCard(player))).toHaveText("?");
    await expect(player.locator("#chat .chat-message")).toHaveCount(seen);
    await expect(newestCard(player).locator(".brazen-die")).toHaveCount(0);
    await expect.poll(() => badges(player)).toEqual([]);
  }

  await button(newestCard(gm), "Reveal").click();
  await both((card) => expect(total(card)).toHaveText("28"));
  await trouble(newestCard(gm));
  await both((card) => expect(total(card)).toHaveText("16"));
  await button(newestCard(gm), "Undo: Slip").click();
  await both((card) => expect(total(card)).toHaveText("28"));

  await fromMenu(newestCard(gm), "End");
  await both(async (card, page) => {
    await expect(card).toContainText("The bluff is over");
    await table.reload(page);
    await expect(card).toContainText("The bluff is over");
    expect(await api(page, "list")).toMatchObject([{ status: "ended", total: 28 }]);
    await expect.poll(() => badges(page)).toEqual([]);
  });
  await expect(newestCard(player).getByRole("button")).toHaveText(["Open sheet"]);
}
