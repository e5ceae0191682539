import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { unzipSync } from "fflate";
import { ROOT } from "../../../scripts/lib/run.js";
import { playMainScene } from "../support/main-scene.js";
import { expect, test } from "../support/table.js";

test("the main scene plays on the unpacked zip", async ({ openTable }, testInfo) => {
  const [out, moduleDir] = [testInfo.outputPath("release"), testInfo.outputPath("brazen")];
  execFileSync(process.execPath, [join(ROOT, "scripts/package.js"), "--version", "v9.8.7", "--out", out]);
  const files = unzipSync(readFileSync(join(out, "brazen.zip")));
  for (const [path, bytes] of Object.entries(files)) {
    mkdirSync(dirname(join(moduleDir, path)), { recursive: true });
    writeFileSync(join(moduleDir, path), bytes);
  }
  const read = (folder, path) => readFileSync(join(folder, path), "utf8");
  expect(JSON.parse(read(moduleDir, "module.json")).version).toBe("9.8.7");
  expect(read(out, "module.json")).toBe(read(moduleDir, "module.json"));
  expect(read(moduleDir, "dist/module/THIRD-PARTY-NOTICES.md")).toContain("valibot");

  await playMainScene(await openTable({ moduleDir }));
});
