import { readFile } from "node:fs/promises";
import { api, button, newestCard, startBluff, undo } from "../support/brazen.js";
import { expect, queueDice, test } from "../support/table.js";
import { keyFiles, outcome, prompt, received, setSealed, storedSteps, tokens } from "./support.js";
import { told, typePassphrase, usePassphrase, view } from "./support.js";

const SLOW = { timeout: 60_000 };
const unlock = async (page, passphrase) =>
  expect(await typePassphrase(page, "enter", passphrase)).toBeHidden(SLOW);

async function readSecrets(page, uuid) {
  await page.evaluate(async (uuid) => {
    const entry = await fromUuid(uuid);
    await entry.sheet.render({ force: true, pageId: entry.pages.getName("For the GM").id });
  }, uuid);
  return page.locator(".journal-page-content");
}

const FACTS = [
  "Zanzibar",
  "Mordecai",
  "Quillfeather",
  "threshold",
  "[6,5,6,5]",
  "Xerxes",
  "Ottoline",
  "Hildebrand",
  "Gormenghast",
  "Barnacles",
  "Thistledown",
  "Ozymandias",
];

for (const sealed of [true, false]) {
  test(`a player's client receives ${sealed ? "none" : "all"} of the GM's facts ${sealed ? "by default" : "with sealing off"}`, async ({
    openTable,
  }) => {
    const table = await openTable(sealed ? {} : { settings: { "brazen.sealed": false } });
    const [gm, player] = [await table.seat("gm"), await table.seat("player1")];
    // The newer tab referees, so the older one's requests, with their dice, cross the socket.
    await table.seat("gm");
    const [npc, guard] = await tokens(gm, "Sergeant", "Guard");
    await api(gm, "dossier.set", npc, { note: "Hildebrand", group: "Barnacles" });
    await api(gm, "plan.import", {
      brazen: "plan/1",
      name: "Thistledown",
      rooms: [{ id: "crypt", name: "Crypt" }],
      people: [{ id: "ghost", name: "Ozymandias", room: "crypt" }],
    });
    await api(gm, "site.open", { name: "Gormenghast" });
    const observers = [{ name: "Mordecai", int: 17 }];
    const blind = await api(gm, "bluff.start", {
      bluffer: npc,
      observers,
      claim: "Zanzibar",
      roll: 18,
      dice: 5,
    });
    const open = await startBluff(gm, { identity: "Quillfeather" });
    await queueDice(gm, [6, 5, 6, 5]);
    await api(gm, "bluff.deplete", open, { dice: 4, method: "rolled", secret: true });
    await api(gm, "disguise.start", {
      deceiver: guard,
      model: "Xerxes",
      persuasion: "d8",
      stealth: "d6",
      blind: true,
    });
    await api(gm, "cards.start", {
      character: npc,
      use: "misdirection",
      observers: [guard],
      text: "Ottoline",
      blind: true,
    });
    await api(gm, "end", blind);
    const archive = await api(gm, "archive", blind);
    await table.settled();

    let wire = await received(player);
    await table.reload(player);
    wire += await received(player);
    expect(FACTS.filter((fact) => wire.includes(fact))).toEqual(sealed ? [] : FACTS);
    expect(keyFiles(table)).toHaveLength(sealed ? 1 : 0);
    for (const path of keyFiles(table)) {
      expect(wire).not.toContain(path.slice(-37, -5));
      expect(wire).not.toContain(JSON.parse(table.files()[path]).key);
    }
    expect(await view(player, open)).toMatchObject({ secrecy: "veiled" });
    expect(await view(gm, open)).toMatchObject({ gm: true, total: 11 });
    await expect(await readSecrets(gm, archive)).toContainText("Mordecai");
    const [download] = await Promise.all([gm.waitForEvent("download"), button(gm, "Export as text").click()]);
    expect(await readFile(await download.path(), "utf8")).toMatch(/For the GM\n[^]*Mordecai/);
  });
}

test("a sealed impression is read by its player and its GM, and reaches no browser in the clear", async ({
  table,
}) => {
  const [gm, reader] = [await table.seat("gm"), await table.seat("player1")];
  const other = await table.seat("player2");
  const [bluffer, vesper, moth] = await tokens(gm, "Sergeant", "Vesper", "Moth");
  const words = "<b>Quillfeather</b> [[1d6]]";
  async function whisperTo(listener) {
    await api(gm, "bluff.start", { bluffer, observers: [listener], roll: 18, dice: 9 });
    await newestCard(gm).getByRole("button", { name: "Impressions" }).click();
    const form = gm.locator("[id^=brazen-prompt-bluff-impressions]");
    await form.getByRole("textbox").fill(words);
    await button(form, "Whisper").click();
    return form;
  }
  await gm.waitForFunction(() => game.users.filter((user) => user.flags.brazen?.readers).length === 2);
  await expect(await whisperTo(vesper)).toBeHidden();
  for (const page of [gm, reader]) await expect(page.locator("#chat")).toContainText(words);
  await table.reload(reader);
  await expect(reader.locator("#chat")).toContainText(words);
  await expect(other.locator("#chat")).not.toContainText("sealed");
  expect(await other.evaluate(() => standIn.wire.received.join())).not.toContain("Quillfeather");

  // Another browser, and a player who had never joined, read theirs as soon as the GM's tab has seen them.
  await expect(await whisperTo(moth)).toBeHidden();
  for (const late of [
    await table.seat("player1", { profile: "another browser" }),
    await table.seat("player3"),
  ])
    await expect(late.locator("#chat")).toContainText(words);
});

test("a browser without the passphrase says so and cannot referee, and with it needs no retyping", async ({
  table,
}) => {
  const gm = await table.seat("gm");
  await usePassphrase(gm);
  const id = await startBluff(gm);
  const gm2 = await table.seat("gm2");
  await expect(prompt(gm2, "enter")).toBeVisible();
  expect(await told(gm2)).toContain("cannot referee");
  expect(await view(gm2, id)).toMatchObject({ gm: false, total: 33 });
  expect(await outcome(gm2, "bluff.deplete", id)).toBe("locked");

  await gm.close();
  const player = await table.seat("player1");
  const [bluffer, guard] = await tokens(player, "Vesper", "Guard");
  expect(await outcome(player, "bluff.start", { bluffer, observers: [guard] })).toBe("gmLocked");

  const before = await storedSteps(gm2, id);
  await expect(await typePassphrase(gm2, "enter", "not the passphrase")).toContainText("opens nothing", SLOW);
  expect(await storedSteps(gm2, id)).toEqual(before);
  await unlock(gm2);
  await expect(undo(newestCard(gm2))).toBeVisible();
  await table.reload(gm2);
  await api(gm2, "bluff.deplete", id, { dice: 2, method: "lowest" });
  expect(await view(gm2, id)).toMatchObject({ gm: true, total: 31 });
  await expect(prompt(gm2, "enter")).toBeHidden();
});

test("sealing goes on and off, and its passphrase changes, in the middle of a ruse with nothing lost", async ({
  table,
}) => {
  const gm = await table.seat("gm");
  await setSealed(gm, false);
  const id = await startBluff(gm);
  await setSealed(gm, true);
  const deplete = (page) => api(page, "bluff.deplete", id, { dice: 1, method: "lowest" });
  await deplete(gm);
  await usePassphrase(gm);
  await deplete(gm);
  await expect(await typePassphrase(gm, "set", "too short")).toContainText("12 characters");
  await expect(await typePassphrase(gm, "set", "a second long passphrase")).toBeHidden(SLOW);
  await deplete(gm);
  await setSealed(gm, false);
  await deplete(gm);
  const kinds = (await storedSteps(gm, id)).map(({ secret }) => typeof secret);
  expect(kinds).toEqual(["object", "string", "string", "string", "object"]);

  const gm2 = await table.seat("gm2");
  expect(await outcome(gm2, "undo", id)).toBe("locked");
  // Put away would end the ruse for everyone.
  expect(await outcome(gm2, "archive", id)).toBe("notLostYet");
  expect(await storedSteps(gm, id)).toHaveLength(5);
  // The newest tab cannot read this ruse, so the one that can takes the role back.
  await deplete(gm);
  await unlock(gm2, "a second long passphrase");
  await api(gm2, "undo", id);
  expect(await view(gm2, id)).toMatchObject({ gm: true, total: 22 });
});

test("with the passphrase lost, play goes on under a new one, and a ruse put away opens when it is found", async ({
  table,
}) => {
  const old = await table.seat("gm");
  await usePassphrase(old);
  const id = await startBluff(old, { claim: "I am the inspector" });
  const [character] = await tokens(old, "Vesper");
  await api(old, "cards.deal", character);
  await old.close();

  const gm = await table.seat("gm", { profile: "a new computer" });
  expect(await outcome(gm, "archive", id)).toBe("notLostYet");
  await expect(await typePassphrase(gm, "set", "a brand new passphrase")).toBeHidden(SLOW);
  expect(await view(gm, await startBluff(gm))).toMatchObject({ gm: true, total: 33 });
  expect(await view(gm, id)).toMatchObject({ gm: false, total: 33 });
  expect(await outcome(gm, "cards.deal", character)).toBe("locked");
  await api(gm, "archive", "cards");
  expect(await outcome(gm, "cards.deal", character)).toBe("done");

  const archive = await api(gm, "archive", id);
  expect(await storedSteps(gm, id)).toEqual([]);
  await expect(await readSecrets(gm, archive)).toContainText("This page is sealed");
  await unlock(gm);
  await expect(await readSecrets(gm, archive)).toContainText("Sergeant");
});
