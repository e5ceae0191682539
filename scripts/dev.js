import { watch } from "node:fs";
import { join, resolve } from "node:path";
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

const WATCHED = ["src", "templates", "styles", "lang", "tours"];

/** Old chunks stay, since a page that has not been reloaded may still ask for them. */
async function update(target, { code }) {
  try {
    if (code) await (await import("./lib/bundle.js")).buildModule();
    const files = moduleFiles(ROOT).filter((path) => !path.startsWith("dist/packs/"));
    copyFiles(ROOT, files, target);
    console.log(`${new Date().toLocaleTimeString()} Updated. Reload Foundry's page.`);
  } catch (error) {
    console.error(`${error.message}\nFoundry keeps the last good build.`);
  }
}

/** One update at a time, and one for a burst of changes. */
function keepUpdated(target) {
  const changed = new Set();
  let queue = Promise.resolve();
  let timer;
  for (const folder of WATCHED) {
    watch(join(ROOT, folder), { recursive: true }, () => {
      changed.add(folder);
      clearTimeout(timer);
      timer = setTimeout(() => {
        const code = changed.has("src");
        changed.clear();
        queue = queue.then(() => update(target, { code }));
      }, 100);
    }).on("error", (error) => console.error(`While watching ${folder}: ${error.message}`));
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
  const { target } = install(ROOT, folder);
  keepUpdated(target);
  console.log(`Brazen is in ${target}. Watching for changes; Ctrl+C stops it.`);
});
