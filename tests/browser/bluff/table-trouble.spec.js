import {
  answerWindow,
  api,
  badges,
  band,
  button,
  cards,
  fromMenu,
  makeMove,
  newestCard,
  notifications,
  openFromHud,
  sheet,
  showEveryone,
  startBluff,
  steps,
  inParts,
  targetBlank,
  token,
  total,
  walkIn,
} from "../support/brazen.js";
import { expect, queueDice, test } from "../support/table.js";

const messageCount = (page) => page.evaluate(() => game.messages.size);
const stepCount = (page, id) =>
  page.evaluate(
    (id) =>
      Object.values(game.actors.getName("Vesper").flags.brazen.ledgers[id].pages).flatMap(Object.keys).length,
    id,
  );
const log = (page) => cards(page).evaluateAll((all) => all.map((card) => card.outerHTML));

test(
  "secrets and slow lines",
  inParts(
    [
      ["gm", { dice3d: true }],
      ["player1", { dice3d: true }],
    ],
    {
      "a secret depletion gives players no dice, pip or sound, unless a setting lets them hear it": async (
        table,
        gm,
        player,
      ) => {
        const id = await walkIn(gm);
        const noticed = (page) =>
          page.evaluate(() => [standIn.dice3d, standIn.pips, standIn.sounds].map(({ length }) => length));
        await expect.poll(async () => (await noticed(player))[0]).toBe(2);
        const before = await noticed(player);
        await queueDice(gm, [6, 5]);
        await api(gm, "bluff.deplete", id, { secret: true });
        await expect.poll(async () => (await noticed(gm))[0]).toBe(3);
        await expect(total(newestCard(player))).toHaveText("?");
        await table.settled();
        expect(await noticed(player)).toEqual(before);
        await expect(player.locator("#chat .chat-message")).toHaveCount(1);
        await expect(player.locator("#chat")).not.toContainText(/22|2d6|privately/);

        await gm.evaluate(() => game.settings.set("brazen", "secretSound", true));
        await api(gm, "bluff.deplete", id, { secret: true });
        await expect.poll(() => noticed(player)).toEqual(before.with(2, before[2] + 1));
      },

      "a request that is rolled for says nothing until its dice have landed": async (table, gm, player) => {
        const id = await walkIn(gm);
        await api(player, "bluff.reinforce", id);
        await expect(cards(player).last()).toContainText("Waiting for the GM.");
        await player.evaluate(() => standIn.holdDice3d());
        await queueDice(gm, [1, 1, 1, 2, 2, 2]);
        await button(gm, "Roll for it").click();
        await expect(total(newestCard(gm))).toHaveText("39");
        await table.settled();
        await expect(player.locator("#chat")).not.toContainText(/won|→ 39/);
        await player.evaluate(() => standIn.releaseDice3d());
        await expect(cards(player).last()).toContainText("Rolled for it, and won 3 dice.");
      },

      "three clicks on Approve over a slow line count once, and so does a double click on Stay": async (
        table,
        gm,
        player,
      ) => {
        const id = await walkIn(gm);
        await api(player, "bluff.reinforce", id, { dice: 3 });
        let release;
        table.onNextWrite({ delay: new Promise((resolve) => (release = resolve)) });
        for (let click = 0; click < 3; click++) await button(gm, "Approve").click();
        release();
        await expect(cards(player).nth(1)).toContainText("Approved: 3 dice.");
        await expect(newestCard(gm)).toContainText("12 dice");
        await api(gm, "sheet", id);
        await button(sheet(gm), "Stay").dblclick({ delay: 150 });
        await expect(sheet(gm)).toContainText("11 dice");
        await api(gm, "reveal", id);
        expect(await stepCount(gm, id)).toBe(3);
      },

      "a player who joins late in a veiled bluff sees what one who stayed sees, in old cards too": async (
        table,
        gm,
        stayed,
      ) => {
        const id = await walkIn(gm);
        await api(gm, "bluff.slip", id);
        await api(gm, "undo", id);
        await expect(newestCard(stayed)).toContainText("The GM took a step back: Slip.");
        await api(gm, "bluff.meet", id, [await token(gm, "Director")]);
        await api(gm, "bluff.deplete", id, { secret: true });
        await api(gm, "bluff.reinforce", id);
        await api(gm, "bluff.slip", id);
        await expect(newestCard(stayed)).toContainText("slips up");
        const late = await table.seat("player1");
        await expect(cards(late)).toHaveCount(2);
        expect(await log(late)).toEqual(await log(stayed));
        await expect(steps(cards(late).first())).toHaveCount(1);
        await expect(steps(cards(late).last())).toContainText([
          "Director",
          "behind the screen",
          "reinforces",
          "slips up",
        ]);
      },
    },
  ),
);

test(
  "players",
  inParts(["gm", "player1", "player2"], {
    "a player is refused a GM's action and another's bluff, by name": async (table, gm, owner, other) => {
      const id = await walkIn(gm, { crew: [], dice: -1 });
      await table.settled();
      for (const call of ["bluff.deplete", "undo", "reveal", "end"]) {
        await expect(api(owner, call, id)).rejects.toThrow("Only a GM can do that");
      }
      await expect(api(other, "bluff.reinforce", id)).rejects.toThrow("That character is not yours");
      await expect(api(owner, "bluff.reinforce", id, { dice: "lots" })).rejects.toThrow(
        "“lots” is not a number of six-sided dice",
      );
      await expect(api(gm, "bluff.deplete", id, 3)).rejects.toThrow("“options”");
      await expect(api(gm, "bluff.deplete", id, { dice: -1 })).rejects.toThrow("from 1 to 200");

      // A request that another player forges is no card, and has no Approve.
      await other.evaluate(
        (ruse) =>
          ChatMessage.create({ content: "Please", flags: { brazen: { ruse, note: { text: "", dice: 9 } } } }),
        id,
      );
      await expect(gm.locator("#chat")).toContainText("Please");
      await api(gm, "reveal", id);
      await expect(cards(gm)).toHaveCount(1);
      expect((await api(gm, "view", id)).total).toBe(33);
    },

    "a declined proposal says so and keeps no empty strip, and one who has left cannot be approved": async (
      table,
      gm,
      owner,
      other,
    ) => {
      await button(await openFromHud(owner, "Vesper", ["Guard"]), "Propose").click();
      await gm.locator("[id^=brazen-bluff] [data-action=close]").click();
      await button(newestCard(gm), "Decline").click();
      await expect(cards(owner).last()).toContainText("The GM declines the proposal.");
      await expect(cards(owner).locator("[data-prompt]")).toHaveCount(0);

      const id = await walkIn(gm);
      await table.settled();
      await api(other, "bluff.reinforce", id);
      await expect(button(gm, "Approve")).toBeVisible();
      await api(gm, "sheet", id);
      await button(sheet(gm), "Rook leaves the crew").click();
      await expect(cards(gm).last().getByRole("button")).toHaveText(["Decline"]);
    },

    "every button that a player is shown works for them": async (table, gm, owner, other) => {
      await walkIn(gm, { crew: [], dice: -1 });
      for (const [player, offered] of [
        [owner, [/Reinforce/, /Work on/, "Ask the GM to reinforce", "Get out", "Open sheet"]],
        [other, ["Open sheet"]],
      ]) {
        await newestCard(player)
          .locator("details")
          .evaluateAll((all) => all.forEach((fold) => (fold.open = true)));
        await expect(newestCard(player).getByRole("button")).toHaveText(offered);
        await button(newestCard(player), "Open sheet").click();
        await expect(total(sheet(player))).toHaveText("33");
        await expect(sheet(player).locator("[data-ruse] button")).toHaveText(offered.slice(0, -1));
      }
      await fromMenu(sheet(owner), "Ask the GM to reinforce");
      await answerWindow(owner);
      await expect(cards(owner).last()).toContainText("Waiting for the GM.");
      await expect(cards(other)).toHaveCount(1);
      await makeMove(owner, "Work on");
      // Her move is made, so all that the GM can do with her request is to decline it.
      await expect(cards(gm).last().getByRole("button")).toHaveText(["Decline"]);
      for (const player of [owner, other])
        expect(await player.evaluate(() => standIn.notifications)).toEqual([]);
    },
  }),
);

test(
  "names, and what a bluff refers to",
  inParts(["gm", "player1"], {
    "players read a token's shown name, never an actor's, and nothing of a hidden one": async (
      table,
      gm,
      player,
    ) => {
      await gm.evaluate(() => game.user.update({ character: game.actors.getName("Disguised Assassin").id }));
      const observers = [
        await token(gm, "Watcher"),
        await token(gm, "Guard", 1),
        await token(gm, "Doctor Halloran"),
      ];
      await showEveryone(gm);
      const id = await startBluff(gm, { observers });
      await api(player, "sheet", id);
      await expect(sheet(player).locator(".brazen-track .brazen-label")).toHaveText(["Guard", "Someone"]);
      await expect(newestCard(gm)).toContainText("Watcher");
      await expect(newestCard(player)).toContainText("more for Someone");
      const known = await player.evaluate(
        () => document.querySelector("#chat").innerHTML + game.messages.contents[0].content,
      );
      expect(
        known + (await sheet(player).innerHTML()) + JSON.stringify(await api(player, "view", id)),
      ).not.toMatch(/Assassin|Watcher|Halloran/);
    },

    "stats are found on a sheet whose skills have German names": async (table, gm, player) => {
      await gm.evaluate(async () => {
        const rename = (actor, from, name) =>
          game.actors.getName(actor).items.getName(from).update({ name, "system.ALIAS": name });
        await rename("Sergeant", "Perception", "Wahrnehmung");
        await rename("Rook", "Persuasion", "Überreden");
        await rename("Vesper", "Bluff", "Bluffen");
        await game.settings.set("brazen", "bluffName", "bluffen");
      });
      const dialog = await openFromHud(gm, "Vesper", ["Sergeant"]);
      await expect(dialog.getByLabel("Skill roll")).toHaveValue("13-");
      await expect(dialog.getByLabel("Perception")).toHaveValue("12");
      await queueDice(gm, [3, 3, 3]);
      await button(dialog, "Roll").click();
      await expect(newestCard(player)).toContainText("A roll of 9 against 13-");
      await api(gm, "bluff.open", await token(gm, "Rook"));
      await expect(button(gm, "Use Persuasion 12-")).toBeVisible();
    },

    "three unlinked tokens of one actor are three observers, and each bluffs on its own ledger": async (
      table,
      gm,
      player,
    ) => {
      await gm.evaluate(() =>
        canvas.scene.createEmbeddedDocuments("Token", [
          { ...standIn.token("Technician").document.toObject(), x: 300, y: 400 },
        ]),
      );
      const observers = await Promise.all([0, 1, 2].map((nth) => token(gm, "Technician", nth)));
      const listed = async () => (await api(gm, "list")).map((view) => view.id);
      const id = await walkIn(gm, { observers }, [1, 1, 1, ...Array(9).fill(4)]);
      await api(player, "sheet", id);
      await expect(band(sheet(player), "convinced")).toHaveText([
        "Technician 1",
        "Technician 2",
        "Technician 3",
      ]);
      await api(gm, "sheet", id);
      await sheet(gm).getByText("Technician 3", { exact: true }).hover();
      expect(
        await gm.evaluate(() =>
          [0, 1, 2].map((nth) => !!standIn.token("Technician", nth).getChildByName("brazen-highlight")),
        ),
      ).toEqual([false, false, true]);

      const base = await gm.evaluate(() => game.actors.getName("Technician").uuid);
      const ids = [await startBluff(gm, { bluffer: base }), await startBluff(gm, { bluffer: observers[0] })];
      await gm.evaluate(() =>
        canvas.scene.createEmbeddedDocuments("Token", [standIn.token("Technician").document.toObject()]),
      );
      await table.reload(gm);
      expect(await listed()).toEqual([id, ...ids]);
      await gm.evaluate((uuid) => fromUuidSync(uuid).delete(), observers[0]);
      expect(await listed()).toEqual([id, ids[0]]);
    },

    "what a ruse refers to can be renamed, copied and deleted, and a card can be on screen twice": async (
      table,
      gm,
      player,
    ) => {
      const id = await walkIn(gm);
      await player.waitForFunction(() => game.messages.size === 1);
      await player.locator("#chat .chat-message").click({ button: "right", position: { x: 100, y: 10 } });
      await player.getByText(/Pop ?out/i).click();
      await gm.evaluate(async () => {
        const vesper = game.actors.getName("Vesper");
        await Actor.create(vesper.toObject());
        await vesper.update({ name: "Someone Else" });
        await standIn.token("Guard").document.delete();
        await game.actors.getName("Sergeant").delete();
      });
      await api(gm, "bluff.deplete", id, { dice: 1, method: "lowest" });
      await expect(total(player.locator(".brazen-card"))).toHaveText(["32", "32"]);
      await expect(band(newestCard(player), "convinced")).toHaveText(["Guard", "Sergeant"]);
      expect(await api(player, "list")).toHaveLength(1);

      await gm.evaluate(() => game.messages.contents[0].delete());
      await api(gm, "bluff.deplete", id, { dice: 1, method: "lowest" });
      await expect(total(newestCard(player))).toHaveText("31");

      await gm.evaluate(() => game.actors.getName("Someone Else").delete());
      await expect(cards(player)).toHaveCount(0);
      await expect(player.locator("#chat")).toContainText("Total 32 → 31.");
      await expect.poll(() => badges(player)).toEqual([]);
      await expect(api(gm, "bluff.slip", id)).rejects.toThrow("There is no such ruse");
    },
  }),
);

test("with two GMs and two tabs, a reinforcement is one roll, one step and one line, and a minute one point", async ({
  table,
}) => {
  const gms = [await table.seat("gm"), await table.seat("gm"), await table.seat("gm2")];
  const player = await table.seat("player1");
  const id = await walkIn(gms[0], { erosion: "minute" });
  await api(player, "bluff.reinforce", id, { text: "A nod" });
  await queueDice(gms[1], [1, 1]);
  await button(gms[1], "Approve").click();
  await expect(total(newestCard(player))).toHaveText("35");
  await gms[0].evaluate(() => game.time.advance(60));
  await expect(total(newestCard(player))).toHaveText("34");
  // The referee takes requests in order, so once each tab's next one is answered its report of the clock was too.
  for (const gm of gms) await api(gm, "reveal", id);
  expect([await stepCount(player, id), await messageCount(player)]).toEqual([3, 2]);
});

test("with no GM online a request to reinforce waits, says so, and is found on return", async ({ table }) => {
  let gm = await table.seat("gm");
  const player = await table.seat("player1");
  const id = await walkIn(gm);
  await gm.close();
  await player.waitForFunction(() => !game.users.activeGM);
  await fromMenu(newestCard(player), "Ask the GM to reinforce");
  await player.getByLabel("What does your character do?").fill("I whistle");
  await player.keyboard.press("Enter");
  await expect(notifications(player)).toContainText("No GM is online. Your request waits");

  const dialog = await openFromHud(player, "Vesper", ["Guard"]);
  await dialog.getByLabel("The claim").fill("Fire drill");
  await button(dialog, "Propose").click();
  await expect(dialog.getByRole("alert")).toContainText("No GM is online");
  await expect(dialog.getByLabel("The claim")).toHaveValue("Fire drill");

  gm = await table.seat("gm");
  await button(gm, "Decline").click();
  await expect(cards(player).last()).toContainText("Declined.");
  expect((await api(player, "view", id)).total).toBe(33);
});

test("names in every script, and names that look like markup, stay text everywhere", async ({
  table,
  openTable,
}) => {
  const [gm, player] = [await table.seat("gm"), await table.seat("player1")];
  const names = [
    "<img src=x class=planted>",
    "[[/r 1d20]] @UUID[Actor.x]{y}",
    "{name} $& {{claim}}",
    "حارس",
    "守衛 🕵️",
    "a.b.-=c",
  ];
  const id = await startBluff(gm, {
    claim: names.join(" "),
    observers: names.map((name) => ({ name, int: 5 })),
    dice: 30,
  });
  await api(player, "bluff.reinforce", id, { text: names[0] + names[1] });
  await api(gm, "sheet", id);
  await expect(api(gm, "bluff.meet", id, [{ name: `${names[0]}!` }])).rejects.toThrow(
    `${names[0]}! has no INT`,
  );
  await targetBlank(gm, names[0]);
  await button(sheet(gm), "Meet targets").click();
  await expect(notifications(gm)).toContainText(`${names[0]} has no INT`);
  for (const name of names) await expect(newestCard(player).locator(".brazen-tally")).toContainText(name);
  const off = await (await openTable({ world: await table.exportWorld(), moduleActive: false })).seat("gm");
  await expect(off.locator("#chat")).toContainText(names[0]);
  for (const page of [gm, player, off])
    await expect(page.locator(".planted, .inline-roll, #chat .content-link")).toHaveCount(0);
});
