import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const MEASURE = fileURLToPath(new URL("odds/measure.js", import.meta.url));
const RUNS = 7;

/** A reply within this many milliseconds feels immediate. */
const RESPONSIVE = 100;

function measure(...job) {
  return JSON.parse(execFileSync(process.execPath, [MEASURE, ...job.map(String)], { encoding: "utf8" }));
}

function medianTime(runs) {
  return runs.map(({ ms }) => ms).sort((a, b) => a - b)[Math.floor(runs.length / 2)];
}

function assertAgreement(ours, theirs) {
  const differs =
    ours.length !== theirs.length || ours.some((chance, at) => !(Math.abs(chance - theirs[at]) <= 1e-9));
  if (differs) throw new Error(`The odds are ${ours.join(", ")} here and ${theirs.join(", ")} there.`);
}

function besidePeer(job, name) {
  // The sides take turns, so that a busy moment slows both.
  const pairs = Array.from({ length: RUNS }, () => [measure(job, "brazen"), measure(job, "peer")]);
  for (const [ours, theirs] of pairs) assertAgreement(ours.chances, theirs.chances);
  const ours = medianTime(pairs.map(([run]) => run));
  const baseline = medianTime(pairs.map(([, run]) => run));
  return {
    measure: `${name}, cold, beside @yipe/dice`,
    ours,
    baseline,
    unit: "ms",
    ratio: baseline / ours,
    goal: 1,
  };
}

function largest() {
  const ours = Math.max(
    ...[2, 500].map((count) => medianTime([1, 2, 3].map(() => measure("largest", count)))),
  );
  const name = `The dialog's odds at 200 dice and up to 500 observers, cold, beside a ${RESPONSIVE} ms budget`;
  return { measure: name, ours, baseline: RESPONSIVE, unit: "ms", ratio: RESPONSIVE / ours, goal: 2 };
}

/** Needs `brazen/rules` built. `ratio` is the baseline's time over ours, and should reach `goal`. */
export default async function odds() {
  return [
    besidePeer("dialog", "The dialog's odds of a walk-in past seven people"),
    besidePeer("sheet", "The sheet's odds for seven people after 2, 4 and 6 dice"),
    largest(),
  ];
}
