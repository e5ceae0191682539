import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, run } from "./run.js";

function readJson(path) {
  const file = join(ROOT, path);
  return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : undefined;
}

/** Installs the locked packages, unless each that we name is there at its locked version. */
export function ensureInstalled() {
  const { packages } = readJson("package-lock.json");
  const folders = Object.keys(packages[""].devDependencies).map((name) => `node_modules/${name}`);
  if (folders.every((folder) => readJson(`${folder}/package.json`)?.version === packages[folder].version))
    return;
  console.log("Installing packages…");
  run("npm", ["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"]);
}
