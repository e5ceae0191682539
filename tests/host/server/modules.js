// Reads a module's folder: its manifest, the files that it ships, and its compendium packs.
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { complete } from "../common/schema.js";

const readJson = (file) => JSON.parse(readFileSync(file, "utf8"));

async function readPack(dir, moduleId, { name, label, type, path = `packs/${name}` }) {
  if (!existsSync(join(dir, path, "CURRENT")))
    throw new Error(`module.json names the pack ${path}, which is not a LevelDB folder. Run: npm run build`);
  const { extractPack } = await import("@foundryvtt/foundryvtt-cli");
  // LevelDB locks and rewrites a folder that it opens, so it gets a copy.
  const scratch = mkdtempSync(join(tmpdir(), "stand-in-pack-"));
  const documents = [];
  try {
    cpSync(join(dir, path), join(scratch, "db"), { recursive: true });
    const transformEntry = (entry) => {
      if (!entry._key.startsWith("!folders!")) documents.push(complete(type, entry));
      return false;
    };
    await extractPack(join(scratch, "db"), join(scratch, "out"), { transformEntry });
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
  return { id: `${moduleId}.${name}`, name, label, type, packageName: moduleId, documents };
}

/** A module without a `dir` is only a name in `game.modules`. */
export async function readModule({ id, dir, active = true }) {
  if (!dir) return { active, manifest: { id, title: id, version: "1.0.0" }, packs: [] };
  const manifest = readJson(join(dir, "module.json"));
  const packs = [];
  for (const pack of active ? (manifest.packs ?? []) : []) packs.push(await readPack(dir, manifest.id, pack));
  // A checkout holds more than a release does; its package.json says what is shipped.
  const { files } = existsSync(join(dir, "package.json")) ? readJson(join(dir, "package.json")) : {};
  const ships = (path) =>
    !files || [...files, "LICENSE", "README.md"].some((entry) => `${path}/`.startsWith(`${entry}/`));
  return { active, dir, manifest, packs, ships };
}
