import { expect, openHud, target, test } from "./table.js";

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
  if ((await within.locator(".brazen-menu[open]").count()) === 0)
    await within.locator(".brazen-menu > summary").click();
  await button(within, name).click();
}

/** The Undo button, whatever step it names. */
export const undo = (within) => within.locator("[data-action=undo]");

/** Unfolds the rest of a Bluff dialog's modifiers, with Skill ± and Further dice. */
export const more = (dialog) => dialog.locator("[data-fold=modifiers] > summary").click();

/** Presses a modifier in a Bluff dialog, unfolding the rest if it is not among the first. */
export async function pick(dialog, name) {
  if ((await button(dialog, name).count()) === 0) await more(dialog);
  await button(dialog, name).first().click();
}

/** Unfolds an observer's numbers in a Bluff dialog, and gives his row. */
export async function numbersOf(dialog, name) {
  const row = dialog.getByRole("group", { name, exact: true });
  await row.locator("summary").click();
  return row;
}

/** Fills in the small window that has just opened, by its fields' labels, and sends it. */
export async function answerWindow(page, values = {}) {
  const id = await page.locator("form.brazen-window").last().getAttribute("id");
  const window = page.locator(`[id="${id}"]`);
  for (const [name, value] of Object.entries(values)) {
    const field = window.getByLabel(name).first();
    if (value === true) await field.check();
    else if (await field.evaluate((each) => each.localName === "select"))
      await field.selectOption({ label: value });
    else await field.fill(value);
  }
  await window.locator("button[type=submit]").click();
  await expect(window).toHaveCount(0);
}

/** Trouble on a card or a sheet. With no values, the speaker slips up. */
export async function trouble(within, values) {
  await within.locator("[data-action=trouble]").click();
  await answerWindow(within.page(), values);
}

/** A player presses a move on her card, and rolls it. */
export async function makeMove(player, move, values) {
  await button(newestCard(player), move).click();
  await answerWindow(player, values);
}

/** The lines of a card, one for each step that it tells. */
export const steps = (card) => card.locator(".brazen-steps > li");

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

/** A roll of 3 against 13-, less a die for two who keep quiet, and a pool of 33. */
const CREW_DICE = [1, 1, 1, 1, 1, 3, 3, 4, 4, 5, 6, 6];

/** Starts a walk-in by Vesper, Rook and Moth against the Guard and the Sergeant, through the API. */
export async function walkIn(gm, options = {}, faces = CREW_DICE) {
  const crew = [await token(gm, "Rook"), await token(gm, "Moth")].map((subject) => ({
    subject,
    quiet: true,
  }));
  return startBluff(gm, { style: "walkIn", crew, dice: undefined, ...options }, faces);
}

/** Archives every ruse and empties the screens, so that the next part of a test needs no new seats. */
async function clearTable(table, gm, ...others) {
  await gm.evaluate(async () => {
    const { api } = game.modules.get("brazen");
    for (const { id } of api.list()) await api.end(id).then(() => api.archive(id));
    await ChatMessage.deleteDocuments(game.messages.map(({ id }) => id));
  });
  await table.settled();
  for (const page of [gm, ...others])
    await page.evaluate(async () => {
      for (const { id } of document.querySelectorAll(".brazen-window"))
        await foundry.applications.instances.get(id).close();
      for (const token of [...canvas.tokens.controlled]) token.release();
      for (const token of [...game.user.targets]) token.setTarget(false, { releaseOthers: false });
    });
}

/**
 * The body of a test whose parts share their seats, since a seat costs more than most parts do. Each part gets the
 * table and the seats, the first of them a GM's, and begins on a cleared table.
 */
export function inParts(seats, parts, options) {
  return async ({ openTable }) => {
    const table = await openTable(options);
    const pages = [];
    for (const seat of seats) pages.push(await table.seat(...[seat].flat()));
    for (const [index, [name, play]] of Object.entries(parts).entries()) {
      if (index > 0) await clearTable(table, ...pages);
      await test.step(name, () => play(table, ...pages));
    }
  };
}

/** Puts someone on the scene whose sheet has no numbers, and targets him. */
export const targetBlank = (gm, name) =>
  gm.evaluate(async (name) => {
    const { id: actorId } = await Actor.create({ name, type: "npc" });
    await canvas.scene.createEmbeddedDocuments("Token", [{ name, actorId, actorLink: true, x: 0, y: 0 }]);
    standIn.token(name).setTarget(true);
  }, name);
