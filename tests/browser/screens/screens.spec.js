import axe from "axe-core";
import { api, button, newestCard, sheet, startBluff, total, walkIn } from "../support/brazen.js";
import { expect, queueDice, selectToken, target, test } from "../support/table.js";
import { PSEUDO_LOCALE, findFaults } from "./pseudo-locale.js";
import { TYPED, WALKS } from "./walks.js";

/** The rules of axe that a theme can change the outcome of, since a theme changes colours alone. */
const COLOUR_RULES = ["color-contrast", "link-in-text-block"];

async function violations(page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  return page.evaluate(async (colourRules) => {
    const found = [];
    // The chat log grows with each step, and a card that has not changed was checked before.
    const checked = (window.checked ??= new Set());
    const fresh = [...document.querySelectorAll(".brazen-window, .brazen-card")].filter(
      (element) => element.matches(".brazen-window") || !checked.has(element.outerHTML),
    );
    for (const element of fresh) checked.add(element.outerHTML);
    if (fresh.length === 0) return found;
    for (const [theme, runOnly] of [["light", colourRules], ["dark"]]) {
      await game.settings.set("core", "theme", theme);
      const { violations } = await window.axe.run(fresh, {
        resultTypes: ["violations"],
        ...(runOnly && { runOnly }),
      });
      for (const { id, nodes } of violations)
        for (const { html } of nodes)
          found.push(`${id}, ${theme}: ${html.replace(/\s+/g, " ").slice(0, 140)}`);
    }
    return found;
  }, COLOUR_RULES);
}

for (const { name, options, walk, tag = "" } of WALKS) {
  test(`${name}: in a language 40% longer, no screen is untranslated, cut off, or faulted by axe in either theme @once ${tag}`, async ({
    openTable,
  }) => {
    const table = await openTable({ ...options, language: PSEUDO_LOCALE });
    const found = new Set();
    await walk(await table.seat("gm"), await table.seat("player1"), async (page) => {
      await page.locator(".brazen details").evaluateAll((all) => all.forEach((fold) => (fold.open = true)));
      await page.mouse.move(0, 0);
      for (const finding of await violations(page)) found.add(finding);
      for (const finding of await page.evaluate(findFaults, TYPED)) found.add(finding);
    });
    expect([...found]).toEqual([]);
  });
}

test(
  "those checks catch an unlabelled button, an English word, a clipped label and faint text in each theme",
  { tag: "@once" },
  async ({ openTable }) => {
    const gm = await (await openTable({ language: PSEUDO_LOCALE })).seat("gm");
    const id = await startBluff(gm);
    await newestCard(gm).evaluate((card) =>
      card.insertAdjacentHTML(
        "beforeend",
        `<button></button><p style="width: 9px; white-space: nowrap">Planted</p>`,
      ),
    );
    expect(await violations(gm)).toEqual([expect.stringContaining("button-name")]);
    expect(await gm.evaluate(findFaults, [])).toEqual(["Planted", expect.stringContaining("cut off: <p")]);

    await api(gm, "sheet", id);
    await sheet(gm)
      .locator(".window-content")
      .evaluate((content) =>
        content.insertAdjacentHTML(
          "afterbegin",
          `<style>.theme-light #pale, .theme-dark #dim { color: #777; background: #888 }</style>
         <p id="pale">Pale</p><p id="dim">Dim</p>`,
        ),
      );
    expect((await violations(gm)).filter((each) => each.startsWith("color-contrast"))).toEqual([
      expect.stringMatching(/light: .*Pale/),
      expect.stringMatching(/dark: .*Dim/),
    ]);
  },
);

test("a bluff is started and run by keyboard, and a change of bracket is read out", async ({ table }) => {
  const [gm, player] = [await table.seat("gm"), await table.seat("player1")];
  const tabTo = async (control) => {
    await expect(control).toBeVisible();
    for (
      let tabs = 0;
      tabs < 150 && !(await control.evaluate((each) => each === document.activeElement));
      tabs++
    ) {
      await gm.keyboard.press("Tab");
    }
    await expect(control).toBeFocused();
    await gm.keyboard.press("Enter");
  };
  await target(gm, "Guard");
  await selectToken(gm, "Vesper");
  await gm.evaluate(() => game.keybindings.set("brazen", "launch", [{ key: "KeyB" }]).then(() => {}));
  await gm.keyboard.press("b");
  await expect(gm.getByLabel("The claim")).toBeFocused();
  const nervous = button(gm, "Bluffer's nerves: Nervous −1");
  await tabTo(nervous);
  await expect(nervous).toHaveAttribute("aria-pressed", "true");
  await expect(nervous).toBeFocused();
  await queueDice(gm, [3, 3, 2, 6, 6, 6, 6]);
  await tabTo(button(gm, "Roll"));
  await tabTo(button(newestCard(gm), "Trouble"));
  await tabTo(button(gm, "Lose the dice"));
  await expect(total(newestCard(gm))).toHaveText("12");
  await expect(player.locator(".brazen-announcer[role=status]")).toContainText("Guard is now Doubtful");
  await tabTo(newestCard(gm).locator("[data-action=undo]"));
  await expect(total(newestCard(gm))).toHaveText("24");
  await expect(newestCard(gm).locator("[data-action=undo]")).toBeFocused();
});

test("portraits slide to their new bracket, unless motion is to be reduced @once", async ({ table }) => {
  const gm = await table.seat("gm");
  const id = await walkIn(gm);
  await api(gm, "sheet", id);
  await gm.evaluate(() => {
    const { animate } = Element.prototype;
    window.slides = 0;
    Element.prototype.animate = function (...args) {
      window.slides++;
      return animate.apply(this, args);
    };
  });
  for (const [reducedMotion, call, points] of [
    ["no-preference", "bluff.slip", "21"],
    ["reduce", "undo", "33"],
  ]) {
    await gm.emulateMedia({ reducedMotion });
    await api(gm, call, id);
    await expect(total(sheet(gm))).toHaveText(points);
    expect(await gm.evaluate(() => window.slides)).toBe(2);
  }
  await gm.emulateMedia({ reducedMotion: null });
});
