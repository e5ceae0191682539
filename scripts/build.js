import { rmSync } from "node:fs";
import { join } from "node:path";
import { build } from "vite";
import { ROOT, run } from "./lib/run.js";

await build({ root: ROOT, logLevel: "warn" });
rmSync(join(ROOT, "dist/rules"), { recursive: true, force: true });
run(process.execPath, ["node_modules/typescript/bin/tsc", "--project", "src/rules"]);
