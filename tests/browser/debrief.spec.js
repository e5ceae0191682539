import axe from "axe-core";
import german from "../../lang/de.json" with { type: "json" };
import english from "../../lang/en.json" with { type: "json" };
import { api, button, sheet, startBluff, token } from "./support/brazen.js";
import { expect, queueDice, test } from "./support/table.js";
import { outcome } from "./trust/support.js";

const debrief = (page) => page.locator(".brazen-debrief");
const step = (page) => debrief(page).locator(".brazen-debrief-step");
const labels = (page) => debrief(page).locator(".brazen-chart-head tspan:first-child");

async function accessibilityFaults(page, selector) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate((selector) => window.axe.run(selector), selector);
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}

/** The pool goes 33, 22, 10, 25 behind the veil. The hidden Watcher sees through it, and the Guard all but does. */
async function veiledHeist(gm) {
  await gm.evaluate(() => game.time.advance(86_400 + 3600));
  const id = await startBluff(gm, { claim: "I’m from Personnel", method: "rolled" });
  await api(gm, "bluff.meet", id, [await token(gm, "Watcher")]);
  await queueDice(gm, [6, 5, 6, 6, 5, 4, 6]);
  await api(gm, "bluff.deplete", id, { dice: 2, secret: true });
  await api(gm, "bluff.deplete", id, { dice: 2, secret: true });
  await api(gm, "bluff.reinforce", id, { dice: 3, text: "<b>A pass</b>" });
  await api(gm, "end", id);
  return id;
}

test("a veiled heist is debriefed to two players, and the withheld watcher is nowhere", async ({ table }) => {
  const gm = await table.seat("gm");
  const id = await veiledHeist(gm);
  const first = await table.seat("player1");
  const [, watcher] = (await token(gm, "Watcher")).split(".Token.");
  const trace = new RegExp(`Watcher|shadow|Exposed[:.]|${watcher}`);
  const heard = await first.evaluate(() => standIn.wire.received.length);
  expect(await outcome(first, "debrief", id)).toBe("gmOnly");

  await api(gm, "sheet", id);
  await button(sheet(gm), "Debrief").click();
  const form = gm.locator(".brazen-debrief-secrets");
  const tick = form.getByRole("checkbox", { name: "Watcher" });
  await tick.uncheck();
  await expect(form.locator(".brazen-chart")).toContainText("Watcher");
  await gm.keyboard.press("Space");
  await expect(tick).toBeChecked();
  await expect(form.locator(".brazen-chart")).not.toContainText("Watcher");
  await expect(debrief(first)).toHaveCount(0);
  expect(await accessibilityFaults(gm, ".brazen-debrief-secrets")).toEqual([]);
  await button(form, "Show everyone").press("Enter");
  await expect(button(debrief(gm), "Next")).toBeFocused();

  await expect(step(first)).toContainText("I’m from Personnel");

  // The second player joins at the second step.
  await gm.keyboard.press("ArrowRight");
  await expect(step(first)).toContainText("Step 2 of 5");
  const second = await table.seat("player2");
  await expect(step(second).getByRole("img", { name: "d6: 5" })).toBeVisible();
  await expect(step(second)).toContainText("0000-01-02 01:00:00");
  await expect(debrief(second)).toContainText("Guard was 1 point from seeing through it.");
  await expect(debrief(second)).toContainText("Reinforcement won back 15 points with Guard.");

  for (const [index, key] of ["Home", "ArrowRight", "Enter", "ArrowRight", "End"].entries()) {
    await gm.keyboard.press(key);
    for (const player of [first, second]) {
      await expect(step(player)).toContainText(`Step ${index + 1} of 5`);
      await expect(labels(player)).toHaveText(["Guard", "Sergeant"]);
      expect(await player.locator("body").innerHTML()).not.toMatch(/Watcher/);
      expect(await debrief(player).innerHTML()).not.toMatch(trace);
    }
  }
  expect(await accessibilityFaults(gm, ".brazen-debrief")).toEqual([]);
  const sent = await first.evaluate((from) => JSON.stringify(standIn.wire.received.slice(from)), heard);
  expect(sent).toContain("Sergeant");
  expect(sent).not.toMatch(trace);

  await debrief(first).locator("[data-action=close]").click();
  await button(debrief(gm), "Step back").click();
  await expect(step(second)).toContainText("<b>A pass</b>");
  await expect(debrief(first)).toHaveCount(0);
  await button(debrief(gm), "Open it again for those who closed it").click();
  await expect(step(first)).toContainText("Step 4 of 5");

  await debrief(gm).getByRole("button", { name: "Closest call" }).click();
  await expect(step(first)).toContainText("Step 3 of 5");
  await button(debrief(gm), "Play").click();
  await expect(step(first)).toContainText("Step 5 of 5");
  await button(debrief(gm), "End debrief").click();
  for (const page of [gm, first, second]) await expect(debrief(page)).toHaveCount(0);
});

test("a sealed archive can be debriefed, and its stored picture has only what players knew", async ({
  table,
}) => {
  const gm = await table.seat("gm");
  const id = await veiledHeist(gm);
  const uuid = await api(gm, "archive", id);
  const player = await table.seat("player1");

  const pictures = await player.evaluate(async (uuid) => {
    const pages = fromUuidSync(uuid).pages.map(({ text }) => text.content);
    const images = new DOMParser().parseFromString(pages.join(""), "text/html").images;
    const sources = [...images].map(({ src }) => src);
    await Promise.all(sources.map((src) => Object.assign(new Image(), { src }).decode()));
    return sources.map(decodeURIComponent);
  }, uuid);
  expect(pictures).toHaveLength(1);
  expect(pictures[0]).toContain("Sergeant");
  expect(pictures[0]).not.toMatch(/Watcher|>\+\d/);

  await api(gm, "debrief", id, { secret: await token(gm, "Sergeant") });
  await expect(labels(player)).toHaveText(["Guard"]);
  await gm.keyboard.press("End");
  await table.settled();
  await table.reload(player);
  await expect(step(player)).toContainText("Step 5 of 5");
  await table.reload(gm);
  await debrief(gm).locator("[data-action=close]").click();
  await expect(debrief(player)).toHaveCount(0);

  await test.step("a player reads it in her own language", async () => {
    await player.evaluate(async () => {
      foundry.utils.mergeObject(
        game.i18n.translations,
        await (await fetch("modules/brazen/lang/de.json")).json(),
      );
    });
    await api(gm, "debrief", id);
    await expect(debrief(gm).locator(".brazen-chart")).toContainText(english.BRAZEN.Bluff.Bracket.doubtful);
    await expect(debrief(player).locator(".brazen-chart")).toContainText(
      german.BRAZEN.Bluff.Bracket.doubtful,
    );
    await expect(step(player)).toContainText(german.BRAZEN.Quote.replace("{text}", "I’m from Personnel"));
  });

  await test.step("one that a closed tab has left open greets nobody on the next evening", async () => {
    await Promise.all([gm.close(), player.close()]);
    const before = () =>
      new MutationObserver(() => (window.greeted ||= !!document.querySelector(".brazen-debrief"))).observe(
        document,
        { childList: true, subtree: true },
      );
    const seats = [await table.seat("gm", { before }), await table.seat("player1", { before })];
    await seats[0].waitForFunction(() => game.settings.get("brazen", "debrief") === "");
    for (const page of seats) expect(await page.evaluate(() => window.greeted)).toBe(false);
  });
});
