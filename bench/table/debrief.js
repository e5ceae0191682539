import { api, token } from "../../tests/browser/support/brazen.js";
import { atTable, inTurns, median, ownTime } from "./measure.js";

const ROUNDS = 5;

/** Runs in the page: guards in groups of ten, who report to the Director. */
async function staff(people) {
  const { dossier } = game.modules.get("brazen").api;
  const guard = standIn.token("Guard").document.toObject();
  const tokens = await canvas.scene.createEmbeddedDocuments(
    "Token",
    Array.from({ length: people }, (_, nth) => ({
      ...guard,
      _id: null,
      x: (nth % 20) * 55,
      y: Math.floor(nth / 20) * 55,
    })),
  );
  for (let first = 0; first < people; first += 10) {
    const post = { group: `Post ${first}`, superior: game.actors.getName("Director"), contact: "radio" };
    await dossier.set(tokens.slice(first, first + 10), post);
  }
  return tokens.map(({ uuid }) => uuid);
}

/** Gives the function that measures a site's debrief, from its form to its first step. One in ten has reported. */
async function debriefer(table, people) {
  const gm = await table.seat("gm");
  const uuids = await gm.evaluate(staff, people);
  const site = await api(gm, "site.open", { window: false });
  const observers = uuids.map((subject, nth) => ({ subject, exposed: nth % 10 === 1 }));
  await gm.evaluate(() => standIn.queueDice([1, 1, 1]));
  const id = await api(gm, "bluff.start", {
    bluffer: await token(gm, "Vesper"),
    observers,
    dice: 80,
    massCommunication: true,
  });
  for (const secret of [false, true, false]) await api(gm, "bluff.deplete", id, { dice: 1, secret });
  await api(gm, "site.beat");
  await api(gm, "end", id);
  return async () => {
    const ms = await ownTime(gm, async () => {
      await api(gm, "debrief", site, { ask: true });
      await gm.locator(".brazen-debrief-secrets [type=submit]").click();
      await gm.locator(".brazen-debrief .brazen-chart").waitFor();
    });
    await gm.locator(".brazen-debrief [data-action=finish]").click();
    await gm.locator(".brazen-debrief").waitFor({ state: "detached" });
    return ms;
  };
}

export default async function debrief() {
  const [ours, baseline] = await atTable({}, (large) =>
    atTable({}, async (small) =>
      (await inTurns(ROUNDS, [await debriefer(large, 200), await debriefer(small, 20)])).map(median),
    ),
  );
  const measure = "The module's own time to prepare and open the debrief of 200 people, beside one of 20";
  return [{ measure, ours, baseline, unit: "ms", most: 10 }];
}
