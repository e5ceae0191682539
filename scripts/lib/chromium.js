import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { attempt } from "./run.js";

const NAMES = [
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
  "chrome",
  "chrome.exe",
];

/** Keeps Chromium off the network, and off a graphics card that it would only emulate. */
const ARGS = [
  "--disable-gpu",
  "--disable-software-rasterizer",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

/** A Chromium that is already here: CHROME_PATH, then the PATH, then Playwright's own. */
async function findChromium() {
  const { CHROME_PATH, PATH = "" } = process.env;
  if (CHROME_PATH && !existsSync(CHROME_PATH))
    throw new Error(`CHROME_PATH names ${CHROME_PATH}, which does not exist. Correct it, or unset it.`);
  const onPath = NAMES.flatMap((name) => PATH.split(delimiter).map((folder) => join(folder, name))).find(
    existsSync,
  );
  if (CHROME_PATH || onPath) return CHROME_PATH || onPath;
  const { chromium } = await import("@playwright/test");
  return [chromium.executablePath()].find(existsSync);
}

function installFromDebian() {
  const asRoot = (...args) =>
    process.getuid?.() === 0 ? attempt(args[0], args.slice(1)) : attempt("sudo", ["-n", ...args]);
  return (
    asRoot("apt-get", "update") &&
    asRoot("apt-get", "install", "--yes", "--no-install-recommends", "chromium")
  );
}

/** The path of a Chromium, installed first if there is none. */
export async function ensureChromium() {
  let path = await findChromium();
  if (!path) {
    console.log("No Chromium found. Installing Playwright's…");
    attempt("npx", ["playwright", "install", "chromium", "--no-shell"], { timeout: 300_000 });
    path = await findChromium();
  }
  if (!path && existsSync("/etc/debian_version")) {
    console.log("That failed. Installing Debian's chromium package…");
    installFromDebian();
    path = await findChromium();
  }
  if (path) return path;
  throw new Error(
    'No Chromium could be installed. Run "npx playwright install chromium" or "sudo apt-get install chromium", or set CHROME_PATH to one.',
  );
}

/** What to pass to Playwright's `chromium.launch`. */
export async function launchOptions() {
  return { executablePath: await findChromium(), args: ARGS };
}
