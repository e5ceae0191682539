import { inParts } from "../support/brazen.js";
import { expect, selectToken, test } from "../support/table.js";

const dialog = (seat) => seat.locator("form[id^=brazen-bluff-]");
const messages = (seat) => seat.evaluate(() => game.messages.size);
const character = (seat) => seat.evaluate(() => game.users.find((user) => user.character).character.name);

async function type(seat, line) {
  await seat.locator("#chat-message").fill(line);
  await seat.keyboard.press("Enter");
}

test(
  "chat commands and keys @versions",
  inParts(["gm", "player1"], {
    "/bluff opens the dialog with the rest of the line as the claim, and posts nothing": async (
      table,
      gm,
      player,
    ) => {
      const before = await messages(player);
      const claim = `I'm from "R&D" <b>upstairs</b>`;
      await type(player, `/Bluff  ${claim}`);
      await expect(dialog(player).locator("[name=claim]")).toHaveValue(claim);
      await expect(player.locator("#chat-message")).toHaveValue("");
      expect(await messages(player)).toBe(before);
    },

    "with nobody chosen, /bluff asks who, and keeps the claim": async (table, gm) => {
      await type(gm, "/bluff Fire drill");
      await gm.locator("#brazen-prompt-who-bluff button[type=submit]").click();
      await expect(dialog(gm).locator("[name=claim]")).toHaveValue("Fire drill");
    },

    "other lines are left to Foundry": async (table, gm, player) => {
      await type(player, "I call your /bluff");
      await expect(player.locator("#chat .message-content").last()).toHaveText("I call your /bluff");
      await type(player, "/bluffing");
      await expect(player.locator("#notifications")).toContainText("not a valid chat message command");
      await expect(player.locator(".brazen-window")).toHaveCount(0);
    },

    "no key is taken until the user binds one, for the selected token's dialog or for the list": async (
      table,
      gm,
    ) => {
      expect(
        await gm.evaluate(() =>
          ["launch", "list"].flatMap((action) => game.keybindings.get("brazen", action)),
        ),
      ).toEqual([]);
      await gm.evaluate(async () => {
        await game.keybindings.set("brazen", "launch", [{ key: "KeyB" }]);
        await game.keybindings.set("brazen", "list", [{ key: "KeyB", modifiers: ["Shift"] }]);
      });
      const name = await character(gm);
      await selectToken(gm, name);
      await gm.keyboard.press("b");
      await expect(dialog(gm).locator(".window-title")).toContainText(
        await gm.evaluate((each) => standIn.token(each).name, name),
      );
      await expect(dialog(gm).locator("[name=claim]")).toBeFocused();
      await expect(dialog(gm).locator("[name=claim]")).toHaveValue("");

      await dialog(gm).locator("[data-action=close]").click();
      await gm.keyboard.press("Shift+B");
      await expect(gm.locator("#brazen-ruses")).toBeVisible();
      await expect(dialog(gm)).toHaveCount(0);
    },
  }),
);
