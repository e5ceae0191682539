import axe from "axe-core";
import { api, button, newestCard, sheet, startBluff, total } from "../support/brazen.js";
import { expect, queueDice, selectToken, target, test } from "../support/table.js";
import { PSEUDO_LOCALE, findFaults } from "./pseudo-locale.js";
import { TYPED, WALKS } from "./walks.js";

/** Walks a rule set's screens with everything unfolded, and gives all that `inspect` found on them. */
async function findings(table, theme, walk, inspect) {
  const found = new Set();
  await walk(await table.seat("gm", { theme }), await table.seat("player1", { theme }), async (page) => {
    await page.locator(".brazen details").evaluateAll((all) => all.forEach((fold) => (fold.open = true)));
    await page.mouse.move(0, 0);
    for (const finding of await inspect(page)) found.add(finding);
  });
  return [...found];
}

async function violations(page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  return page.evaluate(async () => {
    const { violations } = await window.axe.run(".brazen-window, .brazen-card", {
      resultTypes: ["violations"],
    });
    return violations.flatMap(({ id, nodes }) =>
      nodes.map(({ html }) => `${id}: ${html.replace(/\s+/g, " ").slice(0, 140)}`),
    );
  });
}

for (const { name, options, walk } of WALKS) {
  for (const theme of ["light", "dark"]) {
    test(
      `${name}: axe finds nothing in any window or card, ${theme}`,
      { tag: "@once" },
      async ({ openTable }) => {
        expect(await findings(await openTable(options), theme, walk, violations)).toEqual([]);
      },
    );
  }

  test(
    `${name}: in a language 40% longer, nothing is untranslated or cut off`,
    { tag: "@once" },
    async ({ openTable }) => {
      const table = await openTable({ ...options, language: PSEUDO_LOCALE });
      expect(await findings(table, "dark", walk, (page) => page.evaluate(findFaults, TYPED))).toEqual([]);
    },
  );
}

test(
  "those checks catch an unlabelled button, an English word and a clipped label",
  { tag: "@once" },
  async ({ openTable }) => {
    const gm = await (await openTable({ language: PSEUDO_LOCALE })).seat("gm");
    await startBluff(gm);
    await newestCard(gm).evaluate((card) =>
      card.insertAdjacentHTML(
        "beforeend",
        `<button></button><p style="width: 9px; white-space: nowrap">Planted</p>`,
      ),
    );
    expect(await violations(gm)).toEqual([expect.stringContaining("button-name")]);
    expect(await gm.evaluate(findFaults, [])).toEqual(["Planted", expect.stringContaining("cut off: <p")]);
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
    await gm.keyboard.press("Enter");
  };
  await target(gm, "Guard");
  await selectToken(gm, "Vesper");
  await gm.keyboard.press("b");
  await expect(gm.getByLabel("The claim")).toBeFocused();
  await tabTo(button(gm, "In combat −1"));
  await expect(button(gm, "Remove In combat −1")).toBeVisible();
  await expect(button(gm, "In combat −1")).toBeFocused();
  await queueDice(gm, [3, 3, 2, 6, 6, 6, 6]);
  await tabTo(button(gm, "Roll"));
  await tabTo(button(sheet(gm), "Slip"));
  await expect(total(sheet(gm))).toHaveText("12");
  await expect(button(sheet(gm), "Slip")).toBeFocused();
  await expect(player.locator(".brazen-announcer[role=status]")).toContainText("Guard is now Doubtful");
});

for (const [reducedMotion, slides] of [
  ["no-preference", 2],
  ["reduce", 0],
]) {
  test(`with motion at ${reducedMotion}, ${slides} portraits slide`, { tag: "@once" }, async ({ table }) => {
    const gm = await table.seat("gm", { reducedMotion });
    const id = await startBluff(gm);
    await api(gm, "sheet", id);
    await gm.evaluate(() => {
      const { animate } = Element.prototype;
      window.slides = 0;
      Element.prototype.animate = function (...args) {
        window.slides++;
        return animate.apply(this, args);
      };
    });
    await api(gm, "bluff.slip", id);
    await expect(total(sheet(gm))).toHaveText("21");
    expect(await gm.evaluate(() => window.slides)).toBe(slides);
  });
}
