// A running stand-in host with seats in a browser, for tests and for scripts. See tests/host/README.md.
import { test as base, chromium, expect } from "@playwright/test";
import { launchOptions } from "../../../scripts/lib/browsers.js";
import { startHost } from "../../host/server/index.js";
import { Profiles } from "./profiles.js";

export { expect };

const VIEWPORT = { width: 1440, height: 900 };

/** Resolves once a seat's page, or its frame, has run the `ready` hook. */
export async function ready(page) {
  await page.waitForFunction(() => globalThis.standIn?.started, undefined, { timeout: 90_000, polling: 25 });
  await page.evaluate(() => standIn.started);
}

/** Moves the mouse onto a token: one with this name (the `nth` such), id or actor's name. */
export async function hoverToken(page, name, nth = 0) {
  const { x, y } = await page.evaluate((args) => standIn.tokenPoint(...args), [name, nth]);
  await page.mouse.move(x, y);
  return { x, y };
}

export async function selectToken(page, name, nth) {
  const { x, y } = await hoverToken(page, name, nth);
  await page.mouse.click(x, y);
}

/** Targets exactly these tokens with the T key. Each is a name, or `[name, nth]`. */
export async function target(page, ...tokens) {
  await page.evaluate(() => {
    document.activeElement.blur();
    for (const token of [...game.user.targets]) token.setTarget(false, { releaseOthers: false });
  });
  for (const token of tokens) {
    await hoverToken(page, ...[token].flat());
    await page.keyboard.press("Shift+T");
  }
}

/** Right-clicks a token, and gives its HUD. */
export async function openHud(page, name, nth) {
  const { x, y } = await hoverToken(page, name, nth);
  await page.mouse.click(x, y, { button: "right" });
  const hud = page.locator("#token-hud");
  await hud.waitFor();
  return hud;
}

/** Drags a token to a square, and waits until it has arrived. */
export async function dragToken(page, name, { column, row, nth = 0 }) {
  await hoverToken(page, name, nth);
  const to = await page.evaluate((square) => standIn.squarePoint(...square), [column, row]);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 3 });
  await page.mouse.up();
  await page.waitForFunction(
    ([token, index, { x, y }]) => {
      const at = standIn.tokenPoint(token, index);
      return Math.hypot(at.x - x, at.y - y) < 0.01;
    },
    [name, nth, to],
  );
}

/** Makes the next dice that this page rolls show these faces. */
export const queueDice = (page, faces) => page.evaluate((all) => standIn.queueDice(all), faces);

/** Starts a host at the address that these profiles know, unless another program has taken it meanwhile. */
async function startHostFor(profiles, options) {
  const host = await startHost({ ...options, cached: true, port: profiles.port }).catch((error) => {
    if (error.code !== "EADDRINUSE") throw error;
    return profiles.discard().then(() => startHost({ ...options, cached: true }));
  });
  profiles.port = Number(new URL(host.url).port);
  return host;
}

export async function startTable({ browser: shared, viewport = VIEWPORT, profiles, ...options } = {}) {
  const host = await (profiles ? startHostFor(profiles, options) : startHost(options));
  const browser = shared ?? (await chromium.launch(await launchOptions()));
  const contexts = new Map();
  const warm = new Set();
  const seen = [];
  const expected = [];
  const seats = () =>
    browser
      .contexts()
      .filter((context) => [...contexts.values()].includes(context))
      .flatMap((context) => context.pages())
      .filter((page) => page.url().includes("seat="));

  /** A blank page in this name's browser context, whose errors are collected. */
  async function newPage(name, contextOptions = {}) {
    if (!contexts.has(name)) {
      const create = () => browser.newContext({ viewport, colorScheme: "dark", ...contextOptions });
      if (profiles && Object.keys(contextOptions).length === 0) warm.add(name);
      contexts.set(name, await (warm.has(name) ? profiles.open(name, create) : create()));
    }
    const page = await contexts.get(name).newPage();
    const note = (text) => seen.push(`${name}: ${text}`);
    page.on("pageerror", (error) => note(error.stack ?? String(error)));
    page.on("console", (message) => {
      // A failed request is noted below, with its address.
      if (message.type() === "error" && !message.text().startsWith("Failed to load resource"))
        note(message.text());
    });
    page.on(
      "response",
      (response) => response.status() >= 400 && note(`${response.status()} for ${response.url()}`),
    );
    page.on("requestfailed", (request) => {
      const { errorText } = request.failure();
      if (errorText !== "net::ERR_ABORTED") note(`${errorText} for ${request.url()}`);
    });
    return page;
  }

  const table = {
    ...host,
    foundry: options.foundry ?? 13,
    newPage,

    /** Opens a tab for a user. `settings` are client settings; `before` runs in the page ahead of the host. */
    async seat(
      name,
      { theme, settings = {}, dice3d, admin, before, profile = name, ...contextOptions } = {},
    ) {
      const page = await newPage(profile, contextOptions);
      const stored = Object.entries({ ...settings, ...(theme && { "core.theme": theme }) });
      await page.addInitScript(
        ([seat, entries]) => {
          if (!location.search || sessionStorage.getItem("seated")) return;
          sessionStorage.setItem("seated", "yes");
          for (const [key, value] of entries) localStorage.setItem(`${seat}:${key}`, JSON.stringify(value));
        },
        [name, stored],
      );
      if (before) await page.addInitScript(before);
      await page.goto(`${host.url}?seat=${name}${dice3d ? "&dice3d" : ""}${admin ? "&admin" : ""}`, {
        waitUntil: "commit",
      });
      await ready(page);
      return page;
    },

    async reload(page) {
      await page.reload({ waitUntil: "commit" });
      await ready(page);
    },

    /** Waits until every seat has applied every write that the server has taken so far, and drawn its chat. */
    async settled() {
      let revision;
      while (revision !== host.revision()) {
        revision = host.revision();
        await Promise.all(
          seats().map((page) => page.evaluate((wanted) => standIn.caughtUp(wanted), revision)),
        );
      }
    },

    async stop() {
      expected.push(/WebSocket connection to .* failed/);
      await host.stop();
    },

    /** Starts a stopped server, and waits for the seats to find it. */
    async start() {
      await host.start();
      await Promise.all(
        seats().map((page) => page.waitForFunction(() => globalThis.standIn?.inStep && game.ready)),
      );
    },

    async restart() {
      await table.stop();
      await table.start();
    },

    /** Lets errors that match pass. */
    expectError: (pattern) => void expected.push(pattern),

    /** Page errors, console errors and failed requests that nobody expected. */
    problems: () =>
      seen.filter(
        (text) =>
          !expected.some((pattern) =>
            typeof pattern === "string" ? text.includes(pattern) : pattern.test(text),
          ),
      ),

    async close() {
      await Promise.all(
        [...contexts].map(([name, context]) => (warm.has(name) ? profiles.clear(name) : context.close())),
      );
      if (!shared) await browser.close();
      await host.stop();
    },
  };
  return table;
}

export const test = base.extend({
  foundry: [13, { option: true }],

  /** Options for `table`: `test.use({ tableOptions: { system: "swade" } })`. */
  tableOptions: [{}, { option: true }],

  /** The warm profiles that no table is using, by the modules whose files they have cached. */
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  idleProfiles: [({}, use) => use(new Map()), { scope: "worker" }],

  /** Starts a table with these options, which is checked and closed when the test ends. */
  openTable: async ({ browser, foundry, tableOptions, idleProfiles }, use, testInfo) => {
    const tables = [];
    const borrowed = [];
    function borrowProfiles({ moduleDir, modules, port, viewport }) {
      if (port || viewport) return undefined;
      const key = JSON.stringify([moduleDir, modules?.filter(({ dir }) => dir)]);
      if (!idleProfiles.has(key)) idleProfiles.set(key, []);
      const profiles = idleProfiles.get(key).pop() ?? new Profiles();
      borrowed.unshift({ profiles, idle: idleProfiles.get(key) });
      return profiles;
    }
    await use(async (given) => {
      const options = { ...tableOptions, ...given };
      const table = await startTable({ browser, foundry, ...options, profiles: borrowProfiles(options) });
      tables.push(table);
      return table;
    });
    const problems = tables.flatMap((table) => table.problems());
    if (testInfo.status === "failed") for (const { profiles } of borrowed) await profiles.discard();
    for (const table of tables) await table.close();
    for (const { profiles, idle } of borrowed) idle.push(profiles);
    expect(problems, "errors in the seats").toEqual([]);
  },

  table: async ({ openTable }, use) => use(await openTable()),
});
