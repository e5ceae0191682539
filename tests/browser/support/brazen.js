import { expect, openHud, target } from "./table.js";

export const SWADE = { system: "swade" };
export const TOWN = { system: "homebrew" };

/** The cards in a seat's chat log, oldest first. */
export const cards = (page) => page.locator("#chat .brazen-card");

/** The card that has the buttons of a ruse: the last one that is no request to the GM. */
export const newestCard = (page) =>
  cards(page)
    .filter({ has: page.locator("[data-action=sheet]") })
    .last();

export const sheet = (page) => page.locator(".brazen-sheet");

export const total = (within) => within.locator(".brazen-total strong");

/** The names of those in one band of a card or a sheet. */
export const band = (within, id) => within.locator(`[data-band=${id}] .brazen-label`);

export const button = (within, name) => within.getByRole("button", { name, exact: true });

/** Presses a button of a card or a sheet that is folded away in its menu. */
export async function fromMenu(within, name) {
  await within.locator(".brazen-menu > summary").click();
  await button(within, name).click();
}

/** The Undo button, whatever step it names. */
export const undo = (within) => within.locator("[data-action=undo]");

/** Unfolds the rest of a Bluff dialog's modifiers, with Skill ± and Further dice. */
export const more = (dialog) => dialog.locator("[data-fold=modifiers] > summary").click();

/** Shows players the bracket of someone whom their crew cannot see. */
export const showEveryone = (gm) =>
  gm.evaluate(() => game.settings.set("brazen", "hideUnseen", false).then(() => {}));

/** Calls the API in a seat: `api(gm, "bluff.deplete", id, { dice: 2 })`. */
export function api(page, path, ...args) {
  return page.evaluate(
    ([path, args]) => foundry.utils.getProperty(game.modules.get("brazen").api, path)(...args),
    [path, args],
  );
}

/** The UUID of a token of the demo scene, by its name. */
export const token = (page, name, nth = 0) =>
  page.evaluate(
    ([name, nth]) => canvas.scene.tokens.filter((each) => each.name === name)[nth].uuid,
    [name, nth],
  );

/** What a seat has been told in notifications. */
export const notifications = (page) => page.locator("#notifications");

/** The words on the badges of a seat's tokens, by token name. */
export const badges = (page) =>
  page.evaluate(() =>
    canvas.tokens.placeables.flatMap((each) => {
      const badge = each.getChildByName("brazen-badge");
      return badge ? [`${each.document.name}: ${badge.children.at(-1).text}`] : [];
    }),
  );

/** Targets these tokens, and presses the masks button on another. */
export async function openFromHud(page, name, targets = []) {
  await target(page, ...targets);
  await openHud(page, name);
  await page.locator(".brazen-hud").click();
  const window = page.locator(".brazen-window").last();
  await expect(window).toBeVisible();
  return window;
}

/** The article's pool: a roll of 3 against 13-, 7 further dice, and then 33 with an extra 5. */
export const ARTICLE_DICE = [1, 1, 1, 1, 1, 4, 5, 5, 5, 6, 6, 5];

/** Starts the article's bluff of Vesper against the Guard and the Sergeant, through the API. */
export async function startBluff(gm, options = {}, faces = ARTICLE_DICE) {
  await gm.evaluate((faces) => standIn.queueDice(faces), faces);
  const observers = [await token(gm, "Guard"), await token(gm, "Sergeant")];
  const bluffer = await token(gm, "Vesper");
  return api(gm, "bluff.start", { bluffer, observers, style: "article", dice: 7, ...options });
}
