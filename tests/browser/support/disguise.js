import { api, token } from "./brazen.js";

/** Who stands where on a card or a player's sheet: `{ fooled: ["Guest 1"] }`. */
export const standings = (panel) =>
  panel
    .locator(".brazen-roster > li")
    .evaluateAll((bands) =>
      Object.fromEntries(
        bands.map((band) => [
          band.dataset.band,
          [...band.querySelectorAll("bdi")].map((name) => name.textContent),
        ]),
      ),
    );

/** An observer's row on the GM's sheet. */
export const row = (sheet, name) =>
  sheet.locator(".brazen-watcher").filter({ has: sheet.page().getByText(name, { exact: true }) });

export const bennies = (page, name) =>
  page.evaluate((name) => game.actors.getName(name).system.bennies.value, name);

/** Dresses Sable as the Duke through the API. */
export async function startDisguise(gm, options = {}) {
  const model = await gm.evaluate(() => game.actors.getName("Duke").uuid);
  return api(gm, "disguise.start", { deceiver: await token(gm, "Sable"), model, ...options });
}
