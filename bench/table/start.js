import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { atTable, isOurs } from "./measure.js";

/** PF2e Subsystems, the nearest peer. It is a figure given to us, and not measured in this run. */
const PEER_KB = 59;
const LIMIT_KB = 29;
const PER_FRAME = /^(refresh|canvasPan$|sightRefresh$|lightingRefresh$)/;
const BUSY = JSON.parse(readFileSync(new URL("../../tests/worlds/format-1.json", import.meta.url), "utf8"));

/** Runs in the page before anything else, and notes each timer that the module sets. */
function noteTimers() {
  window.ourTimers = 0;
  for (const name of ["setTimeout", "setInterval", "requestAnimationFrame", "requestIdleCallback"]) {
    const original = window[name];
    window[name] = (...args) => {
      if (new Error().stack.split("\n")[2]?.includes("/modules/brazen/")) window.ourTimers++;
      return original(...args);
    };
  }
}

/** A world's first load also makes its key, so the second is measured. It waits for the network to fall quiet, so what is fetched just after `ready` counts too. */
async function open(table, seat = "gm") {
  const page = await table.seat(seat, { before: noteTimers });
  await page.waitForLoadState("networkidle");
  await table.reload(page);
  await page.waitForLoadState("networkidle");
  const urls = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  const scripts = urls.filter((url) => isOurs(url) && url.endsWith(".js"));
  const bodies = await Promise.all(scripts.map(async (url) => (await fetch(url)).arrayBuffer()));
  const hooks = Object.entries(await page.evaluate(() => standIn.hooks()));
  return {
    kb: bodies.reduce((sum, body) => sum + gzipSync(body).length, 0) / 1000,
    timers: await page.evaluate(() => window.ourTimers),
    handlers: hooks.reduce((sum, [hook, count]) => sum + (PER_FRAME.test(hook) ? count : 0), 0),
  };
}

export default async function start() {
  const [off, player, idle, busy] = [
    await atTable({ moduleActive: false }, open),
    await atTable({}, (table) => open(table, "player1")),
    await atTable({}, open),
    await atTable({ world: BUSY.world }, open),
  ];
  const size = (measure, { kb }) => ({ measure, ours: kb, baseline: PEER_KB, unit: "KB", most: 1 });
  const rest = (what, key) => ({
    measure: `No ruse running: ${what}, beside the module off`,
    ours: idle[key],
    baseline: off[key],
    unit: "",
    most: 1,
  });
  return [
    { ...size("JavaScript fetched at the start, gzipped, beside our limit", player), baseline: LIMIT_KB },
    { ...size("The same for a GM whose world holds secrets, with the cipher", idle), baseline: LIMIT_KB },
    size("The same with all three kinds of ruse running and their cards drawn, beside PF2e Subsystems", busy),
    rest("timers set", "timers"),
    rest("handlers on per-frame hooks", "handlers"),
  ];
}
