import { api, button, cards, notifications, token } from "../support/brazen.js";
import { prompt, usePassphrase } from "../trust/support.js";
import { expect, hoverToken, openHud, queueDice, selectToken, test } from "../support/table.js";

const siteWindow = (page) => page.locator("#brazen-site");
const siteCards = (page) =>
  cards(page).filter({ has: page.locator(".brazen-heist"), hasNot: page.locator("[data-action=sheet]") });
const member = (page, name) =>
  siteWindow(page)
    .locator(".brazen-member")
    .filter({ has: page.getByText(name, { exact: true }) });
const arrows = (page) =>
  page.evaluate(() => canvas.interface.getChildByName("brazen-messages")?.children.length ?? 0);

/** Someone whose threshold is these wits. */
const withWits = async (gm, wits, name, nth) => ({
  subject: await token(gm, name, nth),
  int: wits,
  perception: wits,
});

/** Vesper's pool is 33, and the Sergeant sees through it. */
async function caughtAtTheGate(gm, options = {}) {
  await queueDice(gm, [1, 1, 1, 1, 1, 4, 5, 5, 5, 6, 6]);
  const [bluffer, observers] = [await token(gm, "Vesper"), [await withWits(gm, 60, "Sergeant")]];
  return api(gm, "bluff.start", { bluffer, observers, dice: -2, method: "lowest", ...options });
}

async function openLaboratory(gm) {
  await gm.evaluate(() => {
    window.alarms = [];
    Hooks.on("brazen.alarm", ({ level }, previous) => window.alarms.push(`${previous} to ${level}`));
  });
  await button(gm, "Plans and sites").click();
  await button(siteWindow(gm), "Open a site here").click();
  await expect(siteWindow(gm).getByRole("group", { name: "Gate" })).toContainText("to Director");
}

test("the crew silences the runner and gets out", async ({ table }) => {
  const [gm, player] = [await table.seat("gm"), await table.seat("player1")];
  await openLaboratory(gm);
  const id = await caughtAtTheGate(gm);
  await expect(siteCards(gm)).toContainText(["Sergeant sends a runner to Director: 3 beats"]);
  await expect(gm.locator("#chat .chat-message").last()).toHaveClass(/whisper/);
  await expect(member(gm, "Sergeant")).toContainText("Knows");
  await expect.poll(() => arrows(gm)).toBe(1);
  await table.settled();
  await expect(player.locator("#chat .chat-message")).toHaveCount(1);
  expect(await api(player, "site.view")).toBeUndefined();
  expect(await api(player, "dossier.get", await token(player, "Sergeant"))).toBeUndefined();

  await button(siteCards(gm).last(), "Show players").click();
  await expect(siteCards(player)).toContainText([/Sergeant sends a runner\.[^]*3 beats/]);
  await gm.evaluate(async () => {
    const combatants = [{ tokenId: standIn.token("Sergeant").id }];
    const combat = await Combat.create({ scene: canvas.scene.id, combatants });
    await (await combat.startCombat()).nextRound();
  });
  await expect(siteCards(player)).toContainText(["2 beats"]);
  await gm.evaluate(() => game.combat.combatant.update({ defeated: true }));
  await expect(siteCards(gm).last()).toContainText("Sergeant is down");
  await button(siteCards(gm).last(), "Silenced").click();
  await expect(siteCards(player)).toContainText(["The message from Sergeant is stopped"]);
  await expect(player.locator("#chat")).not.toContainText(/Director|Report|Heat/);
  expect(await arrows(player)).toBe(0);

  for (let beat = 0; beat < 3; beat++) await api(gm, "site.beat");
  await api(gm, "end", id);
  expect(await api(gm, "site.view")).toMatchObject({ heat: 0, level: "calm", underWay: [] });
  await expect.poll(() => arrows(gm)).toBe(0);
  await button(siteWindow(gm), "Close the site").click();
  await expect.poll(() => api(gm, "site.view")).toBeUndefined();
  expect(await gm.evaluate(() => window.alarms)).toEqual([]);
});

test("the report arrives, the next room falls, and the site locks down", async ({ table }) => {
  const [gm, player] = [await table.seat("gm"), await table.seat("player1")];
  await openLaboratory(gm);
  const id = await caughtAtTheGate(gm);
  await button(siteWindow(gm), "Beat").click();
  await expect(siteWindow(gm).locator(".brazen-state")).toHaveText(["2 beats · Report"]);
  await api(gm, "site.beat");

  // With the pool at 31, a threshold of 29 would hold. The runner arrives as they are met, and makes it 32.
  const room = [["Technician", 0], ["Technician", 1], ["Doctor Halloran"]];
  await api(gm, "bluff.meet", id, await Promise.all(room.map((each) => withWits(gm, 29, ...each))));
  expect(await api(gm, "site.view")).toMatchObject({ heat: 3, level: "alert", underWay: { length: 3 } });
  await expect(siteCards(gm)).toHaveCount(2);
  await expect(siteCards(gm).last()).toContainText(
    "Technician 1 and Technician 2 send runners to Doctor Halloran",
  );

  await button(siteCards(gm).last(), "Now: Doctor Halloran").click();
  await expect(siteWindow(gm).locator("[aria-current]")).toContainText("Lockdown");
  await expect(siteWindow(gm).locator(".brazen-heat")).toContainText(
    "Heat 6 Gate: report +3 Laboratory: report +3",
  );
  await table.settled();
  expect(await api(player, "site.view")).toBeUndefined();
  await expect(player.locator("#chat")).not.toContainText(/trouble|alarm|alert|lockdown|report/i);
  await button(siteWindow(gm), "Announce").click();
  await gm.getByLabel("What do they notice?").fill("<b>Shutters</b> come down");
  await gm.keyboard.press("Enter");
  await expect(siteCards(player)).toContainText([/<b>Shutters<\/b> come down[^]*Lockdown/]);
  expect(await api(player, "site.view")).toEqual({ level: "lockdown", underWay: [], obstacles: [] });

  await api(gm, "undo", id);
  expect(await api(gm, "site.view")).toMatchObject({ heat: 0, underWay: [{ from: "Sergeant", beats: 1 }] });
  await expect(siteCards(gm).last()).toContainText("The level is now: Calm. 3 messages are taken back");
  expect(await gm.evaluate(() => window.alarms)).toEqual([
    "calm to alert",
    "alert to lockdown",
    "lockdown to calm",
  ]);
});

test("a disguise and a bluff feed one site, and a mark remembers after a restart", async ({ table }) => {
  const gm = await table.seat("gm");
  await api(gm, "site.open", { window: false });
  const id = await caughtAtTheGate(gm, { identity: "a fire inspector" });
  await queueDice(gm, [2, 1, 2, 1, 5, 5, 5, 5]);
  const dice = { persuasion: "d4", stealth: "d4", part: "a porter", offer: "never" };
  const disguise = await api(gm, "disguise.start", { deceiver: await token(gm, "Rook"), ...dice });
  await api(gm, "disguise.check", disguise, [
    { subject: await token(gm, "Porter"), notice: "d12+20", attentive: true },
  ]);
  for (let beat = 0; beat < 3; beat++) await api(gm, "site.beat");
  expect(await api(gm, "site.view")).toMatchObject({ heat: 6, level: "lockdown" });

  const sergeant = await token(gm, "Sergeant");
  const memories = async () => (await api(gm, "dossier.get", sergeant)).memories;
  await api(gm, "end", id);
  await api(gm, "undo", id);
  expect(await memories()).toEqual([]);
  await api(gm, "end", id);
  await api(gm, "archive", id);
  await table.restart();
  await table.reload(gm);
  await gm.evaluate(() => game.time.advance(12 * 86_400));
  expect(await memories()).toMatchObject([{ name: "Vesper", identity: "a fire inspector", stance: "knows" }]);
  await button(siteCards(gm).last(), "Cool").click();
  await expect.poll(() => api(gm, "site.view")).toMatchObject({ heat: 5, level: "alert" });

  await api(gm, "end", disguise);
  const porter = await token(gm, "Porter");
  expect((await api(gm, "dossier.get", porter)).memories).toMatchObject([{ name: "Rook" }]);
  const copy = await gm.evaluate(async (uuid) => {
    const [pasted] = await canvas.scene.createEmbeddedDocuments("Token", [fromUuidSync(uuid).toObject()]);
    return pasted.uuid;
  }, porter);
  expect((await api(gm, "dossier.get", copy)).memories).toEqual([]);

  await gm.evaluate(() => standIn.token("Sergeant").setTarget(true));
  await api(gm, "bluff.open", await token(gm, "Vesper"));
  await expect(gm.getByRole("checkbox", { name: /a fire inspector, 12 days ago: −3/ })).toBeChecked();
});

test("a GM prepares dossiers, by form and by dragging", async ({ table }) => {
  const gm = await table.seat("gm");
  const dossier = async (...name) => api(gm, "dossier.get", await token(gm, ...name));
  const form = gm.locator(".brazen-edit-form");

  await selectToken(gm, "Technician", 1);
  await gm.keyboard.down("Shift");
  await selectToken(gm, "Guard");
  await gm.keyboard.up("Shift");
  await (await openHud(gm, "Guard")).getByRole("button", { name: "Dossier" }).click();
  await form.getByLabel("Group").fill(" office");
  await form.getByLabel("Standing modifiers").selectOption("targetNaive");
  await button(form, "Save").click();
  await expect(form).toBeHidden();
  expect(await dossier("Guard")).toMatchObject({ group: "Office", picks: ["targetNaive"], contact: "radio" });
  expect(await dossier("Technician", 1)).toMatchObject({ group: "Office", contact: "runner" });
  expect(await dossier("Technician", 0)).toMatchObject({ group: "Laboratory", picks: [] });

  await gm.evaluate(() => game.actors.getName("Porter").sheet.render({ force: true }));
  await gm.locator(".actor [data-action=toggleControls]").click();
  await button(gm.locator(".actor"), "Dossier").click();
  await form.getByLabel("Note").fill("Paid by the hour");
  await button(form, "Save").click();
  await expect(form).toBeHidden();
  await gm.locator(".actor [data-action=close]").click();
  expect(await dossier("Porter", 3)).toMatchObject({ group: "Stores", note: "Paid by the hour" });

  await api(gm, "site.open");
  await expect(member(gm, "Quill")).toBeVisible();
  await expect(member(gm, "Delivery Van")).toHaveCount(0);
  await member(gm, "Receptionist").dragTo(member(gm, "Director"));
  await expect(member(gm, "Receptionist")).toContainText("to Director");
  await member(gm, "Director").dragTo(member(gm, "Technician 1"));
  await expect(notifications(gm)).toContainText("Technician → Doctor Halloran → Director → Technician");
  expect(await dossier("Director")).toMatchObject({ superior: null });
  for (const [changes, named] of [
    [{ superior: "Actor.gone" }, "Actor.gone"],
    [{ picks: ["naive"] }, "naive"],
  ]) {
    await expect(
      api(gm, "dossier.set", await token(gm, "Director"), { group: "Roof", ...changes }),
    ).rejects.toThrow(named);
  }
  expect(await dossier("Director")).toMatchObject({ group: "Office" });

  const place = () => gm.evaluate(() => standIn.token("Doctor Halloran").document._source.x);
  const [before, gate] = [
    await place(),
    await siteWindow(gm).getByText("Gate", { exact: true }).boundingBox(),
  ];
  await hoverToken(gm, "Doctor Halloran");
  await gm.mouse.down();
  await gm.mouse.move(gate.x + 5, gate.y + 5, { steps: 3 });
  await gm.mouse.up();
  await expect(siteWindow(gm).getByRole("group", { name: "Gate" })).toContainText("Doctor Halloran");
  expect(await place()).toBe(before);
});

test("no save of a dossier undoes another, and one that cannot be read says so", async ({ table }) => {
  const [gm, other] = [await table.seat("gm"), await table.seat("gm2")];
  const [guard, sergeant, quill, director] = await Promise.all(
    ["Guard", "Sergeant", "Quill", "Director"].map((name) => token(gm, name)),
  );
  const forms = gm.locator(".brazen-edit-form");

  await api(gm, "dossier.open", [guard, sergeant]);
  await api(gm, "dossier.open", [guard, quill]);
  await expect(forms.locator(".brazen-name")).toHaveText([/and Sergeant/, /and Quill/]);
  await forms.last().getByLabel("Note").fill("Cousins");
  await api(gm, "dossier.set", guard, { superior: director });
  await button(forms.last(), "Save").click();
  await expect(forms).toHaveCount(1);
  const { superior } = await api(gm, "dossier.get", guard);
  expect(await gm.evaluate((uuid) => fromUuidSync(uuid).name, superior)).toBe("Director");
  await forms.locator("[data-action=close]").click();

  await table.settled();
  await Promise.all([
    api(gm, "dossier.set", guard, { group: "Roof" }),
    api(gm, "dossier.set", guard, { contact: "none" }),
    api(other, "dossier.set", guard, { picks: ["targetNaive"] }),
  ]);
  await table.settled();
  const all = { note: "Cousins", superior, group: "Roof", contact: "none", picks: ["targetNaive"] };
  expect(await api(other, "dossier.get", guard)).toMatchObject(all);

  await gm.evaluate(
    (uuid) =>
      fromUuidSync(uuid)
        .actor.setFlag("brazen", "dossier", "{damaged")
        .then(() => {}),
    sergeant,
  );
  await expect(api(gm, "dossier.set", sergeant, { note: "Lost" })).rejects.toThrow("cannot be read");
  await api(gm, "site.open");
  await expect(member(gm, "Sergeant")).toContainText("Dossier cannot be read");
  await caughtAtTheGate(gm);
  await expect(notifications(gm)).toContainText("play goes on without it");
  await member(gm, "Sergeant").locator("[data-action=person]").click();
  await button(forms, "Start anew").click();
  await expect(forms.getByLabel("Note")).toHaveValue("");
  expect(await api(gm, "dossier.get", sergeant)).toMatchObject({ group: "", contact: "runner" });
});

test(
  "the chart fits its window with seven groups and a chain of six",
  { tag: "@once" },
  async ({ table }) => {
    const gm = await table.seat("gm");
    const people = [
      ...Array.from({ length: 6 }, (_, rank) => ({
        ...{ id: `c${rank}`, name: `Quartermaster ${"ABCDEF"[rank]}`, group: "Staff" },
        superior: rank > 0 ? `c${rank - 1}` : undefined,
      })),
      ...Array.from({ length: 7 }, (_, post) => ({
        id: `p${post}`,
        name: "Sentry",
        group: `Post ${post}`,
        superior: "c5",
      })),
    ];
    await api(gm, "site.open", {
      plan: await api(gm, "plan.import", { brazen: "plan/1", name: "The fort", people }),
    });
    await expect(member(gm, "Quartermaster F")).toContainText("to Quartermaster E");
    const { spill, narrowest } = await siteWindow(gm).evaluate((window) => ({
      spill: Math.max(
        ...[...window.querySelectorAll(".brazen-scroll, .brazen-chart")].map(
          (box) => box.scrollWidth - box.clientWidth,
        ),
      ),
      narrowest: Math.min(...[...window.querySelectorAll(".brazen-member")].map((row) => row.clientWidth)),
    }));
    expect(spill).toBe(0);
    expect(narrowest).toBeGreaterThan(120);
  },
);

test("a copied scene has its own superiors, and a GM without the key is not told that there is no site", async ({
  table,
}) => {
  const gm = await table.seat("gm");
  await usePassphrase(gm);
  await api(gm, "dossier.set", await token(gm, "Porter"), { superior: await token(gm, "Technician") });
  await gm.evaluate(
    async () => void (await (await canvas.scene.clone({ name: "Copy" }, { save: true })).view()),
  );
  await api(gm, "site.open");
  await expect(member(gm, "Porter 1")).toContainText("to Technician 1");
  await expect(siteWindow(gm).locator(".brazen-label", { hasText: "Technician" })).toHaveCount(2);

  const locked = await table.seat("gm2");
  await prompt(locked, "enter").locator("[data-action=close]").click();
  await button(locked, "Plans and sites").click();
  await expect(siteWindow(locked).getByRole("status")).toContainText("lacks the key");
  await expect(siteWindow(locked).locator("[data-action=openSite], .brazen-member")).toHaveCount(0);
});
