// Each plays a scene on the stand-in host, and photographs it.
import { api, button, sheet, token } from "../../../tests/browser/support/brazen.js";
import { dealHand, lastCard, skillSheet, stack } from "../../../tests/browser/support/cards.js";
import { startDisguise } from "../../../tests/browser/support/disguise.js";
import { queueDice } from "../../../tests/browser/support/table.js";

export async function d20({ seat, still }) {
  const gm = await seat("gm");
  await gm.evaluate(() => {
    for (const token of canvas.tokens.placeables) {
      if (token.actor.hasPlayerOwner) token.control({ releaseOthers: false });
      if (token.name === "Guard") token.setTarget(true, { releaseOthers: false });
    }
  });
  await api(gm, "bluff.open", await token(gm, "Linnet"));
  await gm.getByLabel("The claim").fill("We bring word from the Duke");
  for (const chip of ["A reasonable request +1", "Forged papers +2"]) await button(gm, chip).click();
  await still("d20", gm);
}

export async function disguise({ seat, still }) {
  const gm = await seat("gm");
  const id = await startDisguise(gm, { appliedBy: await token(gm, "Pascal"), offer: "never" });
  await queueDice(gm, [3, 2, ...[5, 5, 1, 4, 1, 1], ...[4, 1], ...[2, 7, 1, 1]]);
  await api(gm, "disguise.check", id, [
    { subject: await token(gm, "Steward"), knowsModel: "close" },
    { subject: await token(gm, "Duchess"), knowsModel: "intimate" },
    await token(gm, "Guest", 0),
    await token(gm, "Guest", 1),
  ]);
  await api(gm, "sheet", id);
  await sheet(gm).waitFor();
  await still("disguise", gm);
}

export async function cards({ seat, still }) {
  const [gm, player] = [await seat("gm"), await seat("player1")];
  const [character, clerk] = [await token(gm, "Wren"), await token(gm, "Clerk")];
  await dealHand(gm, "Wren", ["KH", "QS", "10D", "9C", "joker1"]);
  const ratings = { deception: 3, stealth: 4, perception: 2, athletics: 1 };
  await api(gm, "cards.edit", character, { ratings, specializations: { deception: ["fastTalk"] } });
  await stack(gm, ["Clerk 4C", "Wren 8H", "Wren 3S"]);
  const id = await api(player, "cards.start", {
    character,
    use: "fastTalk",
    observers: [clerk],
    card: "KH",
    text: "Stamp my permit",
  });
  await api(player, "cards.play", id, "9C");
  await api(player, "cards.open", character);
  await Promise.all([skillSheet(player).waitFor(), lastCard(player).waitFor()]);
  await still("cards", player);
}
