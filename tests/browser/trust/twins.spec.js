// Two tables play the same game in the open, and different ones in secret. A player must not be able to tell.
import { api, badges, button, cards, newestCard, sheet, startBluff } from "../support/brazen.js";
import { closeWindows, dealHand, lastCard, stack } from "../support/cards.js";
import { standings } from "../support/disguise.js";
import { expect, queueDice, test } from "../support/table.js";
import { outcome, tokens } from "./support.js";

function listen() {
  globalThis.hooked = [];
  Hooks.on("brazen.step", (view) => globalThis.hooked.push(view));
}

/** All that a player sees and hears, with ids numbered in the order that they appear, and no clock times. */
async function glance(page) {
  const seen = await page.evaluate(async () => {
    // Cards and windows are drawn a moment after their step, so a look counts once the page has stopped changing.
    for (let last; last !== (last = document.body.innerHTML);)
      await new Promise((later) => setTimeout(later, 200));
    const body = document.body.cloneNode(true);
    for (const time of body.querySelectorAll("time")) time.replaceWith("(time)");
    // These fade by the clock. What notifications said is among the records below.
    for (const passing of body.querySelectorAll("#notifications, #chat-notifications, .brazen-announcer"))
      passing.remove();
    for (const shown of body.querySelectorAll('[style=""]')) shown.removeAttribute("style");
    const { sounds, pips, notifications, dice3d } = standIn;
    return {
      page: body.innerHTML.split(/(?=<)/),
      messages: game.messages
        .filter(({ visible }) => visible)
        // Of a sealed whisper only its length can be compared.
        .map(({ content, flags: { brazen: { whisper, ...brazen } = {} } }) => ({
          content,
          brazen,
          whisper: JSON.stringify(whisper)?.length,
        })),
      site: game.modules.get("brazen").api.site.view(),
      views: game.modules.get("brazen").api.list(),
      ...{ hooks: globalThis.hooked, sounds, pips, notifications, dice3d },
    };
  });
  const ids = [];
  return JSON.stringify({ ...seen, badges: await badges(page) }, undefined, 1).replace(
    /\b[A-Za-z0-9]{16}\b/g,
    (id) => `#${ids.includes(id) ? ids.indexOf(id) : ids.push(id) - 1}`,
  );
}

const rename = (gm, name, to) =>
  gm.evaluate(
    ([name, to]) =>
      game.actors
        .getName(name)
        .update({ name: to })
        .then(() => {}),
    [name, to],
  );

const HAND = ["KH", "QS", "10D", "joker1", "2C"];

const spy = async (gm) => ({ subject: (await tokens(gm, "Watcher"))[0], notice: "d8", attentive: true });
/** His Notice, her Stealth, and his Notice again. */
const SEES_THROUGH = [7, 2, 1, 7];

async function shown(player, text) {
  for (const panel of [newestCard(player), sheet(player)]) await expect(panel).toContainText(text);
}

/** Each step is played at both tables. `other` is true at the second. */
const GAMES = {
  bluff: [
    async (game) => {
      game.id = await startBluff(game.gm, { identity: game.other ? "The Director" : "" });
    },
    async ({ gm, id, other }) => {
      if (other) await api(gm, "bluff.meet", id, await tokens(gm, "Watcher"));
    },
    async ({ gm, id, other }) => {
      await queueDice(gm, other ? [6, 5] : [1, 1]);
      await api(gm, "bluff.deplete", id, { dice: 2, method: "rolled", secret: true });
      if (!other) return;
      await api(gm, "bluff.deplete", id, { dice: 3, secret: true });
      await api(gm, "undo", id);
      const [bluffer, vesper] = await tokens(gm, "Sergeant", "Vesper");
      await api(gm, "bluff.start", { bluffer, observers: [vesper] });
    },
    async ({ gm, id, other }) => {
      await queueDice(gm, other ? [1, 2] : [6, 6]);
      await api(gm, "bluff.reinforce", id, { dice: 2 });
    },
  ],
  disguise: [
    async (game) => {
      const [deceiver] = await tokens(game.gm, "Vesper");
      await game.gm.evaluate(() =>
        game.actors
          .getName("Vesper")
          .setFlag("brazen", "typed.bennies", 3)
          .then(() => {}),
      );
      const traits = { persuasion: "d8", stealth: "d8" };
      game.id = await api(game.gm, "disguise.start", {
        deceiver,
        model: "The Director",
        ...traits,
        offer: "always",
      });
    },
    async ({ gm, id, other }) => {
      const [subject, deceiver] = await tokens(gm, "Guard", "Sergeant");
      await api(gm, "disguise.meet", id, [{ subject, notice: other ? "d12" : "d4", knowsDeceiver: other }]);
      if (!other) return;
      await api(gm, "disguise.meet", id, [await spy(gm)]);
      await api(gm, "disguise.start", {
        deceiver,
        model: "The Cook",
        persuasion: "d8",
        stealth: "d6",
        blind: true,
      });
    },
    async ({ gm, player, id }) => {
      await queueDice(gm, [5, 1]);
      await api(gm, "disguise.check", id);
      await shown(player, "Spend a Benny");
    },
    async ({ gm, player, id, other }) => {
      if (other) await queueDice(gm, SEES_THROUGH);
      await api(player, "disguise.keep", id);
      await shown(player, "Carries on");
    },
    async ({ gm, player, id, other }) => {
      if (!other) return;
      await queueDice(gm, [2, 1, ...SEES_THROUGH]);
      await api(gm, "disguise.check", id, [await spy(gm)], { scrutiny: true });
      await shown(player, "Carries on");
    },
    async ({ gm, player, id, other }) => {
      await api(gm, "reveal", id);
      await shown(player, "Fooled");
      expect((await standings(newestCard(gm))).unmasked).toEqual(other ? ["Watcher"] : undefined);
    },
  ],
  cards: [
    async ({ gm, player, other }) => {
      const [vesper, sergeant] = await tokens(gm, "Vesper", "Sergeant");
      await dealHand(gm, "Vesper", HAND);
      await dealHand(gm, "Rook", other ? ["AC", "3C", "4C", "5C", "6C"] : HAND);
      if (other) await api(gm, "cards.edit", sergeant, { health: 17, ratings: { perception: 2 } });
      await gm.evaluate(
        (uuid) =>
          fromUuidSync(uuid)
            .update({ displayName: 0 })
            .then(() => {}),
        sergeant,
      );
      if (other) await rename(gm, "Sergeant", "Assassin");
      await api(player, "cards.open", vesper);
      await player.locator("[data-id=prowling]").click();
    },
    async (game) => {
      const [character, sergeant, watcher] = await tokens(game.gm, "Vesper", "Sergeant", "Watcher");
      const observers = game.other ? [watcher, sergeant] : [sergeant];
      game.id = await api(game.gm, "cards.start", { character, use: "prowling", observers });
      await expect(button(lastCard(game.player), "King of Hearts")).toBeVisible();
    },
    async ({ gm, player, id, other }) => {
      await stack(gm, [...(other ? ["Watcher joker2"] : []), "Sergeant 4C", "Vesper 5H"]);
      await api(player, "cards.play", id, "KH");
      await expect.poll(() => badges(player)).toEqual(["Sergeant: Unnoticed"]);
      await expect(gm.locator("#chat")).toContainText(other ? "Seen by Watcher" : "Unnoticed by Sergeant");
    },
    async ({ gm, other }) => {
      const [watcher, sergeant, vesper] = await tokens(gm, "Watcher", "Sergeant", "Vesper");
      if (!other) return;
      await api(gm, "cards.start", { character: watcher, use: "prowling", observers: [sergeant] });
      await api(gm, "cards.start", { character: sergeant, use: "shadowing", observers: [vesper] });
    },
  ],
  "the lists that a player is offered": [
    async ({ gm, other }) => {
      if (!other) return;
      // One is hidden, one is invisible, and one stands behind walls.
      await gm.evaluate(async () => {
        const [near, far] = ["Rook", "Director"].map((name) => standIn.token(name).document);
        const porter = { ...standIn.token("Porter").document.toObject(), _id: null };
        const [, ghost] = await canvas.scene.createEmbeddedDocuments("Token", [
          { ...porter, name: "Lurker", x: near.x, y: near.y - 100, hidden: true },
          { ...porter, name: "Ghost", x: near.x, y: near.y - 200 },
          { ...porter, name: "Recluse", x: far.x + 100, y: far.y },
        ]);
        await ghost.actor.toggleStatusEffect("invisible", { active: true });
      });
    },
    async ({ player }) => {
      const [vesper] = await tokens(player, "Vesper");
      for (const kind of ["bluff", "disguise", "cards"]) await api(player, `${kind}.open`, vesper);
      await api(player, "bluff.read");
      await player.locator("[data-id=haggling]").dispatchEvent("click");
      await expect(player.locator(".brazen-test")).toContainText("Receptionist");
    },
  ],
  "a debrief": [
    async (game) => {
      const [bluffer, porter, watcher] = await tokens(game.gm, "Rook", "Porter", "Watcher");
      await queueDice(game.gm, [1, 1, 1, ...Array(16).fill(4)]);
      game.id = await api(game.gm, "bluff.start", { bluffer, observers: [porter], roll: "13-", dice: 6 });
      if (game.other) await api(game.gm, "bluff.meet", game.id, [{ subject: watcher, memory: false }]);
      await api(game.gm, "bluff.slip", game.id);
      await api(game.gm, "end", game.id);
    },
    async ({ gm, player, id }) => {
      await api(gm, "debrief", id);
      await gm.locator(".brazen-debrief [data-by='1']").click();
      await expect(player.locator(".brazen-debrief")).toContainText("Step 2 of 3");
    },
    ({ gm }) => gm.locator(".brazen-debrief [data-action=finish]").click(),
  ],
  "a Read": [
    async ({ gm, other }) => {
      const [bluffer, vesper] = await tokens(gm, "Guard", "Vesper");
      if (other) await api(gm, "bluff.start", { bluffer, observers: [vesper], roll: 18, dice: 9 });
    },
    async ({ player }) => api(player, "bluff.read", ...(await tokens(player, "Guard"))),
    async ({ gm, other }) => {
      await expect(cards(gm).last()).toContainText(other ? "Guard is bluffing" : "Guard is not bluffing");
      await gm.getByLabel("What their character feels").fill("It sounds about right to you.");
      await button(cards(gm).last(), "Whisper").click();
      await expect(cards(gm).last()).toContainText("The GM has answered.");
    },
  ],
  "a site": [
    async (game) => {
      await api(game.gm, "site.open");
      const [crew] = await tokens(game.gm, "Rook");
      game.id = await startBluff(game.gm, { blind: true, style: "walkIn", crew: [crew], questions: false });
    },
    async ({ gm, id, other }) => {
      await api(gm, "bluff.deplete", id, { dice: other ? 20 : 1, secret: true });
      if (!other) return;
      for (let beat = 0; beat < 3; beat++) await api(gm, "site.beat");
      expect((await api(gm, "site.view")).heat).toBeGreaterThan(0);
    },
  ],
};

/** What shows that a game's looks were of the right screens, where that is not a ruse's sheet. */
const SIGNS = {
  "a Read": "about right",
  "a debrief": "brazen-chart",
  "the lists that a player is offered": "brazen-outfit",
};

async function sitDown(openTable, other) {
  const table = await openTable({ seed: 7 });
  const [gm, player] = [await table.seat("gm"), await table.seat("player1", { dice3d: true })];
  await player.evaluate(listen);
  if (other) await rename(gm, "Disguised Assassin", "Somebody Else");
  return { table, other, gm, player };
}

/** What the player saw after each step, and after a reload. The table is then cleared for the next game. */
async function play(seats, steps) {
  const game = { ...seats };
  const { table, gm, player } = game;
  const seen = [];
  for (const step of steps) {
    const opened = game.id;
    await step(game);
    await table.settled();
    if (game.id && !opened) await api(player, "sheet", game.id);
    seen.push((await outcome(player, "undo", game.id ?? "none")) + (await glance(player)));
  }
  await table.reload(player);
  await player.evaluate(listen);
  if (game.id) await api(player, "sheet", game.id);
  seen.push(await glance(player));

  await closeWindows(player);
  for (const { id, status } of await api(gm, "list")) if (status === "running") await api(gm, "end", id);
  await gm.evaluate(async () => {
    // Dice that one game did not need must not fall in the next.
    while (standIn.queuedDice().length > 0) await new Roll("1d6").evaluate();
  });
  return seen;
}

test("twin games give a player the same pages, hooks, messages, sounds and badges", async ({ openTable }) => {
  test.slow();
  const twins = [await sitDown(openTable, false), await sitDown(openTable, true)];
  const playBoth = async (steps) => [await play(twins[0], steps), await play(twins[1], steps)];

  await test.step("but catch a planted leak: a sound for each secret step", async () => {
    for (const { player } of twins)
      await player.evaluate(() =>
        Hooks.on("updateActor", () => foundry.audio.AudioHelper.play({ src: CONFIG.sounds.dice })),
      );
    const [first, second] = await playBoth(GAMES.bluff.slice(0, 2));
    expect(second[0]).toBe(first[0]);
    expect(second[1]).not.toBe(first[1]);
  });

  for (const [kind, steps] of Object.entries(GAMES)) {
    await test.step(`of ${kind}`, async () => {
      const [first, second] = await playBoth(steps);
      first.forEach((look, step) => expect(second[step], `after step ${step + 1}`).toBe(look));
      expect(first.join()).toContain(SIGNS[kind] ?? "brazen-sheet");
    });
  }
});
