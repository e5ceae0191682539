import { expect, test } from "../support/table.js";

const PAGES = [
  "heist",
  "start",
  "bluff",
  "crew",
  "d20",
  "disguise",
  "cards",
  "site",
  "plans",
  "debrief",
  "sheets",
  "trust",
  "languages",
];
const idOf = (page) => `brazen${page}`.padEnd(16, "0");
const shownPage = (seat) => seat.locator(".journal-sheet article");

async function pressHelp(window) {
  await window.locator("[data-action=toggleControls]").click();
  await window.locator("[data-action=help]").click();
}

test.use({ tableOptions: { system: "worldbuilding" } });

test("Help opens a window's own page, for a player too, in any game system", async ({ table }) => {
  const player = await table.seat("player1");
  await player.locator("[data-tool=brazen]").click();
  await pressHelp(player.locator("#brazen-ruses"));
  await expect(shownPage(player)).toHaveAttribute("data-page-id", idOf("start"));

  for (const kind of ["bluff", "disguise", "cards"]) {
    await player.evaluate(async (name) => {
      for (const app of [...foundry.applications.instances.values()]) if (app.hasFrame) await app.close();
      await game.modules.get("brazen").api[name].open();
    }, kind);
    await pressHelp(player.locator(".brazen-window"));
    await expect(shownPage(player)).toHaveAttribute("data-page-id", idOf(kind));
  }
});

test("every page is in the manual, and every link leads to its page and heading @once", async ({ table }) => {
  const gm = await table.seat("gm");
  const ids = await gm.evaluate(async () => {
    const [manual] = await game.packs.get("brazen.manual").getDocuments();
    globalThis.manual = manual;
    return manual.pages.map(({ id }) => id);
  });
  expect(ids).toEqual(PAGES.map(idOf));

  const open = (pageId) =>
    gm.evaluate(
      async (id) => void (await globalThis.manual.sheet.render({ force: true, pageId: id })),
      pageId,
    );
  const links = shownPage(gm).locator("a.content-link");
  let followed = 0;
  for (const id of ids) {
    await open(id);
    await expect(shownPage(gm)).not.toContainText(/@UUID|\]\(/);
    for (const [index, uuid] of (
      await links.evaluateAll((all) => all.map((a) => a.dataset.uuid))
    ).entries()) {
      await open(id);
      await links.nth(index).click();
      const [, target, anchor] = /JournalEntryPage\.(\w+)(#.+)?$/.exec(uuid);
      await expect(shownPage(gm)).toHaveAttribute("data-page-id", target);
      if (anchor) await expect(gm.locator(anchor)).toBeInViewport();
      followed++;
    }
  }
  expect(followed).toBeGreaterThan(0);
});
