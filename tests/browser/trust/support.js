import { api, startBluff, token } from "../support/brazen.js";
import { expect } from "../support/table.js";

export const PASSPHRASE = "four unrelated plain words";

export const view = (page, id) => api(page, "view", id);

/** The reason that a call is refused with, or "done". */
export function outcome(page, path, ...args) {
  return page.evaluate(
    ([path, args]) =>
      foundry.utils
        .getProperty(
          game.modules.get("brazen").api,
          path,
        )(...args)
        .then(
          () => "done",
          (error) => error.reason ?? String(error),
        ),
    [path, args],
  );
}

/** The steps that are stored for a ruse on an actor, rivals included. */
export const storedSteps = (page, id, actor = "Vesper") =>
  page.evaluate(
    ([id, actor]) =>
      Object.values(game.actors.getName(actor).flags.brazen?.ledgers?.[id]?.pages ?? {})
        .flatMap(Object.values)
        .map((text) => JSON.parse(text)),
    [id, actor],
  );

export const told = (page) =>
  page.evaluate(() => standIn.notifications.map(({ message }) => message).join("\n"));

export const prompt = (page, which) => page.locator(`#brazen-prompt-${which}-passphrase`);

/** Fills in the prompt, which is opened as its settings menu would unless it is open already. */
export async function typePassphrase(page, which, passphrase = PASSPHRASE) {
  const form = prompt(page, which);
  if (!(await form.isVisible())) {
    await page.evaluate(
      (key) => void new (game.settings.menus.get(key).type)().render(),
      `brazen.${which}Passphrase`,
    );
  }
  await form.getByLabel("Passphrase", { exact: true }).fill(passphrase);
  if (which === "set") await form.getByLabel("Once more").fill(passphrase);
  await form.locator("button[type=submit]").click();
  return form;
}

export const setSealed = (gm, on) => gm.evaluate((on) => game.settings.set("brazen", "sealed", on), on);

/** Has the world seal with a passphrase, in place of its key file. */
export async function usePassphrase(gm) {
  await expect(await typePassphrase(gm, "set")).toBeHidden({ timeout: 60_000 });
}

/** The paths of the files that hold the world's keys. */
export const keyFiles = (table) =>
  Object.keys(table.files()).filter((path) => /brazen-keys\/\w{32}\.json$/.test(path));

/** All that a seat has been sent since it loaded. */
export const received = (page) => page.evaluate(() => standIn.wire.received.join().replaceAll("\\", ""));

/** The article's bluff of 33 points, with a GM's seat and a player's. */
export async function bluffTable(table) {
  const [gm, player] = [await table.seat("gm"), await table.seat("player1")];
  return { gm, player, id: await startBluff(gm) };
}

export const tokens = (page, ...names) => Promise.all(names.map((name) => token(page, name)));
