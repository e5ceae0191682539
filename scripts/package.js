import { mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { Failure, runCommand } from "../bin/failure.js";
import { ensureBuilt } from "./lib/built.js";
import { ensureInstalled } from "./lib/install.js";
import { ROOT } from "./lib/run.js";

const HELP = `Makes brazen.zip, which Foundry installs.

npm run package -- [--version 1.2.0] [--url URL] [--manifest URL --download URL] [--out DIR]

  --version   The version in the zip's module.json. Default: the one in the checkout's.
  --url       The project's page.
  --manifest  Where Foundry looks for the newest module.json.
  --download  Where Foundry fetches this version's zip.
  --out       A folder for the zip and a copy of its module.json, the two files of a release.
              Default: the zip alone, at the project's root.`;

await runCommand("npm run package -- --help", async () => {
  const text = { type: "string" };
  const flags = { version: text, url: text, manifest: text, download: text, out: text };
  const { values } = parseArgs({ options: { ...flags, help: { type: "boolean", short: "h" } } });
  if (values.help) return console.log(HELP);

  ensureInstalled();
  const { releaseManifest, zipModule } = await import("./lib/release.js");
  const manifest = releaseManifest(ROOT, values);
  ensureBuilt();
  const zip = zipModule(ROOT, manifest);

  // npm runs scripts at the project's root; a relative folder is meant from where the user stands.
  const folder = resolve(process.env.INIT_CWD ?? ".", values.out ?? ROOT);
  try {
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, "brazen.zip"), zip);
    if (folder !== resolve(ROOT)) writeFileSync(join(folder, "module.json"), manifest);
  } catch (error) {
    throw new Failure(`The zip could not be written (${error.message}). Name another folder with --out.`);
  }
  console.log(`${join(folder, "brazen.zip")} (${Math.round(zip.length / 1024)} KB)`);
});
