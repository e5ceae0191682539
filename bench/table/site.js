import { api, token } from "../../tests/browser/support/brazen.js";
import { atTable, inTurns, isOurs, median, ownTime } from "./measure.js";

const ROUNDS = 3;
const ROOM_SIZE = 4;
const GROUP_SIZE = 10;

/** Runs in the page: guards in groups of ten, each group under its first, and each first under the Director. */
async function staff([people, groupSize]) {
  const { dossier } = game.modules.get("brazen").api;
  const guard = standIn.token("Guard").document.toObject();
  const places = Array.from({ length: people }, (_, index) => ({
    x: (index % 20) * 55,
    y: Math.floor(index / 20) * 55,
  }));
  const tokens = await canvas.scene.createEmbeddedDocuments(
    "Token",
    places.map((place) => ({ ...guard, _id: null, ...place })),
  );
  for (let first = 0; first < people; first += groupSize) {
    const [leader, ...others] = tokens.slice(first, first + groupSize);
    const group = `Post ${first / groupSize + 1}`;
    await dossier.set(leader, { group, superior: game.actors.getName("Director"), contact: "runner" });
    await dossier.set(others, { group, superior: leader, contact: "runner" });
  }
  return tokens.map(({ uuid }) => uuid);
}

/** The kilobytes that a page sends to the server during `work`. */
async function sentBy(page, work) {
  const session = await page.context().newCDPSession(page);
  let bytes = 0;
  session.on("Network.webSocketFrameSent", ({ response }) => (bytes += response.payloadData.length));
  await session.send("Network.enable");
  await work();
  await session.detach();
  return bytes / 1000;
}

/** Gives the function that measures a round, with the window open, everyone met, and one in ten reporting. */
async function alarmed(table, people) {
  const gm = await table.seat("gm");
  const uuids = await gm.evaluate(staff, [people, GROUP_SIZE]);
  const site = await api(gm, "site.open");
  const observers = uuids.map((subject, index) => ({ subject, exposed: index % GROUP_SIZE === 1 }));
  await gm.evaluate(() => standIn.queueDice([1, 1, 1]));
  const bluffer = await token(gm, "Vesper");
  const id = await api(gm, "bluff.start", {
    bluffer,
    observers,
    style: "walkIn",
    dice: 80,
    massCommunication: true,
  });
  const { underWay } = await api(gm, "site.view");
  if (underWay.length !== people / GROUP_SIZE) throw new Error(`${underWay.length} messages are under way.`);
  const shows = (selector, text) => gm.locator(`.brazen-site ${selector}`).getByText(text).first().waitFor();
  const beat = (selector, text) => api(gm, "site.beat").then(() => shows(selector, text));
  async function measure(work) {
    let ms;
    const kB = await sentBy(
      gm,
      async () => (ms = await ownTime(gm, () => work().then(() => table.settled()))),
    );
    return [ms, kB];
  }
  return async () => {
    const [first] = await measure(() => beat(".brazen-state", "2 beats"));
    await beat(".brazen-state", "1 beat");
    const arrival = await measure(() => beat("[aria-current]", "Lockdown"));
    for (let beats = 0; beats < 3; beats++) await api(gm, "undo", site);
    const ending = await measure(() => api(gm, "end", id));
    const [debrief] = await measure(() => api(gm, "debrief", site, { ask: true }));
    await gm.locator(".brazen-debrief-secrets [data-action=close]").click();
    await api(gm, "undo", id);
    return [first, ...arrival, ...ending, debrief];
  };
}

/** Gives the function that measures entering a room and a move there, in a plan with four people to a room. */
async function planned(table, people) {
  const gm = await table.seat("gm");
  const rooms = Array.from({ length: people / ROOM_SIZE }, (_, index) => ({
    id: `room${index}`,
    name: `Room ${index}`,
    obstacles: [{ id: `lock${index}`, name: "A lock" }],
  }));
  const cast = Array.from({ length: people }, (_, index) => {
    const { id: room, name: group } = rooms[Math.floor(index / ROOM_SIZE)];
    return { id: `p${index}`, name: `Person ${index}`, room, group, superior: index > 0 ? "p0" : undefined };
  });
  const plan = await api(gm, "plan.import", { brazen: "plan/1", name: "Palace", rooms, people: cast });
  await api(gm, "site.open", { plan, window: false });
  await gm.evaluate(() => standIn.queueDice([1, 1, 1]));
  const id = await api(gm, "bluff.start", {
    bluffer: await token(gm, "Vesper"),
    style: "walkIn",
    room: "room0",
    dice: 30,
  });
  const shows = (found) => found.last().waitFor();
  return async () => {
    const entering = await ownTime(gm, async () => {
      await api(gm, "site.enter", "room1");
      await shows(gm.locator("#chat [data-obstacle=lock1]"));
    });
    const moving = await ownTime(gm, async () => {
      await api(gm, "bluff.move", id, { move: "tackle", degree: "success" });
      await shows(gm.locator("#chat .brazen-marks > .marked"));
    });
    for (let step = 0; step < 2; step++) await api(gm, "undo", id);
    return [entering, moving];
  };
}

/** A row for each of the figures that `prepare`'s function gives, at 200 people and at 20. */
async function compared(prepare, most, measures) {
  const sides = await atTable({}, (large) =>
    atTable({}, async (small) => inTurns(ROUNDS, [await prepare(large, 200), await prepare(small, 20)])),
  );
  return measures.map(([measure, unit], index) => {
    const [ours, baseline] = sides.map((rounds) => median(rounds.map((figures) => figures[index])));
    return { measure: `${measure}, with 200 people beside 20`, ours, baseline, unit, most };
  });
}

/** What playing a bluff to its end fetches of the site's code, and writes beyond the bluff's own ledger. */
async function withoutSite(table) {
  const gm = await table.seat("gm");
  const flags = () =>
    gm.evaluate(() =>
      [...game.journal, ...game.actors, ...canvas.scene.tokens.map(({ actor }) => actor)].map(
        ({ uuid, flags }) => JSON.stringify([uuid, flags.brazen?.memories, flags.brazen?.ledgers?.site]),
      ),
    );
  const before = new Set(await flags());
  await gm.evaluate(() => standIn.queueDice([1, 1, 1]));
  const observers = [{ subject: await token(gm, "Sergeant"), exposed: true }];
  await api(gm, "end", await api(gm, "bluff.start", { bluffer: await token(gm, "Vesper"), observers }));
  await gm.waitForLoadState("networkidle");
  const urls = await gm.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  const later = urls.filter(
    (url) => isOurs(url) && url.endsWith(".js") && !/\/(brazen|start-[\w-]+)\.js$/.test(url),
  );
  const maps = await Promise.all(later.map(async (url) => (await fetch(`${url}.map`)).text()));
  const files = maps.filter((map) => map.includes("/src/site/")).length;
  return {
    files,
    writes: (await flags()).filter((line) => !before.has(line) && !line.endsWith("null,null]")).length,
  };
}

export default async function site() {
  const site = await compared(alarmed, 10, [
    ["The module's own time for a beat", "ms"],
    ["The module's own time as reports arrive and warn everyone", "ms"],
    ["What is sent as they arrive", "kB"],
    ["The module's own time to end a ruse on a site", "ms"],
    ["What is sent as it ends", "kB"],
    ["The module's own time for the debrief's form", "ms"],
  ]);
  const plan = await compared(planned, 3, [
    ["The module's own time to enter a room of a plan", "ms"],
    ["The module's own time for a move there", "ms"],
  ]);
  const { files, writes } = await atTable({}, withoutSite);
  const none = (what, count) => ({
    measure: `A bluff in a world with no site: ${what}`,
    ours: count,
    baseline: 0,
    unit: "",
    most: 1,
  });
  return [
    ...site,
    ...plan,
    none("files of the site's code fetched after the start", files),
    none("documents that the site writes to", writes),
  ];
}
