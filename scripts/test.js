// `npm test`. With --matrix, every browser test runs on each version of Foundry.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { availableParallelism } from "node:os";
import { parseArgs } from "node:util";
import { installTestBrowsers } from "./lib/browsers.js";
import { ensureBuilt } from "./lib/built.js";
import { ensureInstalled } from "./lib/install.js";
import { ROOT, run } from "./lib/run.js";

/** The slowest first, so that the cores finish together. */
const CHECKS = ["test:unit", "typecheck", "format:check", "lint", "lint:imports"];

/** The compiler and the simulations make much short-lived garbage, which a larger young heap collects less often. */
const ROOMY = { ...process.env, NODE_OPTIONS: `--max-semi-space-size=64 ${process.env.NODE_OPTIONS ?? ""}` };

const secondsSince = (start) => `${Math.round((Date.now() - start) / 1000)} s`;

/** Runs one of package.json's scripts, and prints its output in one piece. Says whether it passed. */
async function check(script) {
  const start = Date.now();
  const child = spawn(`npm run --silent ${script}`, { cwd: ROOT, shell: true, env: ROOMY });
  const output = [];
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => output.push(chunk));
  const [code] = await once(child, "close");
  process.stdout.write(Buffer.concat(output));
  console.log(`${script} ${code === 0 ? "passed" : "FAILED"} in ${secondsSince(start)}.`);
  return code === 0;
}

/** Runs the scripts, one on each core, and gives those that failed. */
async function failuresOf(scripts) {
  const waiting = [...scripts];
  const failed = [];
  async function work() {
    for (let script; (script = waiting.shift());) if (!(await check(script))) failed.push(script);
  }
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  return failed;
}

const start = Date.now();
const { values } = parseArgs({ options: { matrix: { type: "boolean" } } });
if (values.matrix) process.env.BRAZEN_MATRIX = "yes";

ensureInstalled();
try {
  await installTestBrowsers();
} catch (error) {
  console.error(error.message);
  process.exit(1);
}

ensureBuilt();
const failed = await failuresOf(CHECKS);
if (failed.length > 0) {
  console.error(`Failed: ${failed.map((script) => `npm run ${script}`).join(", ")}`);
  process.exit(1);
}
run("npm", ["run", "--silent", "test:browser"]);
console.log(`All checks passed in ${secondsSince(start)}.`);
