import { readFileSync } from "node:fs";
import axe from "axe-core";
import { TOWN, api, badges, button, cards, token } from "./support/brazen.js";
import { closeWindows, dealHand, lastCard, openSkills, stack, testDialog } from "./support/cards.js";
import { expect, test } from "./support/table.js";

test.use({ tableOptions: TOWN });

const HAND = ["KH", "QS", "10D", "joker1", "2C"];

/** Every English text of the module, 40% longer. */
function longerTexts() {
  const stretch = (_key, text) =>
    typeof text === "string"
      ? `${text} ${"lorem ipsum ".repeat(20).slice(0, Math.ceil(text.length * 0.4))}`
      : text;
  const { languages } = JSON.parse(readFileSync("module.json", "utf8"));
  const texts = {};
  for (const { path } of languages) {
    for (const [group, words] of Object.entries(
      JSON.parse(readFileSync(path, "utf8"), stretch).BRAZEN ?? {},
    )) {
      texts[group] = typeof words === "string" ? words : { ...texts[group], ...words };
    }
  }
  // The letter in a card's corner is one letter in any language.
  delete texts.Cards.Index;
  return { BRAZEN: texts };
}

/** Passes axe, has every text translated, and lets nothing stick out of its window or card. */
async function expectSound(page) {
  await page.evaluate(axe.source);
  // A window's frame is Foundry's own.
  const { violations } = await page.evaluate(() =>
    globalThis.axe.run(".brazen .window-content, .brazen-card"),
  );
  expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
  const faults = await page.evaluate(() =>
    [...document.querySelectorAll(".brazen-window .window-content, #chat .brazen-card")].flatMap((box) => {
      const edge = box.getBoundingClientRect().right + 1;
      const outside = [...box.querySelectorAll("*")].filter(
        (each) => each.getBoundingClientRect().right > edge,
      );
      const cut = [...box.querySelectorAll("button")].filter(
        (each) => each.scrollWidth > each.clientWidth + 1,
      );
      return [
        ...[...outside, ...cut].map((each) => each.outerHTML),
        ...(box.innerHTML.match(/BRAZEN\.\S+|\{\w+\}/g) ?? []),
      ];
    }),
  );
  expect(faults).toEqual([]);
}

for (const theme of ["light", "dark"]) {
  test(`every screen is sound in the ${theme} theme, with longer texts @once`, async ({ openTable }) => {
    test.slow();
    const table = await openTable({ language: { lang: "xx", translations: longerTexts() } });
    const gm = await table.seat("gm", { theme });
    const press = (action, id) =>
      gm
        .locator(`[data-action=${action}]${id ? `[data-id=${id}]` : ""}`)
        .last()
        .click();
    const look = async (selector) => {
      await expect(gm.locator(selector).last()).toBeVisible();
      await gm.evaluate(() =>
        document.querySelectorAll(".brazen details").forEach((each) => (each.open = true)),
      );
      await expectSound(gm);
    };
    await dealHand(gm, "Wren", HAND);
    const [character, clerk] = [await token(gm, "Wren"), await token(gm, "Clerk")];
    await api(gm, "cards.open", character);
    await press("choose", "KH");
    await look("[aria-pressed=true]");
    await press("edit");
    await look("[name=health]");
    await gm.locator("[id^=brazen-skill-editor] [data-action=close]").click();
    await press("use", "climbingChase");
    await look(".brazen-categories");
    await closeWindows(gm);

    const observers = Array.from({ length: 12 }, (_, index) => ({
      name: `<img src=x> 衛兵 ${"W".repeat(3 * index)}`,
    }));
    const id = await api(gm, "cards.start", {
      character,
      use: "disguise",
      card: "10D",
      observers,
      text: "<b>Duke</b>",
    });
    await expect(lastCard(gm)).toContainText("<b>Duke</b>");
    await press("amend");
    await look("[id^=brazen-amend]");
    await closeWindows(gm);
    await api(gm, "cards.start", { character, use: "fastTalk", observers: [clerk], card: "2C" });
    await api(gm, "cards.start", {
      character,
      use: "initiative",
      observers: [await token(gm, "Tobias")],
      card: "QS",
    });
    await api(gm, "sheet", id);
    await look(".brazen-sheet");
  });
}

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
  await expectSound(player);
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
