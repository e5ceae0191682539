import {
  ARTICLE_DICE,
  answerWindow,
  api,
  band,
  button,
  fromMenu,
  more,
  newestCard,
  notifications,
  numbersOf,
  openFromHud,
  pick,
  sheet,
  steps,
  inParts,
  walkIn,
  targetBlank,
  token,
  total,
  trouble,
} from "../support/brazen.js";
import { expect, queueDice, test } from "../support/table.js";

/** What a user can press or type in without unfolding anything. */
const controlsOf = (dialog) =>
  dialog
    .locator(".window-content")
    .evaluate(
      (content) =>
        [...content.querySelectorAll("button, input, select, summary")].filter((each) =>
          each.checkVisibility(),
        ).length,
    );

test(
  "the dialog that starts a bluff",
  inParts(["gm"], {
    "with a crew of three and two listeners it has about 20 controls": async (table, gm) => {
      const dialog = await openFromHud(gm, "Vesper", ["Guard", "Sergeant"]);
      await expect(dialog).toContainText("that nobody sees through it");
      expect(await controlsOf(dialog)).toBe(18);
      for (const label of ["Rook", "Moth"])
        await dialog.getByLabel("Add a companion").selectOption({ label });
      await expect(dialog.getByLabel("Moth’s part")).toBeVisible();
      expect(await controlsOf(dialog)).toBe(20);
    },

    "a refused dialog names the cause, changes nothing, and keeps what was typed": async (table, gm) => {
      const dialog = await openFromHud(gm, "Vesper");
      const refused = async (cause) => {
        await button(dialog, "Roll").click();
        await expect(dialog.locator(".brazen-refusal")).toContainText(cause);
        await expect(dialog.getByLabel("The claim")).toHaveValue("Let me in");
        await expect(button(dialog, "Remove In combat −1")).toBeVisible();
        expect(await api(gm, "list")).toEqual([]);
      };
      await dialog.getByLabel("The claim").fill("Let me in");
      await more(dialog);
      await button(dialog, "In combat −1").click();
      await refused("A bluff needs someone to hear it");

      await gm.evaluate(() => standIn.token("Delivery Van").setTarget(true));
      await expect(notifications(gm)).toContainText("Delivery Van cannot notice anything");
      await targetBlank(gm, "Temp");
      const int = dialog.getByRole("textbox", { name: "INT" });
      await expect(int).toHaveValue("");
      await refused("Temp has no INT");
      await expect(int).toBeFocused();
      await int.fill("clever");
      await refused("“clever” is not a whole number");
      await expect(int).toHaveAccessibleDescription(/such as 12/);
      await int.fill(" ８ ");
      await dialog.getByLabel("Further dice").fill("200");
      await refused("a pool holds 200 at most");
      await dialog.getByLabel("Further dice").fill("− 1D6");
      await dialog.getByLabel("Skill ±").fill("+3");
      await expect(dialog).toContainText("That is a large skill modifier");

      await queueDice(gm, [4, 4, 2, 1, 2, 3, 4]);
      await button(dialog, "Roll").click();
      await expect(total(newestCard(gm))).toHaveText("10");
      await gm.waitForFunction(() => standIn.token("Temp").actor.flags.brazen?.typed);
      await api(gm, "bluff.open", await token(gm, "Vesper"));
      await expect(gm.locator("[name^=int-]")).toHaveValue("8");
    },

    "the article's example gives 33 and 38, then 31 and 36": async (table, gm) => {
      const dialog = await openFromHud(gm, "Vesper", ["Guard", "Sergeant"]);
      const guard = await numbersOf(dialog, "Guard");
      await guard.getByLabel("INT").fill("12");
      await guard.getByLabel("Perception").fill("12-");
      await expect(guard).toContainText("Threshold 12");
      await dialog.getByLabel("Style").selectOption("article");
      await more(dialog);
      await dialog.getByLabel("Further dice").fill("+7d6");
      await queueDice(gm, ARTICLE_DICE);
      await button(dialog, "Roll").click();
      await expect(band(sheet(gm), "convinced")).toHaveText(["Guard", "Sergeant"]);
      const totals = async () =>
        (await api(gm, "list"))
          .at(-1)
          .observers.slice(0, 2)
          .map(({ secrets }) => secrets.total);
      expect(await totals()).toEqual([33, 38]);

      await gm.evaluate(() =>
        [0, 1].map((nth) => standIn.token("Technician", nth).setTarget(true, { releaseOthers: false })),
      );
      await fromMenu(sheet(gm), "Meet others…");
      await answerWindow(gm, { Method: "Lowest dice" });
      await expect(total(sheet(gm))).toHaveText("31");
      expect(await totals()).toEqual([31, 36]);
      await expect(band(sheet(gm), "accepting")).toContainText(["Guard"]);
      await expect(sheet(gm).locator(".brazen-die.held")).toHaveCount(6);
    },

    "a typed +5 plays on a d20 with no word of Hero's, and a blind bluff's archive tells its whole story":
      async (table, gm) => {
        const dialog = await openFromHud(gm, "Quill", ["Guard"]);
        await dialog.getByLabel("The claim").fill("I own the place");
        await dialog.getByLabel("Skill roll").fill("+5");
        await dialog.getByLabel("Passive Insight").fill("11");
        await dialog.locator("[data-fold=rules] > summary").click();
        await dialog.getByLabel("Assumed identity").fill("the landlord");
        await expect(dialog.locator(".brazen-chosen button")).toHaveText([
          "A reasonable request +1",
          "A disguise +1",
          "Forged papers +2",
          "A bribe +1",
          "Charmed +2",
          "Suspicious −1",
        ]);
        await pick(dialog, "A disguise +1");
        expect(await dialog.innerHTML()).not.toMatch(/(?<!\.)berserk/i);
        await expect(dialog).not.toContainText(/\d-(?!\w)|\b(INT|DCV|Phase|Turn)\b/);
        await queueDice(gm, [12, 6, 6, 6, 5]);
        await button(dialog, "Roll").click();
        await button(newestCard(gm), "Reveal").click();
        await fromMenu(newestCard(gm), "End");
        await expect(newestCard(gm)).toContainText("The bluff is over");

        const open = await gm.evaluate(
          async (uuid) => {
            const { sheet, pages } = fromUuidSync(uuid);
            await sheet.render({ force: true, pageId: pages.getName("For the GM").id });
            return pages.contents[0].text.content;
          },
          await api(gm, "archive", (await api(gm, "list")).at(-1).id),
        );
        const unsealed = gm.locator(".journal-page-content");
        await expect(unsealed).toContainText("Quill bluffs");
        const pages = [open, await unsealed.textContent()];
        await gm.locator(".application", { has: unsealed }).locator("[data-action=close]").click();
        for (const page of pages) {
          expect(page).toContain("Quill bluffs: “I own the place”");
          expect(page).toContain(
            "17 (12 on the d20, +5 Deception) against 10 gives a margin of 3, +1 A disguise: 4 dice.",
          );
        }
        expect(pages.map((page) => page.includes("Assumed identity: the landlord."))).toEqual([false, true]);
      },

    "selected tokens are the crew; a failed roll limps on, and the crew and the modifiers change in mid-bluff":
      async (table, gm) => {
        await gm.evaluate(() =>
          ["Vesper", "Rook"].forEach((name) => standIn.token(name).control({ releaseOthers: false })),
        );
        const dialog = await openFromHud(gm, "Vesper", ["Guard", "Receptionist"]);
        await expect(dialog.locator(".brazen-crew .brazen-label")).toHaveText(["Rook"]);
        for (const chip of ["Reputation: Never caught +2", "Demand: Reasonable +1"])
          await button(dialog, chip).click();
        await expect(dialog).toContainText(/7[5-9]% that nobody sees through it/);
        await dialog.getByLabel("Rook’s part").selectOption({ label: "Plays along, with…" });
        await dialog.getByLabel("Rook’s skill").fill("well");
        await button(dialog, "Roll").click();
        await expect(dialog.getByLabel("Rook’s skill")).toHaveAccessibleDescription(/“well”/);
        await dialog.getByLabel("Rook’s skill").fill(" 12/- ");
        await queueDice(gm, [6, 6, 5, 6, 6]);
        await button(dialog, "Roll").click();
        await button(newestCard(gm), "Let it limp on").click();
        await fromMenu(newestCard(gm), "Open sheet");
        expect((await api(gm, "list")).at(-1).crew[0].secrets).toMatchObject({ skill: 12, source: "typed" });
        await expect(total(sheet(gm))).toHaveText("12");

        await fromMenu(sheet(gm), "Modifiers…");
        await pick(gm, "Means to back it up: Demonstrated +2");
        await expect(gm.getByText("This adds 2 dice.")).toBeVisible();
        await queueDice(gm, [1, 4]);
        await button(gm, "Apply").click();
        await expect(newestCard(gm)).toContainText(
          "Added: Means to back it up: Demonstrated +2. 2 dice join the pool.",
        );

        await fromMenu(sheet(gm), "Add a companion…");
        await expect(gm.getByLabel("Moth’s part").locator("option")).toContainText(["Plays along, Acting"]);
        await gm.getByLabel("Add a companion").selectOption({ label: "Quill" });
        await answerWindow(gm, { "Moth’s part": "Keeps quiet", "Quill’s part": "Keeps quiet" });
        await expect(newestCard(gm)).toContainText("Quill joins the crew, and keeps quiet. 1 die is lost.");
        await button(sheet(gm), "Rook leaves the crew").click();
        await expect(steps(newestCard(gm)).last()).toHaveText("Rook leaves the crew.");
        await expect(total(sheet(gm))).toHaveText("16");

        await trouble(sheet(gm), { "What happens": "Moth slips up", Dice: "1" });
        await expect(newestCard(gm)).toContainText("Moth slips up. 1 die is lost.");
      },

    "its odds follow each change, and a preset is sealed and brings back a set of modifiers": async (
      table,
      gm,
    ) => {
      let dialog = await openFromHud(gm, "Vesper", ["Guard"]);
      await dialog.getByLabel("Skill roll").fill("10/-");
      await expect(dialog.locator(".brazen-odds")).toHaveAccessibleName(/^The roll fails 50%/);
      await button(dialog, "Reputation: Never caught +2").click();
      await more(dialog);
      await button(dialog, "Add your own").click();
      await gm.getByRole("textbox", { name: "Name" }).fill("A v2.0 clipboard");
      await gm.keyboard.press("Enter");
      dialog = gm.locator("[id^=brazen-bluff]");
      await expect(dialog).toContainText("+2 Reputation (Helps, 11-), +1 A v2.0 clipboard.");
      await button(dialog, "Save as preset").click();
      await gm.getByRole("textbox", { name: "Name" }).fill("Mr. Inspector");
      await gm.keyboard.press("Enter");
      await expect(button(dialog, "Mr. Inspector")).toBeVisible();

      expect(await gm.evaluate(() => game.settings.get("brazen", "presets"))).toMatch(
        /^(?!.*Inspector).{20}/,
      );
      await table.reload(gm);
      dialog = await openFromHud(gm, "Vesper", ["Guard"]);
      await button(dialog, "Mr. Inspector").click();
      await expect(button(dialog, "Reputation: Never caught +2")).toHaveAttribute("aria-pressed", "true");
      await expect(button(dialog, "Remove A v2.0 clipboard +1")).toBeVisible();
      await (await numbersOf(dialog, "Guard")).locator("[data-own]").selectOption("targetZealot");
      await queueDice(gm, [6, 6, 1, 6, 6, 6, 2, 3]);
      await button(dialog, "Roll").click();
      await fromMenu(newestCard(gm), "Open sheet");
      await expect(sheet(gm)).toContainText("3 to spare");
      await expect(band(sheet(gm), "doubtful")).toHaveText(["Guard"]);
    },
  }),
);

test("with no scene, the list starts a bluff against a name and two numbers, and opens it again", async ({
  openTable,
}) => {
  const gm = await (await openTable({ scene: false })).seat("gm");
  await button(gm, "Actors").click();
  await gm.locator(".brazen-open").click();
  const list = gm.locator("#brazen-ruses");
  await button(list, "Bluff").click();
  await gm.getByLabel("Who is it?").selectOption({ label: "Vesper" });
  await button(gm, "Next").click();
  await button(gm, "Add a person or a crowd").click();
  await gm.keyboard.type("Porter");
  await gm.getByRole("textbox", { name: "INT" }).fill("9");
  await queueDice(gm, [4, 4, 4, 6, 6]);
  await gm.keyboard.press("Enter");
  await list.getByRole("button", { name: /Vesper/ }).click();
  await expect(band(sheet(gm), "doubtful")).toHaveText(["Porter"]);
  await fromMenu(sheet(gm), "Someone joins this room…");
  await gm.getByRole("textbox", { name: "Name" }).fill("Cleaners");
  await gm.getByRole("textbox", { name: "People" }).fill("3");
  await gm.getByRole("textbox", { name: "INT" }).fill("8");
  await expect(gm.getByText("This costs 2 dice.")).toBeVisible();
  await answerWindow(gm, { Method: "Highest dice" });
  await expect(band(sheet(gm), "exposed")).toHaveText(["Porter", "Cleaners ×3"]);
  await expect(total(sheet(gm))).toHaveText("0");
});

test("a second story on a site shows its cost in the dialog, and the crowd of the first @once", async ({
  table,
}) => {
  const gm = await table.seat("gm");
  await api(gm, "site.open", { window: false });
  const id = await walkIn(gm);
  await api(gm, "bluff.meet", id, [{ name: "Cleaner", int: 8 }]);
  await api(gm, "end", id);
  const dialog = await openFromHud(gm, "Vesper", ["Receptionist"]);
  await expect(dialog).toContainText(/−2 for earlier stories here.*−2 for 4 people/);
});

test("an open menu outlasts another's step, and closes on a choice @once", async ({ table }) => {
  const gm = await table.seat("gm");
  const id = await walkIn(gm);
  const menu = newestCard(gm).locator(".brazen-menu");
  await menu.locator("summary").click();
  await api(gm, "bluff.move", id, { move: "reinforce", degree: "success" });
  await expect(newestCard(gm)).toContainText("Vesper reinforces the story");
  await expect(menu).toHaveAttribute("open");
  await button(menu, "Open sheet").click();
  await expect(menu).not.toHaveAttribute("open");
});
