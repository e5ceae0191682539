import { api, cards, newestCard, sheet, startBluff, token } from "../support/brazen.js";
import { expect } from "../support/table.js";

/** By their actions and not their labels, since the labels may be in another language. */
const press = (within, action) => within.locator(`[data-action=${action}]`).first().click();
const windows = (page) => page.locator(".brazen-window");
const targetAll = (page, ...names) =>
  page.evaluate(
    (names) => names.forEach((name) => standIn.token(name).setTarget(true, { releaseOthers: false })),
    names,
  );

/** Looks at the window that `open` brings up, and closes it. */
async function visit(page, look, open, prepare) {
  const count = await windows(page).count();
  await open();
  await expect(windows(page)).toHaveCount(count + 1);
  await prepare?.(windows(page).last());
  await look(page);
  await press(windows(page).last(), "close");
  await expect(windows(page)).toHaveCount(count);
}

async function bluff(gm, player, look) {
  await targetAll(gm, "Guard", "Delivery Van");
  await targetAll(player, "Guard");
  const [vesper, rook] = [await token(gm, "Vesper"), await token(gm, "Rook")];
  await visit(player, look, () => api(player, "bluff.open", vesper));
  await visit(
    gm,
    look,
    () => api(gm, "bluff.open", rook),
    async (dialog) => {
      await press(dialog, "pick");
      await press(dialog, "addObserver");
      await dialog.locator("[data-own]").first().selectOption("targetNaive");
      await dialog.locator("[name^=count]").fill("300");
      await dialog.locator("button[type=submit]").click();
      await expect(dialog.locator(".brazen-error")).toHaveCount(3);
      for (const action of ["addSkill", "addCustom"])
        await visit(gm, look, () => press(gm.locator("[id^=brazen-bluff]"), action));
    },
  );

  const id = await startBluff(gm, {
    dice: 6,
    picks: ["unexpectedMeeting"],
    erosion: "minute",
    lingering: "point",
  });
  await api(gm, "bluff.meet", id, [
    await token(gm, "Watcher"),
    rook,
    { name: "Clerk", int: 30, perception: 25 },
  ]);
  await api(gm, "bluff.slip", id);
  await api(gm, "undo", id);
  await visit(player, look, () => press(newestCard(player), "reinforce"));
  await api(player, "bluff.reinforce", id);
  await visit(player, look, () => api(player, "sheet", id));
  await api(gm, "bluff.deplete", id, { secret: true, dice: 1 });
  await gm.evaluate(() =>
    standIn
      .token("Vesper")
      .document.update({ y: 400 })
      .then(() => game.time.advance(3600)),
  );
  await expect(cards(gm).locator("[data-action=charge]")).toHaveCount(1);
  await visit(player, look, () => api(player, "sheet", id));
  await visit(
    gm,
    look,
    () => api(gm, "sheet", id),
    async () => {
      await sheet(gm).locator("[data-action=select]", { hasText: "Rook" }).click();
      await visit(gm, look, () => press(sheet(gm), "impression"));
      await visit(gm, look, () => press(sheet(gm), "meetOthers"));
    },
  );

  await api(gm, "end", await startBluff(gm, {}, [6, 6, 6]));
  await visit(gm, look, () => gm.locator(".brazen-open").dispatchEvent("click"));
  await visit(gm, look, () =>
    gm.evaluate(() => void new (game.settings.menus.get("brazen.pathsMenu").type)().render(true)),
  );
}

/** What the walks type in, which is not the module's to translate. */
export const TYPED = ["Clerk"];

/** Each walk brings up every window and every kind of card of one rule set, and calls `look` at each. */
export const WALKS = [{ name: "Bluff", options: {}, walk: bluff }];
