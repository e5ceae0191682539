// Temporary folders for the tests of the installer and the packager.
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { onTestFinished } from "vitest";

/** A folder with these files, by path; a path that ends in "/" is a folder. It goes when the test ends. */
export function folderWith(files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "brazen test ")));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(path.endsWith("/") ? join(root, path) : dirname(join(root, path)), { recursive: true });
    if (!path.endsWith("/")) writeFileSync(join(root, path), text);
  }
  return root;
}

/** The text of every file under a folder, by path. */
export function contentsOf(root) {
  const files = readdirSync(root, { recursive: true, withFileTypes: true }).filter((each) => each.isFile());
  const paths = files.map((file) => join(file.parentPath, file.name));
  return Object.fromEntries(
    paths.map((path) => [relative(root, path).replaceAll("\\", "/"), readFileSync(path, "utf8")]),
  );
}

/** The files of a small built module. */
export const MODULE = {
  "module.json": JSON.stringify({
    id: "brazen",
    version: "2.0.0",
    license: "LICENSE",
    esmodules: ["dist/module/brazen.js"],
    styles: ["styles/brazen.css"],
    languages: [{ path: "lang/en.json" }],
    packs: [{ path: "dist/packs/manual" }],
  }),
  LICENSE: "licence",
  "dist/module/brazen.js": "entry",
  "dist/module/chunk.js": "chunk",
  "dist/module/chunk.js.map": "map",
  "dist/module/THIRD-PARTY-NOTICES.md": "notices",
  "dist/packs/manual/CURRENT": "current",
  "dist/packs/manual/000005.ldb": "table",
  "lang/en.json": "{}",
  "manor/plan.json": "{}",
  "schemas/plan.schema.json": "{}",
  "styles/brazen.css": "css",
  "templates/parts/die.hbs": "die",
  "tours/tour.json": "{}",
};

export const without = (files, path) =>
  Object.fromEntries(Object.entries(files).filter(([key]) => key !== path));
