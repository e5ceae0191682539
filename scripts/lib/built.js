import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { ROOT, run } from "./run.js";

const SOURCES = ["src", "packs", "module.json", "package-lock.json", "vite.config.js", "docs", "scripts"];
const OUTPUTS = [
  "dist/api.d.ts",
  "dist/module/brazen.js",
  "dist/rules/index.js",
  "dist/packs/manual/CURRENT",
];

/** When a file, or anything in a folder, last changed; 0 if it is not there. */
function changed(path) {
  if (!existsSync(path)) return 0;
  const stats = statSync(path);
  const inside = stats.isDirectory() ? readdirSync(path).map((name) => changed(join(path, name))) : [];
  return Math.max(stats.mtimeMs, ...inside);
}

/** Builds, unless dist/ is newer than all of its sources. */
export function ensureBuilt() {
  const times = (paths) => paths.map((path) => changed(join(ROOT, path)));
  if (Math.min(...times(OUTPUTS)) > Math.max(...times(SOURCES))) return;
  console.log("Building…");
  run(process.execPath, ["scripts/build.js"]);
}

// Playwright runs this as its global setup.
export default ensureBuilt;
