#!/usr/bin/env node
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { Failure, runCommand } from "./failure.js";
import { install } from "./install.js";
import { readManifest } from "./module-files.js";

const ROOT = fileURLToPath(new URL("..", import.meta.url));

const HELP = `Installs Brazen: Bluffs & Disguises into Foundry VTT.

Usage: brazen install DATA_DIR

  DATA_DIR       Foundry's "Data" folder, which holds modules, systems and worlds.
                 The module goes into DATA_DIR/modules/brazen.
  -h, --help     Shows this text.
  -v, --version  Shows Brazen's version.

It replaces an earlier Brazen and nothing else, and leaves that whole if it fails.
Close Foundry first.

Where Foundry keeps that folder, unless you have moved it:
  Windows  %LOCALAPPDATA%\\FoundryVTT\\Data
  macOS    ~/Library/Application Support/FoundryVTT/Data
  Linux    ~/.local/share/FoundryVTT/Data`;

function misuse(cause) {
  return new Failure(`${cause}\nUsage: brazen install DATA_DIR. For more, run: brazen --help`);
}

await runCommand("brazen --help", () => {
  const options = { help: { type: "boolean", short: "h" }, version: { type: "boolean", short: "v" } };
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const [command, folder, ...more] = positionals;
  const { version } = readManifest(ROOT);
  if (values.help || command === "help") return console.log(HELP);
  if (values.version) return console.log(version);
  if (command === undefined) throw misuse("No command was given.");
  if (command !== "install") throw misuse(`There is no command "${command}".`);
  if (!folder) throw misuse("Name Foundry's Data folder.");
  if (more.length > 0) throw misuse("Name one folder. If its path has spaces, put it in quotes.");

  const { target, replaced } = install(ROOT, folder);
  console.log(`Brazen ${version} is in ${target}${replaced ? ", in place of the earlier one" : ""}.`);
  console.log("Start Foundry, open a world, and switch it on under Settings > Manage Modules.");
});
