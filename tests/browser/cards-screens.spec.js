import { TOWN, api, badges, button, cards, token } from "./support/brazen.js";
import { dealHand, lastCard, openSkills, stack, testDialog } from "./support/cards.js";
import { expect, test } from "./support/table.js";

test.use({ tableOptions: TOWN });

const HAND = ["KH", "QS", "10D", "joker1", "2C"];

test("a test is played from the keyboard alone @once", async ({ table }) => {
  const gm = await table.seat("gm");
  const player = await table.seat("player1");
  await dealHand(gm, "Wren", HAND);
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

test("two games that differ only in secrets give a player the same pages", async ({ openTable }) => {
  test.slow();
  async function game(secret) {
    const table = await openTable();
    const [gm, player] = [await table.seat("gm"), await table.seat("player1")];
    const [character, guard, mayor] = await Promise.all(
      ["Wren", "Guard", "Mayor"].map((name) => token(gm, name)),
    );
    await gm.evaluate(
      async (name) => {
        await canvas.scene.tokens.getName("Mayor").update({ hidden: true });
        await canvas.scene.tokens.getName("Guard").update({ displayName: 0 });
        await game.actors.getName("Guard").update({ name });
      },
      secret ? "Assassin" : "Guard",
    );
    await dealHand(gm, "Wren", HAND);
    await dealHand(gm, "Tobias", secret ? ["AC", "3C", "4C", "5C", "6C"] : HAND);
    await api(gm, "cards.edit", guard, { ratings: { perception: secret ? 2 : 0 } });
    await api(player, "cards.open", character);
    await player.locator("[data-id=prowling]").click();

    const pages = [];
    async function look(count) {
      await table.settled();
      await expect(cards(player)).toHaveCount(count);
      const page = await player.evaluate(() => {
        const drawn = [...document.querySelectorAll("#chat .brazen-card, .brazen-window .window-content")];
        const messages = game.messages.filter(({ visible }) => visible).map(({ content }) => content);
        return [...drawn.map((each) => each.innerHTML), ...messages].join("\n");
      });
      pages.push(page.replace(/\b[A-Za-z0-9]{16}\b/g, "ID"), await badges(player));
    }

    const id = await api(gm, "cards.start", {
      character,
      use: "prowling",
      observers: secret ? [mayor, guard] : [guard],
    });
    await expect(button(lastCard(player), "King of Hearts")).toBeVisible();
    await look(1);
    await stack(gm, [...(secret ? ["Mayor joker2"] : []), "Guard 4C", "Wren 5H"]);
    await api(player, "cards.play", id, "KH");
    await expect.poll(() => badges(player)).toEqual(["Guard: Unnoticed"]);
    await look(2);
    if (secret) await api(gm, "cards.start", { character: guard, use: "shadowing", observers: [character] });
    await look(2);
    await table.reload(player);
    await expect.poll(() => badges(player)).toEqual(["Guard: Unnoticed"]);
    await look(2);
    await expect(gm.locator("#chat")).toContainText(secret ? "Seen by Mayor" : "Unnoticed by Guard");
    await Promise.all([gm.close(), player.close()]);
    return pages;
  }
  const plain = await game(false);
  expect(await game(true)).toEqual(plain);
});
