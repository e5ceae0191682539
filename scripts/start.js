import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { ensureBuilt } from "./lib/built.js";
import { ensureInstalled } from "./lib/install.js";

const HELP = `Serves the practice table: Brazen on a stand-in for Foundry.

npm start -- [--port 30000] [--foundry 13|14] [--system ID] [--data DIR] [--seed N]

  --port     The port on 127.0.0.1; 0 takes any free one. Default: 30000.
  --foundry  The version of Foundry to stand in for. Default: 13.
  --system   hero6efoundryvttv2 (a laboratory; the default), swade (a ballroom), dnd5e or pf2e
             (the manor, a heist ready to run), or any other id (a town).
  --data     A folder to keep the world in. Without it, the world is new each time.
  --seed     A whole number that fixes the dice.`;

function fail(message) {
  console.error(message);
  process.exit(1);
}

function readFlags() {
  const text = { type: "string" };
  const options = {
    port: text,
    foundry: text,
    system: text,
    data: text,
    seed: text,
    help: { type: "boolean", short: "h" },
  };
  try {
    return parseArgs({ options }).values;
  } catch (error) {
    return fail(`${error.message}\nFor the flags, run: npm start -- --help`);
  }
}

const { help, port = "30000", foundry = "13", system, data, seed } = readFlags();
if (help) {
  console.log(HELP);
  process.exit(0);
}
if (!/^\d+$/.test(port) || Number(port) > 65535)
  fail(`--port takes a number from 0 to 65535, not "${port}".`);
if (!["13", "14"].includes(foundry)) fail(`--foundry takes 13 or 14, not "${foundry}".`);
if (system !== undefined && !/^[\w-]+$/.test(system))
  fail(`--system takes an id such as swade, not "${system}".`);
if (seed !== undefined && !/^-?\d{1,15}$/.test(seed))
  fail(`--seed takes a whole number such as 7, not "${seed}".`);
if (data === "") fail("--data takes a folder, such as ./my-world.");

ensureInstalled();
ensureBuilt();
const { startHost } = await import("../tests/host/server/index.js");

try {
  const { url } = await startHost({
    port: Number(port),
    foundry: Number(foundry),
    system,
    practice: true,
    // npm runs scripts at the project's root; a relative folder is meant from where the user stands.
    data: data && resolve(process.env.INIT_CWD ?? ".", data),
    seed: seed && Number(seed),
  });
  console.log(`The practice table is at ${url}`);
  console.log(
    "For one seat alone, add ?seat=gm, gm2, player1 or player2; a crew of four has player3 and player4 too. Ctrl+C stops it.",
  );
} catch (error) {
  if (error.code === "EADDRINUSE")
    fail(`Port ${port} is in use. Choose another: npm start -- --port ${(Number(port) % 65535) + 1}`);
  fail(`The practice table could not start. ${error.message}`);
}
