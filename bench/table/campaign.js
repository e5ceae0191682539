import { atTable, inTurns, median } from "./measure.js";

const RUSES = 300;
const BYTES_ALLOWED_KB = 100;

/** Through the API, each a crew's walk-in with two guards and a dozen depletions, and with chat cleared as a GM would between sessions. */
function playCampaign(gm) {
  return gm.evaluate(async (count) => {
    const { api } = game.modules.get("brazen");
    const [bluffer, companion, ...observers] = ["Vesper", "Rook", "Guard", "Sergeant"].map((name) =>
      standIn.token(name),
    );
    const crew = [{ subject: companion, quiet: true }];
    for (let played = 0; played < count; played++) {
      standIn.queueDice([1, 1, 1]);
      const id = await api.bluff.start({ bluffer, crew, observers, style: "walkIn", dice: 40 });
      for (let step = 0; step < 12; step++) await api.bluff.deplete(id, { dice: 1, method: "lowest" });
      await api.end(id);
      await ChatMessage.deleteDocuments(game.messages.map((message) => message.id));
    }
  }, RUSES);
}

/** Until the page is ready, and has done what it began at the start. */
const opening = (table, gm) => async () => {
  const start = performance.now();
  await table.reload(gm);
  await gm.evaluate(() => new Promise((resolve) => requestIdleCallback(resolve)));
  return performance.now() - start;
};

export default function campaign() {
  return atTable({ cached: true }, async (table) => {
    const gm = await table.seat("gm");
    await playCampaign(gm);
    await gm.waitForFunction(
      () => Object.keys(game.actors.getName("Vesper").flags.brazen.ledgers).length <= 2,
    );
    const bytes = await gm.evaluate(() => JSON.stringify(game.actors.getName("Vesper").flags.brazen).length);
    return atTable({ cached: true, world: await table.exportWorld(), moduleActive: false }, async (off) => {
      const sides = await inTurns(31, [opening(table, gm), opening(off, await off.seat("gm"))]);
      const [ours, baseline] = sides.map(median);
      return [
        {
          measure: `Opening a world with ${RUSES} finished ruses, sealed, beside Brazen off`,
          ours,
          baseline,
          unit: "ms",
          most: 1.2,
        },
        {
          measure: "Bytes on that actor, beside our limit",
          ours: bytes / 1000,
          baseline: BYTES_ALLOWED_KB,
          unit: "KB",
          most: 1,
        },
      ];
    });
  });
}
