import { readdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { parseArgs } from "node:util";
import { destinationIn } from "../bin/destination.js";
import { Failure, runCommand } from "../bin/failure.js";
import { copyFiles, install } from "../bin/install.js";
import { moduleFiles } from "../bin/module-files.js";
import { ensureBuilt } from "./lib/built.js";
import { ensureInstalled } from "./lib/install.js";
import { ROOT } from "./lib/run.js";

const HELP = `Installs Brazen into Foundry, and again whenever its code, templates, styles or texts change.

npm run dev -- DATA_DIR

  DATA_DIR  Foundry's "Data" folder. Default: the environment's FOUNDRY_DATA.

Start it before you open a world, and reload Foundry's page after a change. A running world holds
its compendia and module.json, so after a change to those, close the world and start this again.`;

const WATCHED = ["src", "templates", "styles", "lang", "manor", "tours"];

/** Old chunks stay, since a page that has not been reloaded may still ask for them. */
async function update(target, { code }) {
  if (code) await (await import("./lib/bundle.js")).buildModule();
  const files = moduleFiles(ROOT).filter((path) => !path.startsWith("dist/packs/"));
  copyFiles(ROOT, files, target);
  console.log(`${new Date().toLocaleTimeString()} Updated. Reload Foundry's page.`);
}

/** Differs whenever a file in the folder does. */
function stampOf(folder) {
  const paths = readdirSync(join(ROOT, folder), { recursive: true });
  const changed = (path) => statSync(join(ROOT, folder, path), { throwIfNoEntry: false })?.mtimeMs;
  return paths.map((path) => `${path} ${changed(path)}`).join();
}

/** By looking, since Node's own watcher on Linux loses a file once an editor has replaced it. */
async function keepUpdated(target) {
  let before = WATCHED.map(stampOf);
  console.log(`Brazen is in ${target}. Watching for changes; Ctrl+C stops it.`);
  for (;;) {
    await setTimeout(300);
    try {
      const now = WATCHED.map(stampOf);
      const changed = WATCHED.filter((_, index) => now[index] !== before[index]);
      before = now;
      if (changed.length > 0) await update(target, { code: changed.includes("src") });
    } catch (error) {
      console.error(`${error.message}\nFoundry keeps the last good build.`);
    }
  }
}

await runCommand("npm run dev -- --help", () => {
  const options = { help: { type: "boolean", short: "h" } };
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  if (values.help) return console.log(HELP);
  const [named = process.env.FOUNDRY_DATA, ...more] = positionals;
  if (!named || more.length > 0)
    throw new Failure("Name Foundry's Data folder, in quotes if it has spaces: npm run dev -- DATA_DIR");

  const folder = resolve(process.env.INIT_CWD ?? ".", named);
  destinationIn(folder);
  ensureInstalled();
  ensureBuilt();
  return keepUpdated(install(ROOT, folder).target);
});
