import { startTable } from "../../tests/browser/support/table.js";

export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

export const isOurs = (url) => url.includes("/modules/brazen/");

export async function atTable(options, work) {
  const table = await startTable({ seed: 1, ...options });
  try {
    return await work(table);
  } finally {
    await table.close();
  }
}

/** Runs each side in turn, so that a busy moment slows all, and gives each side's results. The first round warms up. */
export async function inTurns(rounds, sides) {
  const results = sides.map(() => []);
  for (let round = 0; round <= rounds; round++) {
    for (const [index, side] of sides.entries()) {
      const result = await side();
      if (round > 0) results[index].push(result);
    }
  }
  return results;
}

/** Adds up a tree of calls. A built-in counts for whoever called it, and the host's own code does not count. */
function ourShare(node, weightOf, childrenOf, calledByUs = false) {
  const { url } = node.callFrame;
  const ours = url ? isOurs(url) : calledByUs;
  return childrenOf(node).reduce(
    (sum, child) => sum + ourShare(child, weightOf, childrenOf, ours),
    ours ? weightOf(node) : 0,
  );
}

/** The milliseconds that a page spends in the module's own code during `work`, by sampling. */
export async function ownTime(page, work) {
  const session = await page.context().newCDPSession(page);
  await session.send("Profiler.enable");
  await session.send("Profiler.setSamplingInterval", { interval: 200 });
  await session.send("Profiler.start");
  await work();
  const { profile } = await session.send("Profiler.stop");
  await session.detach();
  const nodes = new Map(profile.nodes.map((node) => [node.id, node]));
  const each = (profile.endTime - profile.startTime) / profile.samples.length / 1000;
  const childrenOf = ({ children = [] }) => children.map((id) => nodes.get(id));
  return ourShare(profile.nodes[0], ({ hitCount = 0 }) => hitCount * each, childrenOf);
}

/** The kilobytes that a page allocates during `work`, whether or not they are freed again. */
export async function allocated(page, work) {
  const session = await page.context().newCDPSession(page);
  const collected = { includeObjectsCollectedByMajorGC: true, includeObjectsCollectedByMinorGC: true };
  await session.send("HeapProfiler.startSampling", { samplingInterval: 1024, ...collected });
  await work();
  const { profile } = await session.send("HeapProfiler.stopSampling");
  await session.detach();
  const sum = ({ selfSize, children }) => children.reduce((total, child) => total + sum(child), selfSize);
  return sum(profile.head) / 1000;
}

/** The kilobytes that a page holds on to. */
export async function retained(page) {
  const session = await page.context().newCDPSession(page);
  await session.send("HeapProfiler.collectGarbage");
  const { usedSize } = await session.send("Runtime.getHeapUsage");
  await session.detach();
  return usedSize / 1000;
}

/** Steps that leave a pool as large as it was, each pair a reinforcement and a loss. Resolves once they are drawn. */
export function takeSteps(gm, id, pairs) {
  return gm.evaluate(
    async ([id, pairs]) => {
      const { bluff } = game.modules.get("brazen").api;
      const drawn = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      for (let pair = 0; pair < pairs; pair++) {
        await bluff.reinforce(id, { dice: 1 }).then(drawn);
        await bluff.deplete(id, { dice: 1, method: "lowest" }).then(drawn);
      }
    },
    [id, pairs],
  );
}
