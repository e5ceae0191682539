import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** Runs a command at the project's root, and says whether it succeeded. */
export function attempt(command, args, options = {}) {
  // On Windows npm and npx are batch files, which only a shell can start.
  const shell = process.platform === "win32" && /^np[mx]$/.test(command);
  return spawnSync(command, args, { cwd: ROOT, stdio: "inherit", shell, ...options }).status === 0;
}

/** Runs a command, and ends this process if it fails. */
export function run(command, args, options) {
  if (attempt(command, args, options)) return;
  console.error(`Failed: ${[command, ...args].join(" ")}`);
  process.exit(1);
}
