import { readFileSync } from "node:fs";
import { api, button, fromMenu, notifications, token } from "../support/brazen.js";
import { expect, selectToken, test } from "../support/table.js";

const HOUSE = JSON.parse(readFileSync("tests/house.json", "utf8")).plan;

const editor = (page) => page.locator("#brazen-site");
const form = (page) => page.locator(".brazen-edit-form");
const room = (page, name) => editor(page).locator(".brazen-rooms").getByRole("group", { name, exact: true });
const chart = (page) => editor(page).locator(".brazen-chart");
const member = (page, name) =>
  editor(page)
    .locator(".brazen-member")
    .filter({ has: page.getByText(name, { exact: true }) });

async function exported(gm) {
  const [{ id }] = await api(gm, "plan.list");
  return api(gm, "plan.export", id);
}

async function typeAndEnter(page, text) {
  await page.keyboard.type(text);
  await page.keyboard.press("Enter");
}

test("five rooms with twelve people, a chain of command and obstacles take under 30 clicks", async ({
  table,
}) => {
  const gm = await table.seat("gm");
  await gm.evaluate(() => {
    window.clicks = 0;
    window.addEventListener("pointerdown", () => window.clicks++, true);
  });
  await button(gm, "Plans and sites").click();
  await button(editor(gm), "New plan").click();
  await expect(editor(gm).getByLabel("The plan’s name")).toBeFocused();
  await typeAndEnter(gm, "The laboratory job");
  // Over the sidebar, it leaves the whole map in reach.
  await gm.evaluate(
    () => void foundry.applications.instances.get("brazen-site").setPosition({ left: 1020, width: 420 }),
  );

  const rooms = {
    Lobby: [["Guard"], ["Receptionist"], ["Sergeant"]],
    Stores: [0, 1, 2, 3].map((nth) => ["Porter", nth]),
    Laboratory: [["Technician", 0], ["Technician", 1], ["Doctor Halloran"]],
    Corridor: [["Quill"]],
    Office: [["Director"]],
  };
  for (const [name, tokens] of Object.entries(rooms)) {
    await gm.keyboard.down("Shift");
    for (const each of tokens) await selectToken(gm, ...each);
    await gm.keyboard.up("Shift");
    await editor(gm)
      .getByRole("button", { name: /^Add a room with/ })
      .click();
    await expect(editor(gm).getByLabel("The room’s name").last()).toBeFocused();
    await typeAndEnter(gm, name);
    await expect(chart(gm).getByRole("group", { name })).toBeVisible();
  }
  await button(room(gm, "Stores"), "Add an obstacle").click();
  await expect(form(gm).getByLabel("Name")).toBeFocused();
  await typeAndEnter(gm, "The goods lift");
  await expect(form(gm)).toBeHidden();
  await button(room(gm, "Office"), "Add an obstacle").click();
  await form(gm).getByLabel("The prize").check();
  await form(gm).getByLabel("Name").fill("The safe");
  await gm.keyboard.press("Enter");
  await expect(form(gm)).toBeHidden();
  for (const group of ["Stores", "Corridor"]) {
    await chart(gm).getByText(group, { exact: true }).dragTo(member(gm, "Director"));
    await expect(chart(gm).getByRole("group", { name: group })).toContainText("to Director");
  }
  await button(editor(gm), "Run").click();
  await expect(editor(gm)).toBeHidden();
  expect(await gm.evaluate(() => window.clicks)).toBe(25);
  await button(gm, "Plans and sites").click();
  await expect(editor(gm).locator(".brazen-meter")).toBeVisible();

  const plan = await exported(gm);
  expect(plan.rooms.map(({ name, obstacles }) => [name, obstacles])).toEqual([
    ["Lobby", undefined],
    ["Stores", [{ id: "the-goods-lift", name: "The goods lift" }]],
    ["Laboratory", undefined],
    ["Corridor", undefined],
    ["Office", [{ id: "the-safe", name: "The safe", prize: true }]],
  ]);
  const roomOf = (person) => plan.rooms.find(({ id }) => id === person.room).name;
  expect(plan.people.map((person) => [person.name, roomOf(person), person.group]).sort()).toEqual(
    Object.entries(rooms)
      .flatMap(([name, tokens]) => tokens.map(([who]) => [who, name, name]))
      .sort(),
  );
  expect(plan.people.filter(({ superior }) => !superior).map(({ name }) => name)).toEqual(["Director"]);
  // The guard's dossier came along.
  expect(plan.people.find(({ id }) => id === "guard")).toMatchObject({
    contact: "radio",
    superior: "sergeant",
  });

  // A running site is changed in the same way, by dragging or by a dossier, and the plan stays as it was.
  await member(gm, "Receptionist").dragTo(member(gm, "Director"));
  await expect(member(gm, "Receptionist")).toContainText("to Director");
  await api(gm, "dossier.set", await token(gm, "Quill"), { group: "lobby" });
  await expect(chart(gm).getByRole("group", { name: "Lobby" })).toContainText("Quill");
  expect(await exported(gm)).toEqual(plan);

  await api(gm, "site.close");
  await button(editor(gm), "All plans and sites").click();
  await editor(gm).getByText("Closed sites").click();
  await editor(gm).locator("[data-action=showSite]").click();
  await expect(button(editor(gm), "Debrief")).toBeVisible();
});

test.describe("in dnd5e", () => {
  test.use({ tableOptions: async ({ tableOptions }, use) => use({ ...tableOptions, system: "dnd5e" }) });

  test("a plan is imported, bound, rehearsed, edited and exported", async ({ table }) => {
    const [gm, player] = [await table.seat("gm"), await table.seat("player1")];
    async function importText(text) {
      const chooser = gm.waitForEvent("filechooser");
      await button(editor(gm), "Import").click();
      await (
        await chooser
      ).setFiles({ name: "house.json", mimeType: "application/json", buffer: Buffer.from(text) });
    }
    await button(gm, "Plans and sites").click();
    const text = JSON.stringify(HOUSE, null, 2);
    await importText(text.replace('"steps": 2', '"steps": 12'));
    await expect(notifications(gm)).toContainText("rooms 3, obstacle 1: steps is 12, and 8 is the most");
    await importText(`\uFEFF${text.replaceAll("\n", "\r\n").replace('"gate"', '"GATE"')}`);
    await expect(room(gm, "The study")).toContainText(/Clerk[^]*Steward[^]*The safe/);
    const [{ id }] = await api(gm, "plan.list");
    expect(await api(gm, "plan.import", HOUSE)).toBe(id);

    // The window's figure is the API's, and neither writes anything.
    const verdict = editor(gm).locator(".brazen-verdict");
    const sent = () => gm.evaluate(() => game.settings.get("brazen", "plans"));
    const before = await sent();
    const { clean, runs, rolls } = await api(gm, "plan.rehearse", id);
    expect([runs, rolls.length]).toEqual([2000, 3]);
    await expect(verdict).toContainText(`Clean ${Math.round(clean * 10)} time`);
    expect(await sent()).toBe(before);
    const first = await verdict.innerText();

    // What is being typed outlives another GM's change, and a form saves only its own.
    await room(gm, "The study").getByText("The safe").click();
    await form(gm).getByLabel("Steps").selectOption("8");
    await form(gm).getByLabel("Difficulty").selectOption("hard");
    await room(gm, "The gate")
      .getByLabel("The room’s name")
      .evaluate((input) => input.select());
    await room(gm, "The gate").getByLabel("The room’s name").focus();
    await gm.keyboard.type("The lo");
    await form(gm).evaluate((element) => element.requestSubmit());
    await expect(room(gm, "The study")).toContainText("Hard");
    await gm.keyboard.type("dge");
    await gm.evaluate(() =>
      foundry.applications.instances
        .get("brazen-site")
        .render()
        .then(() => {}),
    );
    await gm.keyboard.press("Tab");
    await expect(room(gm, "The lodge")).toBeVisible();
    await expect(verdict).not.toHaveText(first);

    // The steward has a namesake on the map. The porter is given the sergeant's token.
    await button(editor(gm), "Bind by name").click();
    await expect(button(room(gm, "The study"), "Steward")).not.toHaveClass(/unbound/);
    const porter = button(room(gm, "The lodge"), "Porter");
    await expect(porter).toHaveClass(/unbound/);
    const sergeant = await token(gm, "Sergeant");
    const { x, y } = await porter.boundingBox();
    const dataTransfer = await gm.evaluateHandle((uuid) => {
      const data = new DataTransfer();
      data.setData("text/plain", JSON.stringify({ type: "Token", uuid }));
      return data;
    }, sergeant);
    await porter.evaluate(
      (chip, [dataTransfer, clientX, clientY]) =>
        chip.dispatchEvent(new DragEvent("drop", { dataTransfer, clientX, clientY, bubbles: true })),
      [dataTransfer, x + 9, y + 9],
    );
    await expect(porter).toHaveAttribute("data-token", sergeant);
    await gm.evaluate(
      (uuid) =>
        fromUuidSync(uuid)
          .delete()
          .then(() => {}),
      sergeant,
    );
    await expect(editor(gm).getByRole("status")).toHaveText(/Porter.*deleted.*unbound/);

    await gm.evaluate(async () => {
      const shapes = [{ type: "rectangle", x: 100, y: 700, width: 500, height: 200 }];
      await canvas.scene.createEmbeddedDocuments(
        "Region",
        ["Barbican", "Region (2)"].map((name) => ({ name, shapes })),
      );
      const [door] = await canvas.scene.createEmbeddedDocuments("Wall", [
        { c: [200, 900, 500, 900], door: 1 },
      ]);
      door.object.control();
    });
    await expect(editor(gm).locator(".brazen-offer")).toContainText("1 named region");
    await button(editor(gm), "Make rooms").click();
    await expect(room(gm, "Barbican")).toContainText("Guard");
    await editor(gm).getByText("What the alarm does").click();
    await button(editor(gm), "Lock a door at Alert").click();
    await expect(form(gm).getByLabel("Name")).toBeFocused();
    await typeAndEnter(gm, "Portcullis");
    await expect(button(editor(gm), "Portcullis")).not.toHaveClass(/unbound/);

    await gm.evaluate(() => globalThis.Playlist.create({ name: "Bells" }).then(() => {}));
    await button(editor(gm), "Change what happens at Alert").click();
    await form(gm).getByLabel("What the players are told").fill("A bell.\n  Then boots.");
    await form(gm).getByLabel("People who arrive").selectOption({ label: "Clerk" });
    await expect(button(form(gm), "Remove Clerk")).toBeVisible();
    await form(gm).getByText("More", { exact: true }).click();
    await form(gm).getByLabel("Playlist to start").selectOption({ label: "Bells" });
    await button(form(gm), "Save").click();
    await expect(editor(gm).locator(".brazen-acts")).toContainText(/Portcullis[^]*Clerk[^]*Bells/);
    await editor(gm).locator(".brazen-room-number").last().dragTo(room(gm, "The study"));
    await expect(editor(gm).getByLabel("The room’s name").last()).toHaveValue("The study");
    await button(room(gm, "The gallery"), "Painter").click();
    await button(form(gm), "Remove from the plan").click();
    await button(gm, "Yes").click();
    await expect(editor(gm)).not.toContainText("Painter");

    const download = gm.waitForEvent("download");
    await button(editor(gm), "Export").click();
    const file = readFileSync(await (await download).path(), "utf8");
    expect(JSON.parse(file)).toEqual(await exported(gm));
    expect(JSON.parse(file).alarm).toEqual({
      alert: { announce: "A bell.\n  Then boots.", lock: ["portcullis"], arrive: ["clerk"] },
    });
    expect(file).not.toMatch(/Scene\./);

    // An adventure's newer version leaves the GM's work alone, also when it is offered twice at once.
    const newer = { ...HOUSE, notes: "Revised" };
    const ids = await gm.evaluate(
      (plan) => Promise.all([1, 2].map(() => game.modules.get("brazen").api.plan.import(plan))),
      newer,
    );
    await expect(notifications(gm)).toContainText("Your own version of the plan “The test house” is kept");
    expect((await api(gm, "plan.list")).map((each) => each.id)).toEqual([id, ...new Set(ids)]);
    expect(new Set(ids).size).toBe(1);
    expect(await exported(gm)).toEqual(JSON.parse(file));

    await table.settled();
    expect(await api(player, "plan.list")).toEqual([]);
    await expect(api(player, "plan.export", id)).rejects.toThrow(/GM/);
    expect(await player.evaluate(() => JSON.stringify(standIn.wire.received))).not.toMatch(
      /test house|Dowager|Portcullis/,
    );

    await fromMenu(editor(gm), "Delete the plan");
    await button(gm, "Yes").click();
    await expect(editor(gm).locator("[data-action=showPlan]")).toHaveCount(1);
  });
});
