import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, cpSync, readFileSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { ROOT } from "../../scripts/lib/run.js";
import { contentsOf, folderWith } from "./folders.js";

const CHECKOUT =
  "bin docs lang manor packs schemas scripts src styles templates tours LICENSE module.json package.json package-lock.json tsconfig.json vite.config.js";

test("npm run dev builds a fresh checkout into Foundry, follows each change, and outlives an error", async () => {
  const [checkout, data] = [folderWith(), folderWith()];
  for (const path of CHECKOUT.split(" ")) cpSync(join(ROOT, path), join(checkout, path), { recursive: true });
  symlinkSync(join(ROOT, "node_modules"), join(checkout, "node_modules"), "junction");
  const dev = spawn(process.execPath, [join(checkout, "scripts/dev.js"), data]);
  const exited = once(dev, "exit");
  onTestFinished(async () => {
    dev.kill();
    await exited;
  });
  let output = "";
  for (const stream of [dev.stdout, dev.stderr]) stream.on("data", (chunk) => (output += chunk));
  const soon = (look) => expect.poll(look, { timeout: 90_000, interval: 200 });
  const installed = (folder) => Object.values(contentsOf(join(data, "modules/brazen", folder))).join("");
  await soon(() => output).toContain("Watching for changes");

  // Many editors save by putting a new file in the old one's place.
  for (const text of ["first save", "second save"]) {
    writeFileSync(join(checkout, "templates/.saving"), text);
    renameSync(join(checkout, "templates/.saving"), join(checkout, "templates/card.hbs"));
    await soon(() => installed("templates")).toContain(text);
  }
  appendFileSync(join(checkout, "templates/card.hbs"), ", then in place");
  await soon(() => installed("templates")).toContain("second save, then in place");

  const main = join(checkout, "src/main.ts");
  const source = readFileSync(main, "utf8");
  writeFileSync(main, `${source}const = ;`);
  await soon(() => output).toContain("keeps the last good build");
  writeFileSync(main, `${source}console.log("mended just now");`);
  await soon(() => installed("dist/module")).toContain("mended just now");
});

test("without a data folder it says how to name one", () => {
  const env = { ...process.env, FOUNDRY_DATA: "" };
  const { status, stderr } = spawnSync(process.execPath, [join(ROOT, "scripts/dev.js")], {
    env,
    encoding: "utf8",
  });
  expect({ status, stderr }).toEqual({
    status: 1,
    stderr: expect.stringContaining("npm run dev -- DATA_DIR"),
  });
});
