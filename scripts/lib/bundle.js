import { spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { build } from "vite";
import { ROOT } from "./run.js";

/** dist/module: what Foundry loads, with the licences of the libraries in it. */
export function buildModule() {
  return build({ root: ROOT, logLevel: "warn", build: { license: { fileName: "THIRD-PARTY-NOTICES.md" } } });
}

/** dist/rules: `brazen/rules` and its types. */
export async function buildRules() {
  rmSync(join(ROOT, "dist/rules"), { recursive: true, force: true });
  const args = ["node_modules/typescript/bin/tsc", "--project", "src/rules"];
  const [code] = await once(spawn(process.execPath, args, { cwd: ROOT, stdio: "inherit" }), "exit");
  if (code !== 0) throw new Error("The rules did not compile.");
}
