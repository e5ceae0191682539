import { expect, test } from "./support/table.js";

const TITLE = "The Feast at Larkspur Hall";

const census = () => ({
  documents: ["scenes", "actors", "folders", "journal"].map((name) => game[name].map(({ id }) => id)),
  plans: game.modules.get("brazen").api.plan.list(),
});

async function hasLoadedManor() {
  const names = performance.getEntriesByType("resource").map(({ name }) => name);
  const scripts = names.filter((name) => /brazen.*\.js$/.test(name));
  const texts = await Promise.all(scripts.map(async (name) => (await fetch(name)).text()));
  return names.some((name) => name.includes("/manor/")) || texts.some((text) => text.includes("mmNoble"));
}

const build = (gm) => gm.evaluate(() => game.modules.get("brazen").api.plan.manor());

for (const system of ["dnd5e", "pf2e"]) {
  test(`the practice table opens on the manor in ${system}, and its crew gets out clean 55 to 70% of the time`, async ({
    openTable,
  }) => {
    const gm = await (await openTable({ system, practice: true })).seat("gm");
    const { scene, crew, noble, clean } = await gm.evaluate(async () => {
      const { api } = game.modules.get("brazen");
      const [{ id }] = api.plan.list();
      const { tokens, name } = game.scenes.active;
      const { actor } = tokens.getName("Lord Crake");
      return {
        scene: name,
        crew: tokens.filter(({ actorLink }) => actorLink).map((token) => token.name),
        noble: [actor.name, actor.token.baseActor.name],
        clean: (await api.plan.rehearse(id, { seed: 1 })).clean,
      };
    });
    expect([scene, crew, noble]).toEqual([
      TITLE,
      ["Linnet", "Osric", "Tamsin", "Brannoc"],
      ["Lord Crake", "Noble"],
    ]);
    expect(clean).toBeGreaterThanOrEqual(0.55);
    expect(clean).toBeLessThanOrEqual(0.7);
  });
}

test("a build that was cut short is finished by the next, and a third changes nothing", async ({
  openTable,
}) => {
  const table = await openTable({ system: "dnd5e", settings: { "dnd5e.rulesVersion": "legacy" } });
  const gm = await table.seat("gm");
  table.expectError(/could not be written/);
  table.onNextWrite({ fail: true, when: ({ type }) => type === "Token" });
  await expect(build(gm)).rejects.toThrow();

  const id = await build(gm);
  const revision = table.revision();
  expect([await build(gm), table.revision()]).toEqual([id, revision]);
  const built = await gm.evaluate(() => {
    const { tokens, regions, walls } = canvas.scene;
    return {
      sizes: [tokens.size, regions.size, walls.filter(({ door }) => door).length],
      hidden: tokens.filter(({ hidden }) => hidden).map(({ name }) => name),
      sheets: game.folders.contents.flatMap(({ contents }) => contents.map(({ name }) => name)).sort(),
      active: game.scenes.active.name,
    };
  });
  expect(built).toEqual({
    sizes: [18, 7, 9],
    hidden: ["Tib", "Captain Rusk", "Gorse"],
    sheets: ["Commoner", "Guard", "Knight", "Noble"],
    active: "The gatehouse",
  });
});

for (const [where, options, sheets] of [
  ["in pf2e", { system: "pf2e" }, 15],
  ["where the packs are missing", { system: "dnd5e", systemPacks: false }, 0],
]) {
  test(`one press builds it ${where}, nothing loads before, and removing it leaves nothing`, async ({
    openTable,
  }) => {
    const gm = await (await openTable(options)).seat("gm");
    const before = await gm.evaluate(census);
    await gm.getByRole("button", { name: "Plans and sites" }).click();
    await gm.getByRole("button", { name: "Build it" }).waitFor();
    expect(await gm.evaluate(hasLoadedManor)).toBe(false);
    await gm.getByRole("button", { name: "Build it" }).click();
    await gm.waitForFunction((title) => canvas.ready && canvas.scene.name === title, TITLE);
    expect(await gm.evaluate(hasLoadedManor)).toBe(true);
    const built = await gm.evaluate(async () => {
      const { api } = game.modules.get("brazen");
      const { clean } = await api.plan.rehearse(api.plan.list()[0].id, { runs: 100 });
      return [canvas.scene.tokens.filter(({ actor }) => actor?.isToken).length, clean > 0 && clean < 1];
    });
    expect(built).toEqual([sheets, true]);

    await gm.getByRole("button", { name: "All plans" }).click();
    await gm.getByRole("button", { name: "Remove the manor" }).click();
    await gm.locator("dialog [data-action=yes]").click();
    await expect.poll(() => gm.evaluate(census)).toEqual(before);
  });
}

test("in another game, and a world with no scene, its people run on their sharpness", async ({
  openTable,
}) => {
  const gm = await (await openTable({ scene: false })).seat("gm");
  const plan = await build(gm);
  const met = await gm.evaluate(async (plan) => {
    const { api } = game.modules.get("brazen");
    await api.site.open({ plan, window: false });
    standIn.queueDice([1, 1, 1]);
    const id = await api.bluff.start({
      bluffer: game.scenes.active.tokens.getName("Vesper"),
      style: "walkIn",
      room: "gate",
      dice: 20,
    });
    await api.site.enter("hall");
    return api.view(id).observers.map(({ name, secrets }) => `${name} ${secrets.threshold}`);
  }, plan);
  expect(met).toEqual(["Old Hob 10", "Private Wilmot 11", "Mr Sallow 13", "Pip 11"]);
});
