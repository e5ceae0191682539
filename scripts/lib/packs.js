import { rmSync } from "node:fs";
import { join } from "node:path";
import { compilePack } from "@foundryvtt/foundryvtt-cli";
import { readManifest } from "../../bin/module-files.js";
import { fillManual } from "./manual.js";
import { ROOT } from "./run.js";

/** dist/packs: each compendium that module.json names, from the YAML in the folder of its name in packs/. */
export async function buildPacks() {
  rmSync(join(ROOT, "dist/packs"), { recursive: true, force: true });
  for (const { name, path, type } of readManifest(ROOT).packs ?? []) {
    const transformEntry = type === "JournalEntry" ? fillManual : undefined;
    await compilePack(join(ROOT, "packs", name), join(ROOT, path), { yaml: true, transformEntry });
    // LevelDB's diary and lock belong to this run, and Foundry makes its own.
    for (const file of ["LOG", "LOCK"]) rmSync(join(ROOT, path, file), { force: true });
  }
}
