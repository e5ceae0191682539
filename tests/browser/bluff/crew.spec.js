import {
  answerWindow,
  api,
  band,
  button,
  cards,
  fromMenu,
  newestCard,
  notifications,
  openFromHud,
  pick,
  sheet,
  steps,
  inParts,
  token,
  trouble,
} from "../support/brazen.js";
import { expect, queueDice, target, test } from "../support/table.js";

const move = (gm, name, column, row) =>
  gm.evaluate(
    async ([name, column, row]) =>
      void (await standIn
        .token(name)
        .document.update({ x: column * canvas.grid.size, y: row * canvas.grid.size })),
    [name, column, row],
  );

test(
  "a crew's players",
  inParts(["gm", "player1", "player2", "player3"], {
    "the party reads a villain, and learns no more from the screens than from an honest man": async (
      table,
      gm,
      vesper,
      rook,
    ) => {
      await move(gm, "Quill", 5, 10);
      const dialog = await openFromHud(gm, "Quill", ["Vesper", "Rook"]);
      await queueDice(gm, [4, 4, 4, 6, 6]);
      await button(dialog, "Roll").click();
      await expect(band(newestCard(gm), "doubtful")).toHaveCount(2);

      const whispers = (page) => page.locator("#chat .message-content:not(:has(.brazen-card))");
      const read = async (name) => {
        await target(vesper, name);
        await vesper.locator("[data-tool=brazenRead]").click();
      };
      const seen = [];
      for (const [name, truth] of [
        ["Quill", "Quill is bluffing. The reader’s bracket: Doubtful."],
        ["Guard", "Guard is not bluffing the reader."],
      ]) {
        await read(name);
        await expect(cards(gm).last()).toContainText(truth);
        await button(cards(gm).last(), "Whisper").click();
        await expect(cards(vesper).last()).toContainText("The GM has answered.");
        seen.push((await cards(vesper).last().innerHTML()).replace(name, ""));
      }
      expect(seen[0]).toBe(seen[1]);
      await expect(whispers(vesper).first()).toHaveText(
        "What Vesper makes of Quill:It could be so, but something nags at you.",
      );
      await read("Quill");
      await expect(notifications(vesper)).toContainText("has read that person in this scene already");

      // A second story fails, and nobody is taken in.
      await queueDice(gm, [6, 6, 6]);
      const observers = [await token(gm, "Vesper"), await token(gm, "Rook")];
      await api(gm, "bluff.start", { bluffer: await token(gm, "Quill"), observers });
      await expect(newestCard(gm)).toContainText("fails");
      await button(newestCard(gm), "Impressions…").click();
      await gm.getByRole("textbox", { name: "Vesper" }).fill("He is sweating.");
      await gm.keyboard.press("Enter");
      await expect(whispers(vesper).last()).toHaveText("He is sweating.");
      await expect(rook.locator("#chat .message-content")).toHaveText([
        "Something about this does not add up at all.",
      ]);
      for (const page of [vesper, rook]) expect(await api(page, "list")).toEqual([]);
    },

    "a crew of three proposes a bluff, and talks its way through three rooms": async (table, gm, ...crew) => {
      const [vesper, rook, moth] = crew;
      const allRead = async (text) => {
        for (const page of [gm, ...crew]) await expect(newestCard(page)).toContainText(text);
      };
      await gm.evaluate(async () => {
        for (const name of ["Quill", "Sergeant"]) await standIn.token(name).document.delete();
      });
      for (const page of crew) await page.evaluate(() => void standIn.notifications.splice(0));
      await api(gm, "dossier.set", await token(gm, "Doctor Halloran"), { note: "Vain about her papers." });

      const proposal = await openFromHud(vesper, "Vesper", ["Guard", "Receptionist"]);
      await proposal.getByLabel("The claim").fill("We are from Personnel");
      for (const label of ["Rook", "Moth"]) {
        await proposal.getByLabel("Add a companion").selectOption({ label });
        await expect(proposal.getByLabel(`${label}’s part`)).toHaveValue("quiet");
      }
      await proposal.getByLabel("Rook’s part").selectOption("along");
      const demonstrated = "Means to back it up: Demonstrated +2";
      for (const chip of ["Demand: Reasonable +1", demonstrated]) await pick(proposal, chip);
      await button(proposal, "Propose").click();
      await expect(newestCard(gm)).toContainText("Modifiers: Demand: Reasonable +1 and Means to back it up");

      await table.reload(gm);
      const dialog = gm.locator("[id^=brazen-bluff]");
      await expect(dialog.getByLabel("The claim")).toHaveValue("We are from Personnel");
      for (const chip of [demonstrated, "Target is naive +1"]) await pick(dialog, chip);
      await expect(dialog).toContainText("+1 Target is naive, −1 to +1 for the crew.");
      await button(dialog, "Agree").click();
      await expect(newestCard(rook)).toContainText(
        `The GM agrees. Vesper may roll. Struck: ${demonstrated}.`,
      );
      await expect(button(newestCard(rook), "Roll")).toHaveCount(0);
      await queueDice(gm, [3, 3, 2, 1, 1, 2, 2, 2, 3, 3, 4, 4, 5, 5]);
      await button(newestCard(vesper), "Roll").click();
      await expect(newestCard(moth)).toContainText(
        "makes it by 5, +1 Demand (Reasonable), +1 for playing along, +1 from the GM: 8 dice.",
      );
      await expect(band(newestCard(rook), "accepting")).toHaveText(["Guard", "Receptionist"]);

      // The second room, which only Moth has entered. With no new target, Next room offers those in sight.
      await move(gm, "Moth", 3, 4);
      await button(newestCard(gm), "Next room").click();
      await expect(gm.locator(".brazen-audience")).toContainText("Technician 2");
      await answerWindow(gm);
      await allRead("Total 28 → 24.");
      await expect(newestCard(gm).locator(".brazen-notes")).toHaveText(
        "Doctor Halloran · Vain about her papers.",
      );
      await fromMenu(newestCard(rook), "Ask the GM to reinforce");
      await answerWindow(rook, { "do?": "I quote a form number" });
      await queueDice(gm, [6, 6, 5]);
      await button(gm, "Roll for it").click();
      await allRead("Rook slips up. A roll of 17 against 6- fails. 2 dice are lost. Total 24 → 14.");
      await expect(cards(rook).filter({ hasText: "Rolled for it, and slipped." })).toHaveCount(1);
      await api(
        moth,
        "bluff.workOn",
        ...(await api(moth, "list"))
          .slice(-1)
          .flatMap(({ id, observers }) => [id, observers.find(({ label }) => label === "Someone").id]),
        { text: "I admire her paper" },
      );
      await expect(cards(gm).last()).toContainText("Moth wants to work on Doctor Halloran.");
      await queueDice(gm, [6, 6, 6]);
      await button(gm, "Approve").click();
      await allRead(/Moth works on (Doctor Halloran|Someone). Result: \+3 dice with/);
      await trouble(newestCard(gm), { "What happens": "The story wears thin", Dice: "1" });
      await allRead("Technician 1 and Technician 2 ask pointed questions.");
      await button(newestCard(gm), "Put the question…").click();
      await answerWindow(gm, {
        "Or in your own words": "Which floor is Personnel on?",
        "Who must answer": "Vesper answers",
      });
      await allRead("“Which floor is Personnel on?” Vesper must answer.");
      await expect(button(newestCard(rook), "Roll to answer")).toHaveCount(0);
      await queueDice(gm, [3, 3, 3, 3, 3, 2, 2]);
      await button(newestCard(vesper), "Roll to answer").click();
      await allRead("Vesper has a good answer for Technician 1 and Technician 2.");
      await expect(band(newestCard(gm), "doubtful")).toContainText(["Technician 1", "Technician 2"]);

      await move(gm, "Vesper", 8, 3);
      await fromMenu(newestCard(gm), "Open sheet");
      const offer = sheet(gm).locator(".brazen-offer");
      await expect(offer).toContainText("Director");
      await offer.getByRole("button", { name: /^Meet them/ }).click();
      await expect(button(sheet(gm), "Bad")).toBeVisible();
      await queueDice(gm, [1]);
      await api(gm, "bluff.deplete", (await api(gm, "list")).at(-1).id, { secret: true, dice: 1 });
      await button(sheet(gm), "Bad").click();
      await expect(steps(newestCard(vesper)).last()).toHaveText(/^\s*Rook answers Director/);
      await button(sheet(gm), "Reveal").click();
      await expect(newestCard(vesper)).toContainText("Rook has a bad answer for Director");
      await expect(band(newestCard(vesper), "exposed")).toHaveText(["Director", "Guard 2"]);
      await fromMenu(newestCard(vesper), "Get out");
      await answerWindow(vesper, { "do?": "We run" });
      await button(gm, "Approve").click();
      await allRead("Vesper gets out, and the bluff is over.");
      for (const page of crew) {
        await expect(page.locator("#chat")).not.toContainText(/naive|Watcher|Halloran|Vain/);
        expect(await page.evaluate(() => standIn.notifications)).toEqual([]);
      }
    },
  }),
);
