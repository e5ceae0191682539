import { api, newestCard, startBluff } from "../../tests/browser/support/brazen.js";
import { storeLongBluff } from "./long-bluff.js";
import { allocated, atTable, inTurns, median, retained, takeSteps } from "./measure.js";

async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

async function stepWith(table, count) {
  const gm = await table.seat("gm");
  const observers = Array.from({ length: count }, (_, index) => ({
    name: `Guard ${index}`,
    int: 6 + (index % 12),
  }));
  const id = await startBluff(gm, { observers, pace: "direct", dice: 0 }, [1, 1, 1]);
  await api(gm, "sheet", id);
  const step = () => takeSteps(gm, id, 1);
  return async () => ({ ms: (await timed(step)) / 2, KB: (await allocated(gm, step)) / 2 });
}

async function openWith(table, cards) {
  const gm = await table.seat("gm");
  await storeLongBluff(gm, { steps: 2 * cards + 1, cards });
  return async () => ({
    ms: await timed(() => table.reload(gm).then(() => newestCard(gm).waitFor())),
    KB: await retained(gm),
  });
}

/** The whole page is measured, the host's share included, since that is what a user waits for. */
function compare(measure, prepare, large, small) {
  return atTable({}, (one) =>
    atTable({}, async (other) => {
      const sides = await inTurns(5, [await prepare(one, large), await prepare(other, small)]);
      return Object.entries({ ms: "time", KB: "memory" }).map(([unit, what]) => {
        const [ours, baseline] = sides.map((runs) => median(runs.map((run) => run[unit])));
        return { measure: `${measure}, beside ${small}: ${what}`, ours, baseline, unit, most: 10 };
      });
    }),
  );
}

export default async function size() {
  return [
    ...(await compare("A step with 120 observers", stepWith, 120, 12)),
    ...(await compare("Opening a world with 500 cards", openWith, 500, 50)),
  ];
}
