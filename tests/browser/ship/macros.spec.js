import { api, inParts, walkIn } from "../support/brazen.js";
import { expect, target, test } from "../support/table.js";

const OPENERS = { Bluff: "bluff", Disguise: "disguise", "Card Skills": "skills" };
const [NEXT, TROUBLE, SECRET, READ] = ["Next Room", "Trouble", "Trouble in Secret", "Read"].map(
  (name) => `Bluff: ${name}`,
);
const TOUR = "Tour: Your First Bluff";

const run = (seat, macro) =>
  seat.evaluate(async (wanted) => {
    const macros = await game.packs.get("brazen.macros").getDocuments();
    await macros.find(({ name }) => name === wanted).execute();
  }, macro);

test("each rule set's macro and chat command opens its window, and the tour's macro starts it", async ({
  openTable,
}) => {
  const player = await (await openTable({ system: "worldbuilding" })).seat("player1");
  const opens = async (id) => {
    const window = player.locator(`.brazen-window[id^=brazen-${id}]`);
    await window.locator("[data-action=close]").click();
    await expect(window).toHaveCount(0);
  };
  for (const [macro, id] of Object.entries(OPENERS)) {
    await run(player, macro);
    await opens(id);
  }
  for (const [kind, id] of Object.entries({ disguise: "disguise", cards: "skills" })) {
    await player.locator("#chat-message").fill(`/${kind}`);
    await player.keyboard.press("Enter");
    await opens(id);
  }
  await run(player, TOUR);
  await expect(player.locator("aside.tour")).toBeVisible();
});

test(
  "the Bluff's macros",
  inParts(["gm", "player1"], {
    "the compendium holds none that is not run here": async (table, gm) => {
      const names = await gm.evaluate(() => game.packs.get("brazen.macros").index.map(({ name }) => name));
      expect(names.sort()).toEqual([...Object.keys(OPENERS), NEXT, TROUBLE, SECRET, READ, TOUR].sort());
    },

    "with no bluff, or in a player's hands, they say why not, and Read asks the GM": async (
      table,
      gm,
      player,
    ) => {
      await run(gm, TROUBLE);
      await expect(gm.locator("#notifications")).toContainText("No bluff is running");

      const id = await walkIn(gm);
      await table.settled();
      await run(player, TROUBLE);
      await expect(player.locator("#notifications")).toContainText("Only a GM can do that");
      expect((await api(gm, "view", id)).total).toBe(33);

      await target(player, "Guard");
      await run(player, READ);
      await expect(gm.locator("#chat")).toContainText("Vesper tries to read Guard.");
    },

    "the GM's go to the next room, and make trouble in the open and in secret": async (table, gm, player) => {
      const id = await walkIn(gm);
      await target(gm, "Director");
      await run(gm, NEXT);
      expect((await api(gm, "view", id)).observers.map(({ present }) => present)).toEqual([
        false,
        false,
        true,
      ]);

      await run(gm, TROUBLE);
      await table.settled();
      expect((await api(player, "view", id)).total).toBe(31);

      await run(gm, SECRET);
      await table.settled();
      expect((await api(gm, "view", id)).total).toBeLessThan(31);
      expect(await api(player, "view", id)).toMatchObject({ secrecy: "veiled", total: undefined });
    },
  }),
);
