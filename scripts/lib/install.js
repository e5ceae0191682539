import { statSync } from "node:fs";
import { join } from "node:path";
import { ROOT, run } from "./run.js";

const modified = (path) => statSync(join(ROOT, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** Installs the locked packages, unless they are there and no older than the lock file. */
export function ensureInstalled() {
  if (modified("node_modules/.package-lock.json") >= modified("package-lock.json")) return;
  console.log("Installing packages…");
  run("npm", ["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"]);
}
