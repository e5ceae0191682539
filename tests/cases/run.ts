// Runs every *.json in this folder, or in the one that BRAZEN_CASES names, through the tables in ops/.
import { readFileSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { Refusal } from "../../src/rules/index.ts";

const TOLERANCE = 1e-9;

const isRecord = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

async function loadOps() {
  const folder = new URL("ops/", import.meta.url);
  const ops = new Map();
  for (const file of readdirSync(folder).filter((name) => /\.[jt]s$/.test(name))) {
    const table = (await import(new URL(file, folder).href)).default;
    for (const [op, run] of Object.entries(table)) {
      if (ops.has(op)) throw new Error(`ops/${file} defines ${op} a second time.`);
      ops.set(op, run);
    }
  }
  return ops;
}

/** Objects are compared by the keys of `expected`, at any depth; lists must also have the same length. */
function differences(expected, actual, path) {
  const sameShape = Array.isArray(expected)
    ? Array.isArray(actual) && actual.length === expected.length
    : isRecord(expected) && isRecord(actual);
  if (sameShape) {
    return Object.keys(expected).flatMap((key) => differences(expected[key], actual[key], `${path}.${key}`));
  }
  const numbers = typeof expected === "number" && typeof actual === "number";
  if (numbers ? Math.abs(expected - actual) <= TOLERANCE : expected === actual) return [];
  return [`${path} is ${numbers ? actual : JSON.stringify(actual)}, not ${JSON.stringify(expected)}`];
}

/** What is wrong with one case: nothing, if it passes. */
async function faultsOf(entry, ops) {
  if (!isRecord(entry?.expect) || Object.keys(entry.expect).length === 0) return ["it expects nothing"];
  const { op, given, expect } = entry;
  if (!ops.has(op)) return ["unknown op"];
  try {
    const actual = await ops.get(op)(given);
    if (expect.refused === true) return [`it gave ${JSON.stringify(actual)}, not a refusal`];
    return differences(expect, actual, "result");
  } catch (error) {
    if (!(error instanceof Refusal)) return [`it threw ${error}`];
    return expect.refused === true ? [] : [`it was refused: ${error.message}`];
  }
}

function readCases(path) {
  // Windows editors may start a file with a byte order mark.
  const cases = JSON.parse(readFileSync(path, "utf8").replace(/^\uFEFF/, ""));
  if (!Array.isArray(cases)) throw new Error("it is not a list of cases");
  return cases;
}

const ops = await loadOps();
const folder = process.env.BRAZEN_CASES
  ? resolve(process.env.INIT_CWD ?? ".", process.env.BRAZEN_CASES)
  : fileURLToPath(new URL(".", import.meta.url));
let passed = 0;
let failed = 0;

function fail(where, why) {
  failed++;
  console.log(`FAIL ${where}: ${why}`);
}

function orFail(where, read) {
  try {
    return read();
  } catch (error) {
    fail(where, error.message);
    return [];
  }
}

const files = orFail(folder, () => readdirSync(folder)).filter((name) => name.endsWith(".json"));
for (const file of files.sort()) {
  for (const [index, entry] of orFail(file, () => readCases(join(folder, file))).entries()) {
    const faults = await faultsOf(entry, ops);
    const note = entry?.note ? ` (${entry.note})` : "";
    if (faults.length === 0) passed++;
    else fail(`${file} #${index + 1} ${entry?.op}${note}`, faults.join("; "));
  }
}
if (passed + failed === 0) fail(folder, "there are no cases in it");

console.log(`${passed} passed, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;
