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

/** In a process of its own, so that the parts of a build run side by side. */
async function node(...args) {
  const [code] = await once(spawn(process.execPath, args, { cwd: ROOT, stdio: "inherit" }), "exit");
  if (code !== 0) throw new Error(`${args.join(" ")} failed.`);
}

/** dist/rules: `brazen/rules` and its types. */
export function buildRules() {
  rmSync(join(ROOT, "dist/rules"), { recursive: true, force: true });
  return node("node_modules/typescript-native/bin/tsc", "--project", "src/rules");
}

/** dist/api.d.ts: the types that `brazen` exports. */
export const buildApiTypes = () => node("scripts/lib/api-types.js");
