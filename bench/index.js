import { cpus } from "node:os";
import { ensureBuilt } from "../scripts/lib/built.js";
import { ensureInstalled } from "../scripts/lib/install.js";

const GROUPS = {
  odds: "./odds.js",
  start: "./table/start.js",
  latency: "./table/latency.js",
  length: "./table/length.js",
  size: "./table/size.js",
  campaign: "./table/campaign.js",
  site: "./table/site.js",
  debrief: "./table/debrief.js",
  rehearsal: "./table/rehearsal.js",
};

const wanted = process.argv.slice(2);
const unknown = wanted.find((name) => !(name in GROUPS));
if (unknown) {
  console.error(
    `There is no benchmark "${unknown}". Name any of these, or none for all: ${Object.keys(GROUPS).join(", ")}.`,
  );
  process.exit(1);
}

ensureInstalled();
ensureBuilt();

const figure = (value) => value.toLocaleString("en", { maximumSignificantDigits: 3 });

/** A row has a `goal` that its ratio should reach, or a `most` that ours over the baseline should stay within. */
function line({ measure, ours, baseline, unit, ratio = ours / baseline, goal, most }) {
  const holds = goal === undefined ? ours <= most * baseline : ratio >= goal;
  const aim = goal === undefined ? `at most ${most}×` : `at least ${goal}× as fast`;
  const cells = [measure, `${figure(ours)} ${unit}`, `${figure(baseline)} ${unit}`];
  return `| ${[...cells, baseline ? `${figure(ratio)}×` : "–", aim, holds ? "yes" : "NO"].join(" | ")} |`;
}

console.log(`Node ${process.version}, ${cpus().length} cores of ${cpus()[0]?.model}\n`);
console.log("| Measure | Brazen | Baseline | Ratio | Goal | Holds |\n| --- | --- | --- | --- | --- | --- |");
for (const name of wanted.length > 0 ? wanted : Object.keys(GROUPS)) {
  const { default: measure } = await import(GROUPS[name]);
  for (const row of await measure()) console.log(line(row));
}
