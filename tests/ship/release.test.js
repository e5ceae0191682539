import { readFileSync } from "node:fs";
import { join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { readManifest } from "../../bin/module-files.js";
import { releaseManifest, zipModule } from "../../scripts/lib/release.js";
import { ROOT } from "../../scripts/lib/run.js";
import { folderWith, MODULE, without } from "./folders.js";

const ADDRESSES = { manifest: "https://example.org/module.json", download: "https://example.org/brazen.zip" };

test("the zip holds the module at its root, with the release's manifest", () => {
  const zip = zipModule(folderWith({ ...MODULE, "src/main.ts": "", "styles/.DS_Store": "" }), "release");
  const files = Object.entries(unzipSync(zip)).map(([path, bytes]) => [path, strFromU8(bytes)]);
  expect(Object.fromEntries(files)).toEqual({ ...MODULE, "module.json": "release" });
});

test.each([
  "LICENSE",
  "dist/module/brazen.js",
  "dist/module/THIRD-PARTY-NOTICES.md",
  "dist/packs/manual/CURRENT",
  "lang/en.json",
  "styles/brazen.css",
])("there is no zip without %s", (path) => {
  expect(() => zipModule(folderWith(without(MODULE, path)), "")).toThrow(`lacks ${path}`);
});

test("a release's manifest takes the tag as its version, and the addresses", () => {
  const manifest = JSON.parse(releaseManifest(ROOT, { version: "v1.2.3", ...ADDRESSES }));
  expect(manifest).toEqual({ ...readManifest(ROOT), version: "1.2.3", ...ADDRESSES });
});

test.each([
  [{ version: "1.0.0-beta" }, /--version takes numbers/],
  [{ version: "" }, /--version takes numbers/],
  [{ ...ADDRESSES, download: "brazen.zip" }, /--download takes an address/],
  [{ manifest: ADDRESSES.manifest }, /Give both, or neither/],
])("%j is refused", (flags, message) => {
  expect(() => releaseManifest(ROOT, flags)).toThrow(message);
});

test("module.json and package.json have one version", () => {
  expect(readManifest(ROOT).version).toBe(
    JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8")).version,
  );
});
