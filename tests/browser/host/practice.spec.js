import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import axe from "axe-core";
import { ROOT } from "../../../scripts/lib/run.js";
import { expect, ready, test } from "./probe.js";

const START = "scripts/start.js";

async function violations(page) {
  await page.evaluate(axe.source);
  const result = await page.evaluate(() => globalThis.axe.run({ iframes: false }));
  return result.violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target).join(", ")}`);
}

async function launch(...flags) {
  const child = spawn(process.execPath, [START, ...flags], {
    cwd: ROOT,
    stdio: ["ignore", "pipe", "inherit"],
  });
  let printed = "";
  child.stdout.on("data", (text) => (printed += text));
  await expect.poll(() => printed, { timeout: 120_000 }).toContain("http://127.0.0.1:");
  const [url, port] = /http:\/\/127\.0\.0\.1:(\d+)\//.exec(printed);
  return { url, port, kill: () => child.kill("SIGKILL") && once(child, "exit") };
}

test.describe("the practice table", { tag: "@once" }, () => {
  for (const [system, character] of [
    ["hero6efoundryvttv2", "Vesper"],
    ["swade", "Sable"],
    ["dnd5e", "Linnet"],
    ["homebrew", "Wren"],
  ]) {
    test(`shows two seats side by side under ${system}`, async ({ openTable }) => {
      const table = await openTable({ system });
      const page = await table.newPage("both", { viewport: { width: 1280, height: 720 } });
      await page.goto(table.url);
      const [gm, player] = ["gm", "player1"].map((name) => page.frame(name));
      for (const seat of [gm, player]) {
        await ready(seat);
        await expect(seat.getByLabel("Chat message")).toBeInViewport();
      }
      expect(await player.evaluate(() => game.user.character.name)).toBe(character);
      await expect(page.locator("#guide")).toContainText(character);
      await page.getByLabel("GM's rolls").selectOption({ index: 2 });
      await expect(gm.getByLabel("Roll mode")).toHaveValue("blindroll");
      await page.getByRole("button", { name: "+1 min" }).click();
      await expect.poll(() => player.evaluate(() => game.time.worldTime)).toBe(60);
      await player.getByRole("button", { name: "Actors" }).click();
      await expect(player.locator("#actors .entry-name")).toHaveText([character]);
      expect(await violations(page)).toEqual([]);
    });
  }

  test("as `npm start` has it, the laboratory is a plan, and a d20 table can change its seat and scene", async ({
    openTable,
  }) => {
    const spy = await (await openTable({ practice: true, moduleDir: undefined })).seat("gm");
    const met = await spy.evaluate(async () => {
      const { api } = game.modules.get("brazen");
      await api.site.open({ plan: api.plan.list()[0].id, window: false });
      standIn.queueDice([1, 1, 1]);
      const id = await api.bluff.start({ bluffer: standIn.token("Vesper"), style: "walkIn", room: "office" });
      return api.view(id).observers.map(({ token }) => fromUuidSync(token).actor.name);
    });
    expect(met).toEqual(["Director", "Disguised Assassin", "Watcher"]);

    const table = await openTable({ system: "pf2e", practice: true, moduleDir: undefined });
    const page = await table.newPage("both");
    await page.goto(table.url);
    await expect(page.locator("#scene")).toContainText("Larkspur Hall");
    await page.getByLabel("Player", { exact: true }).selectOption("Brannoc");
    await page.getByLabel("Scene", { exact: true }).selectOption("The gatehouse");
    const seen = () =>
      page
        .frame("player1")
        .evaluate(() => [globalThis.game?.user?.character.name, globalThis.canvas?.scene?.name]);
    await expect.poll(() => seen().catch(() => [])).toEqual(["Brannoc", "The gatehouse"]);
  });

  for (const theme of ["dark", "light"]) {
    test(`a seat passes axe in the ${theme} theme`, async ({ table }) => {
      const gm = await table.seat("gm", { theme });
      await gm.evaluate(() => ui.chat.processMessage("/r 2d6").then(() => {}));
      await table.settled();
      expect(await violations(gm)).toEqual([]);
    });
  }

  test("a bad flag is refused by name", () => {
    for (const flags of [
      ["--port", "many"],
      ["--foundry", "12"],
      ["--seed", "1.5"],
      ["--system", "a b"],
      ["--colour"],
    ]) {
      const { status, stderr } = spawnSync(process.execPath, [START, ...flags], {
        cwd: ROOT,
        encoding: "utf8",
      });
      expect([status, stderr]).toEqual([1, expect.stringContaining(flags[0])]);
    }
  });

  test("a saved world survives a kill, and a busy port is refused", async ({ page }, { outputDir }) => {
    let server = await launch("--port", "0", "--data", outputDir, "--foundry", "14");
    try {
      const { stderr } = spawnSync(process.execPath, [START, "--port", server.port], {
        cwd: ROOT,
        encoding: "utf8",
      });
      expect(stderr).toContain(`Port ${server.port} is in use`);
      await page.goto(`${server.url}?seat=gm`);
      await ready(page);
      await page.evaluate(() =>
        game.actors
          .getName("Rook")
          .update({ name: "Kept" })
          .then(() => {}),
      );
      await server.kill();
      server = await launch("--port", "0", "--data", outputDir);
      await page.goto(`${server.url}?seat=player2`);
      await ready(page);
      expect(await page.evaluate(() => game.user.character.name)).toBe("Kept");
    } finally {
      await server.kill();
    }
  });
});
