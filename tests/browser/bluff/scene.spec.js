import {
  api,
  badges,
  band,
  button,
  cards,
  fromMenu,
  makeMove,
  more,
  newestCard,
  openFromHud,
  sheet,
  showEveryone,
  startBluff,
  steps,
  inParts,
  token,
  total,
  trouble,
  undo,
  walkIn,
} from "../support/brazen.js";
import { dragToken, expect, openHud, queueDice, target, test } from "../support/table.js";

test(
  "a GM and the speaker's player",
  inParts(["gm", "player1"], {
    "an NPC's threat against a player character is blind, and its player gets only an impression": async (
      table,
      gm,
      player,
    ) => {
      let dialog = await openFromHud(gm, "Guard", ["Vesper"]);
      await expect(dialog.getByLabel("Blind roll")).toBeChecked();
      await expect(dialog.getByLabel("Skill roll")).toHaveValue("6-");
      await expect(dialog.getByText("assumed", { exact: true })).toBeVisible();
      await more(dialog);
      await dialog.getByLabel("Filter").fill("incredible");
      await gm.keyboard.press("Enter");
      await expect(dialog).toContainText("+3 Show of violence (Incredible)");
      await queueDice(gm, [1, 1, 1, 6, 6, 6, 6, 6, 6]);
      await button(dialog, "Roll").click();
      await fromMenu(newestCard(gm), "Open sheet");
      await expect(band(sheet(gm), "convinced")).toHaveText(["Vesper"]);
      await table.settled();
      expect(await api(player, "list")).toEqual([]);
      expect(await badges(player)).toEqual([]);
      await expect(player.locator("#chat .chat-message")).toHaveCount(0);

      await sheet(gm).locator("[data-action=select]").click();
      await expect(button(sheet(gm), "Apply ½ DCV")).toHaveCount(0);
      await button(sheet(gm), "Whisper an impression").click();
      await button(gm, "Whisper").click();
      const whisper = player.locator("#chat .chat-message");
      await expect(whisper.locator(".message-content")).toHaveText(
        "You have no reason to doubt a word of it.",
      );
      await expect(whisper).not.toContainText(/bluff/i);

      await button(sheet(gm), "What the player sees").click();
      await expect(sheet(gm)).toContainText("Players do not know of this ruse.");
      await sheet(gm).locator("[data-action=close]").click();
      dialog = await openFromHud(gm, "Guard", ["Vesper"]);
      await dialog.getByRole("button", { name: "Vesper was threatened before" }).click();
      await expect(dialog).toContainText("−2 Repeated threat");
    },

    "a bluff starts in 3 clicks, and each common step takes 1, or 2 for a slip": async (
      table,
      gm,
      player,
    ) => {
      await target(gm, "Guard", "Sergeant");
      await gm.evaluate(() => {
        window.clicks = 0;
        window.addEventListener("pointerdown", () => window.clicks++, true);
      });
      const clicksUntil = async (text) => {
        await expect(newestCard(gm)).toContainText(text);
        return gm.evaluate(() => [window.clicks, (window.clicks = 0)][0]);
      };
      await queueDice(gm, [3, 3, 2, 6, 6, 6, 6, 6]);
      await openHud(gm, "Vesper");
      await gm.locator(".brazen-hud").click();
      await button(gm, "Roll").click();
      expect(await clicksUntil("makes it by 5: 5 dice")).toBe(3);

      await gm.evaluate(() => standIn.token("Director").setTarget(true));
      await button(newestCard(gm), "Next room").click();
      expect(await clicksUntil("Here: Director")).toBe(1);
      await trouble(newestCard(gm));
      expect(await clicksUntil("slips up")).toBe(2);
      await undo(newestCard(gm)).click();
      await expect(total(newestCard(gm))).toHaveText("30");
      expect(await clicksUntil("Vesper")).toBe(1);
      await button(newestCard(gm), "Trouble in secret").click();
      expect(await clicksUntil("in secret.")).toBe(1);
      await api(player, "bluff.reinforce", (await api(player, "list")).at(-1).id, { text: "A wave" });
      await button(gm, "Approve").click();
      expect(await clicksUntil("reinforces")).toBe(1);
      await button(newestCard(gm), "Stay").click();
      expect(await clicksUntil("The crew stays")).toBe(1);
      await button(newestCard(gm), "Reveal").click();
      expect(await clicksUntil("shows how")).toBe(1);
    },

    "a speech to 16,000 needs mass communication, and no token": async (table, gm, player) => {
      const dialog = await openFromHud(gm, "Vesper");
      await button(dialog, "Add a person or a crowd").click();
      await dialog.getByLabel("Name").fill("The square");
      await dialog.getByRole("textbox", { name: "People" }).fill("16k");
      await dialog.getByLabel("INT", { exact: true }).fill("8");
      await dialog.getByLabel("Style").selectOption("article");
      await more(dialog);
      await dialog.getByLabel("Further dice").fill("52");
      await button(dialog, "Roll").click();
      await expect(dialog.getByRole("alert")).toContainText("Tick mass communication");
      await dialog.getByLabel("Mass communication").check();
      await queueDice(gm, [1, 1, 1, 4, 4, 4, 4, 4]);
      await button(dialog, "Roll").click();
      await expect(total(newestCard(player))).toHaveText("20");
      await expect(newestCard(gm)).toContainText(
        "makes it by 10, +52 further dice = 62; halved 31; −26 for 16,000 people: 5 dice.",
      );
      await expect(band(newestCard(player), "accepting")).toHaveText(["The square ×16,000"]);
      await expect(newestCard(player).locator(".brazen-tally b")).toHaveText("16,000");
      await expect(sheet(gm)).toContainText("At 32,000, the pool loses 2 dice.");
    },

    "a stand-off has its own words, and each round is one click": async (table, gm, player) => {
      const dialog = await openFromHud(gm, "Vesper", ["Guard"]);
      await dialog.getByLabel("Style").selectOption("standOff");
      await button(dialog, "Show of violence: Violent +1").click();
      await queueDice(gm, [4, 4, 2, 3, 3, 4, 4]);
      await button(dialog, "Roll").click();
      await expect(newestCard(player).locator(".brazen-tally")).toContainText("Holds fire");

      await makeMove(player, "Escalate", {
        "do?": "I smash the lamp",
        "How far?": "Show of violence: Incredible +3",
      });
      await queueDice(gm, [6, 6, 5]);
      await button(gm, "Approve").click();
      await expect(newestCard(player)).toContainText("Guard drops the weapon.");
      await expect(newestCard(gm).locator("[data-id^=violence]")).toHaveText(["+2"]);
      await button(newestCard(gm), "Bluffer faltered: Hesitated −1").click();
      await expect(newestCard(player)).toContainText("Guard backs off.");
      await makeMove(player, "Hold", { "do?": "I don't blink" });
      await button(gm, "Decline").click();
      await expect(steps(newestCard(player)).last()).toHaveText(
        /The GM declines Vesper’s move in the stand-off.\s*“I don't blink”/,
      );
      await newestCard(gm).locator("[data-id^=violence]").click();
      await expect(newestCard(player).getByRole("button")).toHaveText(["Hold", "Falter"]);
    },

    "the odds are exact and the GM's alone, and the preview is the player's sheet": async (
      table,
      gm,
      player,
    ) => {
      const id = await walkIn(gm);
      await api(gm, "sheet", id);
      await sheet(gm).locator("[data-fold=outlook] > summary").click();
      // 33 less 2d6 stays at 30 or more on a 2 or a 3.
      await expect(sheet(gm).locator(".brazen-outlook .brazen-odds").first()).toHaveAccessibleName(
        "Accepting 92%, Convinced 8%",
      );
      await api(gm, "bluff.deplete", id, { secret: true });
      await api(player, "sheet", id);
      await button(sheet(gm), "What the player sees").click();
      const body = (page) =>
        sheet(page).locator(".brazen-pool, .brazen-track, .brazen-history").allTextContents();
      await expect(total(sheet(player))).toHaveText("?");
      await expect.poll(() => body(gm)).toEqual(await body(player));
      await expect(sheet(player).locator(".brazen-odds")).toHaveCount(0);
    },

    "an infiltration of three rooms offers each room's people, and never charges by itself": async (
      table,
      gm,
      player,
    ) => {
      await showEveryone(gm);
      const id = await startBluff(gm, { method: "lowest", erosion: "minute" });
      for (const page of [gm, player]) await api(page, "sheet", id);
      const offer = sheet(gm).locator(".brazen-offer");
      await expect(total(sheet(player))).toHaveText("33");
      const before = await sheet(player).innerHTML();

      await dragToken(player, "Vesper", { column: 3, row: 4 });
      await expect(offer.locator(".brazen-label")).toHaveText([
        "Technician 1",
        "Technician 2",
        "Doctor Halloran",
      ]);
      expect(await sheet(player).innerHTML()).toBe(before);
      await button(offer, "Meet them, for 2 dice").click();
      await expect(total(sheet(player))).toHaveText("31");
      await expect(band(sheet(player), "accepting")).toHaveText(["Technician 1", "Technician 2", "Someone"]);

      await gm.evaluate(() => game.time.advance(150));
      await expect(total(sheet(player))).toHaveText("29");

      await gm.evaluate(() =>
        standIn.token("Vesper").document.update({ x: 8 * canvas.grid.size, y: 3 * canvas.grid.size }),
      );
      await expect(offer.locator(".brazen-label")).toHaveText(["Director", "Guard", "Watcher"]);
      // The hidden Watcher would be the eighth, and joins no headcount.
      await button(offer, "Meet them, at no cost").click();
      await expect(sheet(gm)).toContainText("People met: 7. At 8, the pool loses 2 dice.");
      await expect(sheet(player).locator(".brazen-track .brazen-label")).toHaveCount(7);

      await gm.evaluate(() => standIn.token("Watcher").document.update({ hidden: false }));
      await button(offer, "Meet them, for 2 dice").click();
      await expect(total(sheet(player))).toHaveText("20");
      await expect(band(sheet(player), "doubtful")).toContainText(["Director"]);
      await expect(sheet(gm).locator(".brazen-sparkline")).toHaveAccessibleName(
        "The total so far: 33, 31, 29, 20",
      );

      await sheet(gm).locator(".brazen-figure", { hasText: "Technician 2" }).hover();
      const ringed = () =>
        gm.evaluate(() =>
          [0, 1].map((nth) => !!standIn.token("Technician", nth).getChildByName("brazen-highlight")),
        );
      expect(await ringed()).toEqual([false, true]);
    },

    "a large jump of the clock asks first, in a whisper that outlasts a reload": async (
      table,
      gm,
      player,
    ) => {
      await api(gm, "sheet", await walkIn(gm, { questions: false }));
      await sheet(gm).getByText("Rules and numbers").click();
      await sheet(gm).locator("[name=variant-erosion]").selectOption("hour");
      await button(sheet(gm), "Change rules").click();
      await expect(newestCard(gm)).toContainText("rules are changed");
      await gm.evaluate(() => game.time.advance(86_400));
      await expect(newestCard(gm)).toContainText("would cost 24 points of erosion");
      await table.reload(gm);
      await expect(cards(player)).toHaveCount(1);
      await expect(total(newestCard(player))).toHaveText("33");
      await button(newestCard(gm), "Charge it").click();
      await expect(total(newestCard(player))).toHaveText("9");
    },
  }),
);

test(
  "where players roll at once",
  inParts(
    ["gm", "player1"],
    {
      "one starts a bluff and reads none of the observers' numbers": async (table, gm, player) => {
        await gm.evaluate(() =>
          standIn
            .token("Doctor Halloran")
            .document.update({
              x: standIn.token("Guard").document.x + canvas.grid.size,
              y: standIn.token("Guard").document.y,
            })
            .then(() => {}),
        );
        await table.settled();
        const dialog = await openFromHud(player, "Vesper", ["Guard", "Doctor Halloran"]);
        await expect(dialog.locator(".brazen-audience .brazen-label")).toHaveText(["Guard", "Someone"]);
        await expect(
          dialog.locator(".brazen-audience input, .brazen-odds, [data-id=targetNaive]"),
        ).toHaveCount(0);
        await queueDice(player, [6, 6, 6]);
        await queueDice(gm, [3, 3, 2, 3, 3, 3, 3, 3]);
        await button(dialog, "Roll").click();
        await expect(total(newestCard(gm))).toHaveText("15");
        await expect(cards(player)).toHaveCount(1);
        expect(await token(gm, "Vesper")).toBe((await api(player, "list"))[0].deceiver.token);
      },

      "a player's macro learns nothing of an actor, and brackets follow her sight": async (
        table,
        gm,
        player,
      ) => {
        const [vesper, guard, sergeant] = [
          await token(gm, "Vesper"),
          await token(gm, "Guard"),
          await token(gm, "Sergeant"),
        ];
        const actor = await gm.evaluate((uuid) => `Actor.${fromUuidSync(uuid).actorId}`, sergeant);
        async function refused() {
          await table.settled();
          const start = api(player, "bluff.start", { bluffer: vesper, observers: [actor] });
          await expect(start).rejects.toThrow("That token or actor cannot be found");
        }
        await gm.evaluate(async (uuid) => void (await fromUuidSync(uuid).update({ hidden: true })), sergeant);
        await refused();
        await gm.evaluate(async (uuid) => void (await fromUuidSync(uuid).delete()), sergeant);
        await refused();

        await queueDice(gm, [2, 3, 3, 6, 6, 6, 6, 6]);
        const id = await api(gm, "bluff.start", { bluffer: vesper, observers: [guard] });
        const bracket = async () => (await api(player, "view", id))?.observers[0].bracket;
        await expect.poll(bracket).toBeDefined();
        await gm.evaluate(
          async (uuids) => {
            const [from, to] = uuids.map((uuid) => fromUuidSync(uuid).object.center);
            const [x, y, dx, dy] = [(from.x + to.x) / 2, (from.y + to.y) / 2, to.x - from.x, to.y - from.y];
            await canvas.scene.createEmbeddedDocuments("Wall", [
              { c: [x - dy, y + dx, x + dy, y - dx].map(Math.round) },
            ]);
          },
          [vesper, guard],
        );
        await expect.poll(bracket).toBeUndefined();
        await gm.evaluate(async () => void (await canvas.scene.walls.contents.at(-1).delete()));
        await expect.poll(bracket).toBeDefined();
      },

      "a secret roll that a player's action leads to is whispered by the GM, and the player has no copy":
        async (table, gm, player) => {
          await player.evaluate(() =>
            game.settings.set(
              "core",
              ...(game.release.generation < 14 ? ["rollMode", "blindroll"] : ["messageMode", "blind"]),
            ),
          );
          await queueDice(gm, [1, 2, 3, 6, 6, 6, 6, 6, 6, 6]);
          const id = await api(player, "bluff.start", {
            bluffer: await token(player, "Vesper"),
            observers: [await token(player, "Guard")],
          });
          await expect(total(newestCard(gm))).toHaveText("42");
          await expect(total(newestCard(player))).toHaveText("?");
          await api(gm, "bluff.deplete", id, { secret: true });
          await table.settled();
          const messages = await player.evaluate(() =>
            game.messages.map((each) => [each.author.isGM, each.visible, /42/.test(each.content)]),
          );
          expect(messages).toEqual([
            [true, true, false],
            [true, false, false],
          ]);
          expect(await api(await table.seat("player2"), "view", id)).toBeUndefined();
        },
    },
    { settings: { "brazen.playersRoll": true } },
  ),
);
