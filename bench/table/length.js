import { api } from "../../tests/browser/support/brazen.js";
import { storeLongBluff } from "./long-bluff.js";
import { atTable, inTurns, median, ownTime, takeSteps } from "./measure.js";

const ROUNDS = 5;
const PAIRS = 3;

/** Gives the function that measures a few steps, with the sheet open. */
async function stepper(table, steps) {
  const gm = await table.seat("gm");
  const id = await storeLongBluff(gm, { steps });
  await table.reload(gm);
  await api(gm, "sheet", id);
  const sent = () => gm.evaluate(() => standIn.wire.bytesSent);
  return async () => {
    const before = await sent();
    const ms = await ownTime(gm, () => takeSteps(gm, id, PAIRS));
    return { ms: ms / (2 * PAIRS), bytes: ((await sent()) - before) / (2 * PAIRS) };
  };
}

export default function length() {
  return atTable({}, (late) =>
    atTable({}, async (early) => {
      const sides = await inTurns(ROUNDS, [await stepper(late, 4951), await stepper(early, 31)]);
      return Object.entries({ bytes: "Bytes sent", ms: "The module's own time" }).map(([unit, what]) => {
        const [ours, baseline] = sides.map((runs) => median(runs.map((run) => run[unit])));
        return {
          measure: `${what} for a step near 5,000, beside one near 50`,
          ours,
          baseline,
          unit,
          most: 2,
        };
      });
    }),
  );
}
