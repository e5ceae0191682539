import house from "../../house.json" with { type: "json" };
import { answerWindow, api, button, cards, fromMenu, makeMove, token } from "../support/brazen.js";
import { dragToken, expect, queueDice, ready, test } from "../support/table.js";

const CREW = ["Linnet", "Osric", "Tamsin"];

/** The newest card that shows the heist: the crew's, or the site's own. */
const heistCard = (page) =>
  cards(page)
    .filter({ has: page.locator(".brazen-heist") })
    .filter({ has: page.locator("button") })
    .last();
const place = (page) => cards(page).locator(".brazen-place > strong").last();
const ending = (page) => page.locator("#chat .brazen-ending");
const cardsOf = (page, id) => page.locator(`#chat .brazen-card[data-ruse="${id}"]`);

async function seats(table) {
  const pages = [];
  for (const name of ["gm", "player1", "player2", "player3"]) pages.push(await table.seat(name));
  return pages;
}

/** A natural 20 and 20 further dice, which fool everyone for the whole evening. */
async function walkIn(gm, room) {
  const [bluffer, ...others] = await Promise.all(CREW.map((name) => token(gm, name)));
  const crew = others.map((subject) => ({ subject, quiet: true }));
  await queueDice(gm, [20, ...Array(30).fill(6)]);
  return api(gm, "bluff.start", { bluffer, crew, style: "walkIn", room, dice: 20 });
}

async function roll(player, move, face) {
  await queueDice(player, [face]);
  await makeMove(player, move);
}

test.describe("a heist", () => {
  test.use({ tableOptions: { system: "dnd5e" } });

  test("the test house, with no map, is played from the crew's card to a clean end", async ({ table }) => {
    const [gm, linnet, osric, tamsin] = await seats(table);
    const plan = structuredClone({ ...house.plan, brief: "The ledger lies in the study’s safe." });
    plan.rooms[2].text = "Steam, shouting, and a low door behind the ovens.";
    const site = await api(gm, "site.open", { plan: await api(gm, "plan.import", plan), window: false });
    await expect(cardsOf(tamsin, site)).toContainText(plan.brief);
    await button(cardsOf(tamsin, site), "Name an asset").click();
    await answerWindow(tamsin, { "What you have prepared": "a wax key" });
    await expect(cardsOf(gm, site)).toContainText("Tamsin has prepared: a wax key");

    const id = await walkIn(gm, "gate");
    await button(heistCard(gm), "Next: The hall").click();
    await button(heistCard(gm), "Next: The kitchen").click();
    await expect(heistCard(gm)).toContainText(plan.rooms[2].text);
    await expect(heistCard(osric).getByRole("img", { name: "0 of 2 steps" })).toBeVisible();
    await expect(osric.locator("#chat")).not.toContainText(/Steam|The safe|Calm/);
    await roll(osric, "Keep watch", 15);
    await expect(heistCard(linnet)).toContainText(/Calm[^]*the next noise is covered/);

    await button(heistCard(gm), "Next: The gallery").click();
    await expect(gm.locator("#brazen-prompt-site-leave")).toContainText(
      "Still unfinished here: The service door.",
    );
    await answerWindow(gm);
    await expect(place(tamsin)).toHaveText("The gallery");
    await heistCard(gm).locator("[data-action=undo]").click();
    await expect(place(tamsin)).toHaveText("The kitchen");
    await roll(tamsin, "Tackle", 20);
    await button(heistCard(gm), "Next: The gallery").click();
    await button(heistCard(gm), "Next: The study").click();
    await expect(place(tamsin)).toHaveText("The study");
    await roll(tamsin, "Tackle", 20);
    await button(heistCard(gm), "Mark a step of The safe").click();
    await expect
      .poll(() => api(osric, "site.view"))
      .toMatchObject({ room: "study", obstacles: [{ id: "safe", name: "The safe", steps: 3, done: 3 }] });

    await button(heistCard(gm), "Get out").click();
    await button(heistCard(gm), "Keep going").click();
    await expect(place(linnet)).toHaveText("Getting out: 1 beat to go");
    await api(gm, "site.beat");
    for (const page of [gm, linnet, osric, tamsin]) {
      await expect(ending(page)).toContainText("A clean getaway");
      await expect(cardsOf(page, site), "the brief and the ending").toHaveCount(2);
      expect(await api(page, "site.view")).toMatchObject({ ending: "clean" });
    }
    expect(await api(gm, "view", id)).toMatchObject({
      status: "ended",
      assets: expect.arrayContaining([expect.objectContaining({ name: "a wax key" })]),
    });
  });

  test("a plan on a map locks its door and calls its guard, an undo takes that back, and it ends in a lockdown", async ({
    openTable,
  }) => {
    const table = await openTable({ settings: { "brazen.sealed": false } });
    const [gm, linnet, osric, tamsin] = await seats(table);
    const plan = await api(gm, "plan.import", {
      brazen: "plan/1",
      name: "The keep",
      rooms: [
        { id: "road", name: "Road" },
        { id: "tower", name: "Tower" },
        { id: "gate", name: "Gate" },
      ],
      people: [
        { id: "pedlar", name: "Pedlar", room: "road" },
        { id: "guard", name: "Guard", room: "gate", superior: "captain" },
        { id: "captain", name: "Captain" },
      ],
      doors: [{ id: "postern", name: "Postern" }],
      alarm: { alert: { announce: "A bell rings.", lock: ["postern"], arrive: ["captain"] } },
    });
    await gm.evaluate(async (plan) => {
      const shapes = [{ type: "rectangle", x: 100, y: 700, width: 500, height: 200 }];
      await canvas.scene.createEmbeddedDocuments("Region", [{ name: "Gate", shapes }]);
      await standIn.token("Captain").document.update({ hidden: true });
      const [door] = await canvas.scene.createEmbeddedDocuments("Wall", [
        { c: [0, 0, 0, 100], door: 1, ds: 1 },
      ]);
      const playlist = await Playlist.create({ name: "Drums" });
      const macro = await Macro.create({
        name: "Count",
        type: "script",
        command: "window.runs = (window.runs ?? 0) + 1",
      });
      window.world = () => [
        door.ds,
        standIn.token("Captain").document.hidden,
        playlist.playing,
        window.runs ?? 0,
      ];
      await game.modules.get("brazen").api.plan.bind(plan);
      // The rest has no names to be bound by. The plan's window, which binds it, has tests of its own.
      const plans = JSON.parse(game.settings.get("brazen", "plans"));
      const stored = JSON.parse(plans[plan]);
      Object.assign(stored.bindings, {
        doors: { postern: [door.uuid] },
        playlists: { alert: playlist.uuid },
        macros: { alert: macro.uuid },
      });
      await game.settings.set("brazen", "plans", JSON.stringify({ [plan]: JSON.stringify(stored) }));
    }, plan);
    const site = await api(gm, "site.open", { plan, window: false });
    const world = () => gm.evaluate(() => window.world());

    const id = await walkIn(gm, "road");
    await expect(button(heistCard(gm), "Next: Tower")).toBeVisible();
    await dragToken(linnet, "Linnet", { column: 3, row: 8 });
    await button(heistCard(gm), "Enter: Gate").click();
    await expect(place(osric)).toHaveText("Gate");
    const present = async (page) =>
      (await api(page, "view", id)).observers.flatMap((each) => (each.present ? each.name : []));
    expect(await present(gm)).toEqual(["Guard", "Guard"]);

    const apart = () =>
      gm.evaluate(() => {
        const [a, b] = ["Captain", "Linnet"].map((name) => standIn.token(name).document);
        return Math.hypot(a.x - b.x, a.y - b.y);
      });
    const far = await apart();
    await api(gm, "site.noise", 2);
    await fromMenu(heistCard(gm), "Noise");
    await expect(cardsOf(osric, site).last()).toContainText("A bell rings.");
    await expect.poll(world).toEqual([2, false, true, 1]);
    await expect.poll(apart).toBe(100);
    await expect.poll(() => present(gm)).toEqual(["Guard", "Guard", "Captain"]);
    await button(heistCard(gm), "Undo: Noise").click();
    await expect.poll(world).toEqual([1, true, false, 1]);
    await expect(osric.locator("#chat")).not.toContainText("A bell rings.");
    await expect.poll(apart).toBe(far);
    await expect.poll(() => present(gm)).toEqual(["Guard", "Guard"]);
    await expect.poll(async () => (await api(tamsin, "site.view")).level).toBeUndefined();

    await api(gm, "site.noise", "4");
    await gm.reload();
    await ready(gm);
    await button(heistCard(gm), "End the heist").click();
    for (const page of [gm, linnet, osric, tamsin]) await expect(ending(page)).toContainText("Cornered");
    expect(await gm.evaluate(() => [window.runs, canvas.scene.walls.contents.at(-1).ds])).toEqual([
      undefined,
      2,
    ]);
  });
});

test("under a disguise, the site's own card runs rooms, obstacles and the ending", async ({ openTable }) => {
  const table = await openTable({ system: "swade" });
  const [gm, player] = [await table.seat("gm"), await table.seat("player1")];
  const plan = {
    ...house.plan,
    rooms: house.plan.rooms.slice(0, 2),
    people: house.plan.people.slice(0, 4).map((each) => ({ ...each, superior: undefined })),
  };
  const site = await api(gm, "site.open", { plan: await api(gm, "plan.import", plan), window: false });
  await api(gm, "disguise.start", { deceiver: await token(gm, "Sable"), offer: "never" });
  const card = (page) => cardsOf(page, site).last();
  await button(card(gm), "Next: The gate").click();
  await button(card(gm), "Next: The hall").click();
  await expect(place(player)).toHaveText("The hall");
  await button(card(gm), "Undo: Next room").click();
  await expect(place(player)).toHaveText("The gate");

  await fromMenu(card(gm), "Add an obstacle");
  await answerWindow(gm, { Name: "The duke’s seal", "It is": "A prize" });
  await button(card(gm), "Mark a step of The duke’s seal").click();
  await expect(card(player).getByRole("img", { name: "1 of 2 steps" })).toBeVisible();
  await fromMenu(card(gm), "Get out");
  await answerWindow(gm);
  await api(gm, "site.finish");
  await expect(ending(player)).toContainText("Empty-handed");
  await button(card(gm), "Close the site").click();
  await expect.poll(() => api(player, "site.view")).toBeUndefined();
  await expect(ending(player)).toContainText("Empty-handed");
});
