// Starts the stand-in host: one world, its modules, and a server on 127.0.0.1.
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import { randomID } from "../common/objects.js";
import { complete } from "../common/schema.js";
import { demoFor, drawn, manor } from "../worlds/index.js";
import { systemPacks } from "../worlds/packs.js";
import { Faults } from "./faults.js";
import { Files } from "./files.js";
import { serve } from "./http.js";
import { readModule } from "./modules.js";
import { openRelay } from "./relay.js";
import { openStore } from "./store.js";

const ROOT = fileURLToPath(new URL("../../..", import.meta.url));

/** The options are listed in tests/host/README.md. */
export async function startHost(options = {}) {
  const {
    foundry = 13,
    data,
    seed,
    language,
    moduleDir = ROOT,
    moduleActive = true,
    settings = {},
  } = options;
  const modules = await Promise.all(
    [{ dir: moduleDir, active: moduleActive }, ...(options.modules ?? [])].map(readModule),
  );

  function makeWorld() {
    const given =
      typeof options.world === "string" ? JSON.parse(readFileSync(options.world, "utf8")) : options.world;
    const system = options.system ?? "hero6efoundryvttv2";
    const world = given ? structuredClone(given) : demoFor(system).build(system, options);
    for (const [key, value] of Object.entries(settings)) {
      world.Setting = world.Setting.filter((setting) => setting.key !== key);
      world.Setting.push(complete("Setting", { _id: randomID(), key, value: JSON.stringify(value) }));
    }
    if (options.scene === false) world.Scene = [];
    return world;
  }

  const faults = Object.fromEntries(
    ["writes", "messages", "upload", "browse", "downloads"].map((kind) => [kind, new Faults()]),
  );
  const setup = {
    generation: Number(foundry),
    seed,
    language,
    modules: modules.map(({ manifest, active }) => ({ manifest, active })),
  };
  let port = options.port ?? 0;
  let store, files, running;

  const packs = () => [
    ...modules.flatMap((module) => module.packs),
    ...(options.systemPacks === false ? [] : systemPacks(store.world.system)),
  ];

  async function start() {
    const http = createServer();
    // The port comes first, so that a second server on a busy one leaves the first one's data alone.
    await new Promise((resolve, reject) => http.once("error", reject).listen(port, "127.0.0.1", resolve));
    port = http.address().port;
    try {
      if (data || !store) {
        store = openStore(data, makeWorld);
        files = new Files(store, options.files);
      }
      const { system, seats } = store.world;
      if (data && options.system && options.system !== system)
        throw new Error(
          `The world in ${data} is played in ${system}, not ${options.system}. Leave out --system, or choose another folder.`,
        );
      const { title, guide } = store.world.opening?.manor ? manor : demoFor(system, store.world.id);
      http.on(
        "request",
        serve({
          modules,
          drawn,
          files,
          faults,
          cached: options.cached,
          seats: Object.keys(seats),
          about: { title, guide, system, generation: setup.generation },
        }),
      );
      running = { http, io: openRelay(http, { store, files, setup, modules, packs, faults }) };
    } catch (error) {
      http.close();
      throw error;
    }
  }

  async function stop() {
    if (!running) return;
    const { http, io } = running;
    running = undefined;
    const closed = new Promise((resolve) => http.close(resolve));
    // Dropping the lines, with no goodbye, is what makes the seats try again.
    io.engine.close();
    http.closeAllConnections();
    await closed;
  }

  await start();
  return {
    url: `http://127.0.0.1:${port}/`,
    start,
    stop,
    revision: () => store.world.revision,
    exportWorld: () => ({ ...structuredClone(store.world), files: files.backup() }),
    files: () => files.all(),
    writeFile: (path, text) => files.put(path, text),
    deleteFile: (path) => files.put(path),
    /** `{ delay, fail, unanswered, when(request, seat), times }`, as are the next two */
    onNextUpload: (fault) => faults.upload.add(fault),
    onNextBrowse: (fault) => faults.browse.add(fault),
    onNextDownload: (fault) => faults.downloads.add(fault),
    /** `{ delay, fail, unanswered, when(request, seat), times }` */
    onNextWrite: (fault) => faults.writes.add(fault),
    /** `{ delay, drop, duplicate, when(data, seat), times }` */
    onNextMessage: (fault) => faults.messages.add(fault),
    clearFaults: () => Object.values(faults).forEach((kind) => kind.clear()),
  };
}
