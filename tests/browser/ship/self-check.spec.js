import { readFileSync } from "node:fs";
import { expect, test } from "../support/table.js";
import { census, installQuench } from "./fake-quench.js";

const BATCH = "brazen.self-check";

/** Each check's outcome, by its id. */
async function selfCheck(page) {
  await page.evaluate(installQuench);
  await page.waitForFunction((key) => globalThis.quench.batches.has(key), BATCH);
  const results = await page.evaluate((key) => globalThis.quench.run(key), BATCH);
  expect(results.filter(({ suite, title }) => (suite + title).includes("BRAZEN."))).toEqual([]);
  return Object.fromEntries(results.map(({ title, outcome }) => [title.split(":")[0], outcome]));
}

const notPassed = (outcomes) => Object.entries(outcomes).filter(([, outcome]) => outcome !== "passed");
const failed = (outcomes) => notPassed(outcomes).filter(([, outcome]) => outcome !== "skipped");

/** Notes each word, sound and signal that appears on a seat's page from now on, however briefly. */
function watchPage() {
  const signs = () => [
    document.body.innerHTML.replace(/<[^>]*>/g, " "),
    standIn.sounds,
    standIn.pips,
    standIn.notifications,
  ];
  const words = () => JSON.stringify(signs()).split(/\W+/);
  const known = new Set(words());
  const fresh = new Set();
  const look = () => {
    for (const word of words()) if (!known.has(word)) fresh.add(word);
    return [...fresh];
  };
  new MutationObserver(look).observe(document.body, { childList: true, subtree: true, characterData: true });
  globalThis.newWords = look;
}

const PLAYERS_ONLY = ["keyHidden", "headsGuarded"];
const D20_ONLY = ["skills", "inspiration", "hiddenName"];
const TABLES = [
  { system: "hero6efoundryvttv2", skipped: D20_ONLY, tag: " @versions" },
  { system: "swade", skipped: D20_ONLY, tag: " @matrix" },
  { system: "worldbuilding", skipped: D20_ONLY, tag: " @matrix" },
  { system: "dnd5e", modules: [{ id: "anonymous" }] },
  { system: "pf2e", settings: { "pf2e.metagame_tokenSetsNameVisibility": true } },
];

for (const { skipped = [], tag = "", ...options } of TABLES) {
  test(`every check passes in ${options.system}, unseen by a player, and leaves nothing${tag}`, async ({
    openTable,
  }) => {
    const table = await openTable(options);
    const [gm, player] = [await table.seat("gm"), await table.seat("player1")];
    await table.settled();
    const before = await gm.evaluate(census);
    await player.evaluate(watchPage);

    const outcomes = await selfCheck(gm);
    expect(notPassed(outcomes)).toEqual([...PLAYERS_ONLY, ...skipped].map((id) => [id, "skipped"]));
    await table.settled();
    expect(await gm.evaluate(census)).toEqual(before);
    expect(await player.evaluate(() => globalThis.newWords())).toEqual([]);

    const manual = readFileSync(new URL("../../../docs/foundry.md", import.meta.url), "utf8");
    const rows = manual.split("\n").filter((line) => line.startsWith("|"));
    const listed = rows.flatMap((row) => [...row.split("|")[2].matchAll(/`(\w+)`/g)].map(([, id]) => id));
    expect(listed).toEqual(Object.keys(outcomes));
  });
}

test("a Foundry that behaves otherwise fails those checks, and is still cleaned up", async ({ table }) => {
  const gm = await table.seat("gm");
  await table.settled();
  const before = await gm.evaluate(census);
  await gm.evaluate(() => {
    foundry.abstract.Document.prototype.unsetFlag = async () => undefined;
    Object.defineProperty(ChatMessage.prototype, "alias", { get: () => "Someone" });
  });
  // The bluff breaks off in the middle, with its first card in chat.
  table.onNextWrite({ fail: true, when: (write) => JSON.stringify(write).includes("undoes") });

  expect(failed(await selfCheck(gm)).map(([id]) => id)).toEqual(["unset", "whisper", "bluff"]);
  expect(await gm.evaluate(census)).toEqual(before);
});

test("what an interrupted run left is swept away, and another GM's is not @once", async ({ table }) => {
  const gm = await table.seat("gm");
  await gm.evaluate(async () => {
    const leave = (name, throwaway) => Actor.create({ name, type: "npc", flags: { brazen: { throwaway } } });
    await leave("Left by me", game.user.id);
    await leave("Left by another", "anotherUser00000");
  });
  await selfCheck(gm);
  const names = await gm.evaluate(() => game.actors.map(({ name }) => name));
  expect(names.filter((name) => name.startsWith("Left"))).toEqual(["Left by another"]);
});

test("it skips what would need a GM, a scene, or a sound that players hear @once", async ({ openTable }) => {
  const table = await openTable({ scene: false, settings: { "brazen.secretSound": true } });
  const [gm, player] = [await table.seat("gm"), await table.seat("player1")];
  // The record that a player must not write is there once a ruse has been played.
  await gm.evaluate(() =>
    game.modules.get("brazen").api.bluff.start({
      bluffer: game.actors.getName("Vesper"),
      observers: [game.actors.getName("Sergeant")],
    }),
  );
  await player.waitForFunction(() => game.settings.get("brazen", "heads") !== "");
  table.expectError(/lacks permission/);
  const [ofGM, ofPlayer] = [await selfCheck(gm), await selfCheck(player)];
  expect([...failed(ofGM), ...failed(ofPlayer)]).toEqual([]);
  expect(ofGM).toMatchObject({ flags: "passed", unlinked: "skipped", sight: "skipped", bluff: "skipped" });
  expect(ofPlayer).toMatchObject({
    flags: "skipped",
    whisper: "passed",
    keyHidden: "passed",
    headsGuarded: "passed",
  });
});

test("without Quench, none of it is fetched @once", async ({ table }) => {
  const gm = await table.seat("gm");
  const fetched = () =>
    gm.evaluate(async () => {
      const scripts = performance
        .getEntriesByType("resource")
        .filter(({ name }) => /brazen.*\.js$/.test(name));
      const texts = await Promise.all(scripts.map(async ({ name }) => (await fetch(name)).text()));
      return texts.some((text) => text.includes("brazen.self-check"));
    });
  expect(await fetched()).toBe(false);
  await gm.evaluate(installQuench);
  await expect.poll(fetched).toBe(true);
});
