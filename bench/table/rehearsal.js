import { atTable, median } from "./measure.js";

const BUDGET_MS = 500;
const LONGEST_HOLD_MS = 50;

/** Runs in the page. A message loop beside the rehearsal notes the longest time for which it could not run. */
async function rehearseOnce() {
  const { plan } = game.modules.get("brazen").api;
  const id = await plan.manor();
  const { port1, port2 } = new MessageChannel();
  const start = performance.now();
  let [last, hold] = [start, 0];
  const note = () => {
    const now = performance.now();
    [last, hold] = [now, Math.max(hold, now - last)];
  };
  port1.onmessage = () => (note(), port2.postMessage(0));
  port2.postMessage(0);
  await plan.rehearse(id, { runs: 2000 });
  note();
  port1.close();
  return { total: last - start, hold };
}

export default function rehearsal() {
  return atTable({ system: "dnd5e", practice: true }, async (table) => {
    const gm = await table.seat("gm");
    const [first, later] = [[], []];
    for (let round = 0; round < 5; round++) {
      await table.reload(gm);
      await gm.waitForLoadState("networkidle");
      for (const rounds of [first, later, later, later]) rounds.push(await gm.evaluate(rehearseOnce));
    }
    const row = (measure, times, baseline) => ({
      measure: `2,000 rehearsals of the manor, ${measure}, beside our limit`,
      ...{ ours: median(times), baseline, unit: "ms", most: 1 },
    });
    const all = (rounds, key) => rounds.map((round) => round[key]);
    return [
      row("the first time after a load", all(first, "total"), BUDGET_MS),
      row("each later time", all(later, "total"), BUDGET_MS),
      row("the page's longest wait in the first", all(first, "hold"), LONGEST_HOLD_MS),
    ];
  });
}
