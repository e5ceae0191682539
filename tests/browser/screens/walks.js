import {
  SWADE,
  TOWN,
  api,
  cards,
  newestCard,
  sheet,
  startBluff,
  targetBlank,
  token,
  walkIn,
} from "../support/brazen.js";
import { dealHand, skillSheet } from "../support/cards.js";
import { startDisguise } from "../support/disguise.js";
import { expect, queueDice } from "../support/table.js";

/** By their actions and not their labels, since the labels may be in another language. */
const press = (within, action) => within.locator(`[data-action=${action}]`).first().click();
const unfold = (within) =>
  within.locator("details").evaluateAll((all) => all.forEach((fold) => (fold.open = true)));
const windows = (page) => page.locator(".brazen-window");
const targetAll = (page, ...names) =>
  page.evaluate(
    (names) => names.forEach((name) => standIn.token(name).setTarget(true, { releaseOthers: false })),
    names,
  );

/** Looks at the window that `open` brings up, and closes it. */
async function visit(page, look, open, prepare) {
  const count = await windows(page).count();
  await open();
  await expect(windows(page)).toHaveCount(count + 1);
  await prepare?.(windows(page).last());
  await look(page);
  await press(windows(page).last(), "close");
  await expect(windows(page)).toHaveCount(count);
}

async function bluff(gm, player, look) {
  await targetBlank(gm, "Clerk");
  await targetAll(gm, "Guard");
  await targetAll(player, "Guard");
  const [vesper, rook] = [await token(gm, "Vesper"), await token(gm, "Rook")];
  await visit(player, look, () => api(player, "bluff.open", vesper));
  await visit(
    gm,
    look,
    () => api(gm, "bluff.open", rook),
    async (dialog) => {
      await press(dialog, "pick");
      await dialog.locator("[name=companion]").selectOption({ label: "Moth" });
      await dialog.locator("[data-companion]").selectOption("typed");
      await unfold(dialog);
      await press(dialog, "addObserver");
      await dialog.locator("[data-own]").first().selectOption("targetNaive");
      await dialog.locator("[name^=count]").fill("300");
      await dialog.locator("button[type=submit]").click();
      await expect(dialog.locator(".brazen-error")).toHaveCount(3);
      await unfold(dialog);
      for (const action of ["addSkill", "addCustom"])
        await visit(gm, look, () => press(gm.locator("[id^=brazen-bluff]"), action));
    },
  );

  const id = await startBluff(gm, {
    style: "standOff",
    questions: true,
    crew: [{ subject: await token(gm, "Moth"), quiet: true }],
    dice: 2,
    picks: ["unexpectedMeeting"],
    erosion: "minute",
    lingering: "point",
  });
  await api(gm, "bluff.meet", id, [
    await token(gm, "Watcher"),
    rook,
    { name: "Clerk", int: 90, perception: 90 },
  ]);
  await api(gm, "bluff.slip", id);
  await api(gm, "undo", id);
  await visit(player, look, () => press(newestCard(player), "escalate"));
  await api(player, "bluff.reinforce", id);
  await api(player, "bluff.read", await token(gm, "Guard"));
  await visit(gm, look, () => press(newestCard(gm), "pose"));
  await api(gm, "bluff.answer", id, "bad");
  await visit(player, look, () => api(player, "sheet", id));
  await api(gm, "bluff.deplete", id, { secret: true, dice: 1 });
  await gm.evaluate(() =>
    standIn
      .token("Vesper")
      .document.update({ y: 400 })
      .then(() => game.time.advance(3600)),
  );
  await expect(cards(gm).locator("[data-action=charge]")).toHaveCount(1);
  await visit(player, look, () => api(player, "sheet", id));
  await visit(
    gm,
    look,
    () => api(gm, "sheet", id),
    async () => {
      await sheet(gm).locator("[data-action=select]", { hasText: "Rook" }).click();
      for (const action of ["impressions", "meetOthers", "modify", "join", "trouble", "reinforceBy"]) {
        await unfold(sheet(gm));
        await visit(gm, look, () => press(sheet(gm), action));
      }
    },
  );

  await api(gm, "end", await startBluff(gm, {}, [6, 6, 6]));
  await visit(gm, look, () => gm.locator(".brazen-open").dispatchEvent("click"));
  for (const menu of ["pathsMenu", "setPassphrase"]) {
    await visit(gm, look, () =>
      gm.evaluate((menu) => void new (game.settings.menus.get(`brazen.${menu}`).type)().render(true), menu),
    );
  }
}

async function disguise(gm, player, look) {
  const sable = await token(gm, "Sable");
  for (const page of [gm, player]) await visit(page, look, () => api(page, "disguise.open", sable));
  const id = await startDisguise(gm, { appliedBy: await token(gm, "Pascal"), noTools: true });
  await queueDice(gm, [2, 1]);
  await api(gm, "disguise.check", id, [
    { subject: await token(gm, "Steward"), knowsModel: "close" },
    { name: "Clerk", count: 9, notice: "d12" },
  ]);
  await expect(cards(player).locator("[data-action=benny]")).toHaveCount(1);
  await visit(player, look, () => api(player, "sheet", id));
  while ((await api(gm, "view", id)).check.question) await api(gm, "disguise.keep", id);
  await visit(
    gm,
    look,
    () => api(gm, "sheet", id),
    async () => {
      await press(sheet(gm), "select");
      for (const action of ["extras", "change"]) await visit(gm, look, () => press(sheet(gm), action));
    },
  );
  await api(gm, "reveal", id);
  await visit(player, look, () => api(player, "sheet", id));
}

async function cardSkills(gm, player, look) {
  await dealHand(gm, "Wren", ["KH", "QS", "10D", "joker1", "2C"]);
  const [character, clerk] = [await token(gm, "Wren"), await token(gm, "Clerk")];
  for (const [page, buttons] of [
    [gm, ["[data-action=edit]", "[data-id=climbingChase]", "[data-id=endurance]"]],
    [player, ["[data-id=hunting]", "[data-id=fastTalk]"]],
  ]) {
    await visit(
      page,
      look,
      () => api(page, "cards.open", character),
      async () => {
        await press(skillSheet(page), "choose");
        for (const each of buttons) await visit(page, look, () => skillSheet(page).locator(each).click());
      },
    );
  }
  const observers = Array.from({ length: 12 }, (_, index) => ({ name: "衛兵".repeat(1 + 3 * index) }));
  const id = await api(gm, "cards.start", { character, use: "disguise", card: "10D", observers });
  for (const action of ["amend", "meet"]) await visit(gm, look, () => press(cards(gm).last(), action));
  await api(gm, "cards.start", { character, use: "fastTalk", observers: [clerk], card: "joker1" });
  await api(gm, "cards.start", {
    character,
    use: "initiative",
    observers: [await token(gm, "Tobias")],
    card: "QS",
  });
  for (const page of [gm, player]) await visit(page, look, () => api(page, "sheet", id));
}

/** What the walks type in, which is not the module's to translate. */
export const TYPED = ["Clerk"];

async function siteAndDebrief(gm, player, look) {
  await visit(gm, look, async () => api(gm, "dossier.open", await token(gm, "Sergeant")));
  await api(gm, "site.open");
  const id = await startBluff(gm);
  for (const name of ["Receptionist", "Technician"])
    await api(gm, "bluff.meet", id, [{ subject: await token(gm, name), exposed: true }]);
  await api(gm, "site.beat");
  await look(gm);
  await press(gm.locator("#brazen-site"), "close");
  await expect(windows(gm)).toHaveCount(0);
  await api(gm, "end", id);
  await visit(gm, look, () => api(gm, "debrief", id, { ask: true }));
  await api(gm, "debrief", id);
  await expect(windows(player)).toHaveCount(1);
  await look(gm);
}

const PLAN = {
  brazen: "plan/1",
  name: "Clerk",
  brief: "Clerk",
  rooms: [
    { id: "door", name: "Clerk", text: "Clerk" },
    {
      id: "vault",
      name: "Clerk Clerk",
      obstacles: [{ id: "safe", name: "Clerk", text: "Clerk", steps: 8, prize: true }],
    },
  ],
  people: [
    { id: "first", name: "Clerk 1", room: "door", note: `Clerk. ${"Clerk ".repeat(20)}` },
    {
      id: "second",
      name: "Clerk 2",
      room: "vault",
      sharpness: "sharp",
      superior: "first",
      contact: "runner",
    },
  ],
};

async function heist(gm, player, look) {
  const plan = await api(gm, "plan.import", PLAN);
  await visit(
    gm,
    look,
    () => gm.locator("[data-tool=brazenSite]").click(),
    async (editor) => {
      await look(gm);
      await press(editor, "showPlan");
      await editor.locator(".brazen-verdict").waitFor();
      await unfold(editor);
      for (const action of ["editRoom", "editObstacle", "person", "editLevel", "editBrief"])
        await visit(gm, look, () => press(gm.locator("#brazen-site"), action), unfold);
    },
  );

  await api(gm, "site.open", { plan, window: false });
  await visit(player, look, () => cards(player).locator("[data-action$=nameAsset]").click());
  await visit(gm, look, async () => api(gm, "bluff.open", await token(gm, "Vesper")));
  const id = await walkIn(gm, { observers: [], room: "door" }, [1, 1, 1, ...Array(10).fill(5)]);
  await visit(gm, look, () => unfold(newestCard(gm)).then(() => press(newestCard(gm), "giveAsset")));
  await api(gm, "site.enter", "vault");
  const { crew } = await api(gm, "view", id);
  await api(gm, "bluff.move", id, { move: "keepWatch", who: crew[0].id, skill: "16-", text: "Clerk" });
  await api(gm, "bluff.move", id, { move: "tackle", who: crew[1].id, degree: "botch" });
  await visit(player, look, () => newestCard(player).locator("[data-action=move][data-id=tackle]").click());
  await visit(player, look, () => press(newestCard(player), "flashback"));
  await visit(gm, look, () => press(newestCard(gm), "moveFor"));
  await api(gm, "site.getOut");
  await api(gm, "site.finish");
  await expect(player.locator("[data-ending]")).toBeVisible();
  await expect(cards(gm).locator("[data-action=debrief]")).toHaveCount(1);
  await look(gm);
}

/** Each walk brings up every window and every kind of card of one part of Brazen, and calls `look` at each. */
export const WALKS = [
  { name: "Bluff", options: {}, walk: bluff },
  { name: "A plan and its heist", options: {}, walk: heist },
  { name: "Disguise", options: SWADE, walk: disguise, tag: "@matrix" },
  { name: "Card skills", options: TOWN, walk: cardSkills, tag: "@matrix" },
  { name: "A site and a debrief", options: {}, walk: siteAndDebrief },
];
