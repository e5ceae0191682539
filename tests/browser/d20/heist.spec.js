import {
  api,
  button,
  fromMenu,
  makeMove,
  newestCard,
  pick,
  openFromHud,
  sheet,
  token,
  total,
} from "../support/brazen.js";
import { expect, queueDice, test } from "../support/table.js";

/** Keeps each text and label that is ever in a seat's page, shown or folded away, if it has a word of Hero's. */
function watchForHero() {
  const words =
    /\b(?:INT|PRE|DCV|Phases?|Segments?|3d6|Hero(?! Point)|(?:Perception|Bluff) roll)\b|\w Turns?\b|\b\d+-(?![\w-])|BRAZEN\./;
  const found = (globalThis.heroWords = new Set());
  const labels = ["title", "aria-label", "placeholder", "data-tooltip", "data-tooltip-text"];
  const read = (node) => {
    const texts = [node.nodeValue, node.value, ...labels.map((label) => node.getAttribute?.(label))];
    for (const text of texts) if (typeof text === "string" && words.test(text)) found.add(text.trim());
    if (!["script", "style"].includes(node.localName)) node.childNodes.forEach(read);
  };
  const onChange = (changes) => changes.forEach(({ addedNodes }) => addedNodes.forEach(read));
  new MutationObserver(onChange).observe(document.body, { childList: true, subtree: true });
}

const closeWindows = (page) =>
  page.evaluate(async () => {
    for (const window of document.querySelectorAll(".brazen-window, #settings-config"))
      await foundry.applications.instances.get(window.id).close();
  });

/** Opens what a GM finds outside a bluff. */
async function lookAround(gm) {
  for (const [key, id] of [
    ["houseRules", "house-rules"],
    ["pathsMenu", "paths"],
  ]) {
    await gm.evaluate((key) => void new (game.settings.menus.get(`brazen.${key}`).type)().render(), key);
    await expect(gm.locator(`#brazen-${id}`)).toBeVisible();
  }
  await closeWindows(gm);
  await gm.locator("[data-tool=brazen]").click();
  await expect(gm.locator("#brazen-ruses")).toBeVisible();
  await closeWindows(gm);
  await button(gm, "Settings").click();
  await gm.getByRole("button", { name: /your first bluff/ }).click();
  const steps = await gm.evaluate(() => game.tours.get("brazen.first-bluff").steps.length);
  for (let step = 1; step <= steps; step++) {
    await expect(gm.locator("aside.tour")).toContainText(`Step ${step} of`);
    await gm.locator("aside.tour [data-action=next]").click();
  }
  for (const style of ["standOff", "longCon"]) await gm.getByLabel("Style").selectOption(style);
  await gm.locator("form[id^=brazen-bluff-]").getByLabel("Deception").first().fill("lots");
  await gm.keyboard.press("Enter");
  await expect(gm.locator("form[id^=brazen-bluff-]")).toContainText("“lots”");
  await button(gm, "Game Settings").click();
  await expect(gm.getByText("Offer Bluff")).toBeVisible();
}

const GAMES = {
  dnd5e: {
    table: { modules: [{ id: "anonymous" }] },
    known: ["Guard"],
    dialog: "Normal",
    spend: "Spend Inspiration",
  },
  pf2e: {
    table: { settings: { "pf2e.metagame_tokenSetsNameVisibility": true } },
    known: [],
    dialog: "Roll",
    spend: "Spend a Hero Point",
  },
};

for (const [system, game] of Object.entries(GAMES)) {
  test(
    `a crew's heist in ${system} has no word of Hero's on any screen${system === "pf2e" ? " @matrix" : ""}`,
    { tag: "@once" },
    async ({ openTable }) => {
      const table = await openTable({ system, seed: 1, ...game.table });
      const [gm, linnet] = [await table.seat("gm"), await table.seat("player1")];
      for (const page of [gm, linnet]) await page.evaluate(watchForHero);
      await gm.evaluate(async (names) => {
        for (const name of names)
          await game.modules.get("anonymous").api.toggleSeeName(game.actors.getName(name));
      }, game.known);
      await api(gm, "site.open", { window: false });
      const speaker = await token(gm, "Linnet");
      const nameOnToken = () => linnet.evaluate((uuid) => fromUuidSync(uuid).name, speaker);

      const proposal = await openFromHud(linnet, "Linnet", [
        ["Guard", 0],
        ["Guard", 1],
      ]);
      await proposal.getByLabel("The claim").fill("We are the new kitchen hands");
      for (const label of ["Osric", "Tamsin"])
        await proposal.getByLabel("Add a companion").selectOption({ label });
      await proposal.getByLabel("Osric’s part").selectOption("quiet");
      await pick(proposal, "A reasonable request +1");
      await proposal.getByText("Assumed identity").first().click();
      await proposal.locator("[name=face]").selectOption(await token(gm, "Guard"));
      await button(proposal, "Propose").click();
      await button(gm.locator("[id^=brazen-bluff]"), "Agree").click();

      // She rolls in her own tab, and rolls again. The GM's tab rolls for Tamsin, and then the pool.
      await queueDice(linnet, [2, 14]);
      await queueDice(gm, [15, 6, 6, 5, 5, 4, 4]);
      await button(newestCard(linnet), "Roll").click();
      for (const name of [game.dialog, game.spend]) await button(linnet.locator("dialog"), name).click();
      await expect(newestCard(gm)).toContainText("14 on the d20");
      await expect(total(newestCard(linnet))).toHaveText("30");
      await expect.poll(nameOnToken).toBe("Guard");
      const [{ id }] = await api(gm, "list");

      await api(gm, "bluff.meet", id, [await token(gm, "Archer"), await token(gm, "Sergeant")]);
      await fromMenu(newestCard(gm), "Open sheet");
      await sheet(gm)
        .getByRole("button", { name: /^Guard 1/ })
        .click();
      await queueDice(linnet, [16]);
      await queueDice(gm, [1, 1]);
      await makeMove(linnet, "Reinforce", { "What does your character do?": "I show a basket of turnips" });
      await expect(newestCard(linnet)).toContainText("Success: +2 dice");

      await api(gm, "bluff.meet", id, [await token(gm, "Steward"), await token(gm, "Captain")]);
      await api(gm, "bluff.deplete", id, { dice: 2, method: "highest" });
      await button(sheet(gm), "Bad").click();
      await expect(sheet(gm)).not.toContainText("Roll to answer");
      await api(gm, "site.open");
      await api(gm, "site.beat");
      await api(gm, "end", id);
      await expect.poll(nameOnToken).toBe("Linnet");
      await api(gm, "debrief", id);
      await expect(gm.locator(".brazen-debrief")).toBeVisible();
      const archive = await api(gm, "archive", id);
      await gm.evaluate(async (uuid) => {
        const { sheet, pages } = await fromUuid(uuid);
        for (const page of pages) await sheet.render({ force: true, pageId: page.id });
        await sheet.close();
      }, archive);
      await closeWindows(gm);
      await lookAround(gm);

      expect(await linnet.locator("#chat").innerHTML()).not.toContain("Steward");
      expect(await gm.evaluate(() => game.messages.filter(({ rolls }) => rolls.length > 0).length)).toBe(0);
      for (const page of [linnet, gm])
        expect.soft(await page.evaluate(() => [...globalThis.heroWords])).toEqual([]);
    },
  );
}
