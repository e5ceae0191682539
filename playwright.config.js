import { defineConfig } from "@playwright/test";
import { launchOptions } from "./scripts/lib/browsers.js";

const { executablePath, args } = await launchOptions();
const chromium = {
  executablePath,
  args: [
    ...args,
    // A profile's tabs share one process, and so its compiled scripts.
    "--process-per-site",
    // Fewer processes pass fewer messages, and a seat is too short-lived to repay the middle compiler.
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2",
    "--js-flags=--no-maglev --single-threaded-gc --min-semi-space-size=16",
  ],
};

const LONGEST = /twin games/;

export default defineConfig({
  testDir: "tests/browser",
  testMatch: "**/*.spec.js",
  // The stand-in host's tests of itself run only in the whole matrix.
  testIgnore: process.env.BRAZEN_MATRIX ? [] : "**/browser/host/**",
  globalSetup: "./scripts/lib/built.js",
  fullyParallel: true,
  forbidOnly: true,
  workers: 3,
  retries: 0,
  timeout: 180_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: { launchOptions: chromium, actionTimeout: 30_000 },
  projects: [
    // The longest goes first, so that the workers finish together.
    { name: "v13", use: { foundry: 13 }, grep: LONGEST },
    {
      name: "v13",
      use: { foundry: 13 },
      grepInvert: process.env.BRAZEN_MATRIX ? LONGEST : [LONGEST, /@matrix/],
    },
    {
      name: "v14",
      use: { foundry: 14 },
      // The whole matrix leaves out only the tests that the version has no part in.
      ...(process.env.BRAZEN_MATRIX ? { grepInvert: /@once/ } : { grep: /@versions/ }),
    },
  ],
});
