import {
  api,
  band,
  button,
  more,
  newestCard,
  notifications,
  openFromHud,
  sheet,
  startBluff,
  inParts,
  token,
  total,
  trouble,
  undo,
  walkIn,
} from "../support/brazen.js";
import { expect, queueDice, ready, test } from "../support/table.js";

const choose = (gm, name) => sheet(gm).locator("[data-action=select]", { hasText: name }).click();

async function openBluff(gm, options) {
  const id = await walkIn(gm, options);
  await api(gm, "sheet", id);
  return id;
}

/** Starts a combat in which these tokens act in this order. */
async function fight(gm, names) {
  await gm.evaluate(async (names) => {
    const combatants = names.map((name, index) => {
      const { id: tokenId, actorId } = standIn.token(name).document;
      return { tokenId, actorId, sceneId: canvas.scene.id, initiative: 10 - index };
    });
    await game.combat?.delete();
    window.combat = await Combat.create({ scene: canvas.scene.id, active: true, combatants });
    await window.combat.startCombat();
  }, names);
  return () => gm.evaluate(() => window.combat.nextTurn().then(() => undefined));
}

const overflow = (locator, side) =>
  locator.evaluate((each, side) => each[`scroll${side}`] - each[`client${side}`], side);

test(
  "the GM's sheet and card @versions",
  inParts(["gm"], {
    "the GM changes a face, the total, a threshold and a bracket, and each is a step": async (table, gm) => {
      await openBluff(gm, { questions: false });
      await sheet(gm).getByText("Rules and numbers").click();
      await sheet(gm).getByLabel("New face").fill("6");
      await button(sheet(gm), "Set die").click();
      await expect(total(sheet(gm))).toHaveText("38");
      await sheet(gm).getByRole("textbox", { name: "Total" }).fill("25");
      await button(sheet(gm), "Set total").click();
      await expect(sheet(gm).locator(".brazen-operator")).toHaveText("−13");
      await undo(sheet(gm)).click();
      await expect(sheet(gm).getByRole("textbox", { name: "Total" })).toHaveValue("38");

      await choose(gm, "Guard");
      await sheet(gm).getByLabel("Threshold").fill("39");
      await gm.keyboard.press("Enter");
      await expect(newestCard(gm)).toContainText("The GM adjusts Guard. Threshold: 10 → 39.");
      await expect(band(sheet(gm), "exposed")).toHaveText(["Guard"]);
      await button(sheet(gm), "Read sheet again").click();
      await expect(sheet(gm).getByLabel("Threshold")).toHaveValue("10");
      await expect(band(sheet(gm), "exposed")).toHaveText(["Guard"]);

      await choose(gm, "Sergeant");
      await expect(sheet(gm)).toContainText("Sergeant resists with INT 22.");
      await sheet(gm).locator("select[name^=bracket]").selectOption("doubtful");
      await button(sheet(gm), "Apply").click();
      await expect(band(sheet(gm), "doubtful")).toHaveText(["Sergeant"]);
      await button(sheet(gm), "It works").click();
      await expect(newestCard(gm)).toContainText("Guard talks Sergeant round.");
      await button(sheet(gm), "Believes again").click();
      await expect(band(sheet(gm), "doubtful")).toHaveText(["Sergeant"]);
    },

    "the die of an unexpected meeting leaves after the bluffer's second turn in the tracker": async (
      table,
      gm,
    ) => {
      await openBluff(gm, { dice: -1, picks: ["unexpectedMeeting"] });
      const nextTurn = await fight(gm, ["Vesper", "Guard"]);
      await nextTurn();
      await nextTurn();
      await expect(sheet(gm)).toContainText("A turn passes.");
      await expect(sheet(gm).locator(".brazen-die.apart")).toHaveCount(1);
      await nextTurn();
      await expect(total(sheet(gm))).toHaveText("27");
    },

    "one click halves a convinced NPC's DCV, until an undo, a drop or the end of their Phase": async (
      table,
      gm,
    ) => {
      const id = await openBluff(gm);
      const dcv = () => gm.evaluate(() => standIn.token("Guard").actor.system.characteristics.dcv.max);
      const full = await dcv();
      const nextTurn = await fight(gm, ["Guard", "Vesper"]);
      await choose(gm, "Guard");
      for (const lift of [() => api(gm, "undo", id), nextTurn, () => api(gm, "bluff.slip", id)]) {
        await button(sheet(gm), "Apply ½ DCV").click();
        await expect.poll(dcv).toBe(full / 2);
        await lift();
        await expect.poll(dcv).toBe(full);
      }
    },

    "½ DCV stands back while another effect multiplies DCV": async (table, gm) => {
      const guard = await token(gm, "Guard");
      await api(gm, "sheet", await walkIn(gm));
      await gm.locator(".brazen-sheet [data-action=select]", { hasText: "Guard" }).click();
      await gm.locator(".brazen-sheet [data-action=unguard]").click();
      const ourChanges = () =>
        gm.evaluate((uuid) => {
          const ours = fromUuidSync(uuid).actor.effects.find((effect) => effect.flags.brazen);
          return (game.release.generation >= 14 ? ours?.system : ours)?.changes.length;
        }, guard);
      await expect.poll(ourChanges).toBe(1);

      const prone = await gm.evaluate(async (uuid) => {
        const half = { key: "system.characteristics.dcv.max", value: "0.5" };
        const changes =
          game.release.generation >= 14
            ? { system: { changes: [{ ...half, type: "multiply" }] } }
            : { changes: [{ ...half, mode: 1 }] };
        const [effect] = await fromUuidSync(uuid).actor.createEmbeddedDocuments("ActiveEffect", [
          { name: "Prone", ...changes },
        ]);
        return effect.id;
      }, guard);
      await expect.poll(ourChanges).toBe(0);
      await gm.evaluate(
        async ([uuid, id]) =>
          void (await fromUuidSync(uuid).actor.deleteEmbeddedDocuments("ActiveEffect", [id])),
        [guard, prone],
      );
      await expect.poll(ourChanges).toBe(1);
    },

    "text in the sheet's number field is marked, and survives another's step": async (table, gm) => {
      const id = await walkIn(gm);
      await api(gm, "sheet", id);
      await sheet(gm).getByText("Rules and numbers").click();
      const dice = sheet(gm).getByRole("textbox", { name: "Total" });
      await dice.fill("some");
      await button(sheet(gm), "Set total").click();
      await expect(dice).toHaveAccessibleDescription(/“some” is not a whole number/);
      await api(gm, "bluff.slip", id);
      await expect(total(sheet(gm))).toHaveText("21");
      await expect(dice).toHaveValue("some");
      await expect(dice).toBeFocused();
      await button(sheet(gm), "Trouble").click();
      await gm.getByLabel("Dice", { exact: true }).fill("some");
      await gm.keyboard.press("Enter");
      await expect(gm.getByLabel("Dice", { exact: true })).toHaveAccessibleDescription(
        /“some” is not a number/,
      );
    },

    "a card with 12 observers and 60 dice fits the sidebar": async (table, gm) => {
      const observers = Array.from({ length: 11 }, (_, index) => ({
        name: `Laboratory assistant ${index}`,
        int: 20 * index,
        perception: 99,
      }));
      await startBluff(
        gm,
        { observers: [...observers, await token(gm, "Guard")], dice: 50, pace: "direct" },
        [1, 1, 1],
      );
      await expect(newestCard(gm).locator(".brazen-total")).toContainText("60 dice");
      const { scrollWidth, clientWidth } = await newestCard(gm).evaluate((card) => ({
        scrollWidth: card.scrollWidth,
        clientWidth: card.clientWidth,
      }));
      expect(clientWidth).toBeLessThan(300);
      expect(scrollWidth).toBe(clientWidth);
    },

    "with 12 observers the card stays short and the sheet fits 1366×768, and Roll is always in sight": async (
      table,
      gm,
    ) => {
      await gm.setViewportSize({ width: 1366, height: 768 });
      const people = (first, ints) =>
        ints.map((int, index) => ({ name: `Technician ${first + index}`, int, perception: 99 }));
      const id = await startBluff(
        gm,
        {
          style: "walkIn",
          claim: "We are from Personnel",
          crew: [{ subject: await token(gm, "Rook"), quiet: true }],
          observers: people(1, [5, 15, 25, 35, 35, 35, 35, 35, 35, 35, 35, 35]),
          picks: ["demand.reasonable", "means.demonstrated"],
          dice: 2,
        },
        [1, 1, 1, ...Array(11).fill(4)],
      );
      await api(gm, "sheet", id);
      const fits = async (points, height) => {
        await expect(total(newestCard(gm))).toHaveText(points);
        await expect(total(sheet(gm))).toHaveText(points);
        expect((await newestCard(gm).boundingBox()).height).toBeLessThan(height);
        expect(await overflow(newestCard(gm), "Width")).toBe(0);
        expect(await overflow(sheet(gm).locator(".brazen-scroll"), "Height")).toBe(0);
      };
      await fits("44", 300);
      await expect(newestCard(gm).getByRole("button")).toHaveText([
        "Vesper",
        "Rook",
        "Next room",
        "Stay",
        "Trouble",
        "",
        "Undo: Opening",
      ]);
      await queueDice(gm, [3, 3]);
      await button(newestCard(gm), "Trouble in secret").click();
      await fits("38", 330);
      await trouble(newestCard(gm));
      await expect(newestCard(gm)).toContainText("ask pointed questions");
      await fits("30", 430);

      await sheet(gm).locator("[data-action=close]").click();
      const dialog = await openFromHud(gm, "Vesper", ["Guard", "Sergeant"]);
      await more(dialog);
      await gm.setViewportSize({ width: 1366, height: 650 });
      await expect(button(dialog, "Roll")).toBeInViewport({ ratio: 1 });
      await gm.setViewportSize({ width: 1024, height: 700 });
      await gm.addStyleTag({ content: "html { font-size: 20px }" });
      await dialog.locator("[data-fold=rules] > summary").click();
      await expect(button(dialog, "Roll")).toBeInViewport({ ratio: 1 });
    },
  }),
);

test(
  "two GMs",
  inParts(["gm", "gm2"], {
    "a click on a card that another GM has overtaken is refused as out of date": async (
      table,
      slow,
      quick,
    ) => {
      const id = await walkIn(quick);
      await slow.evaluate(() => standIn.manualDice(true));
      await button(newestCard(slow), "Trouble in secret").click();
      await api(quick, "bluff.slip", id);
      await expect(total(newestCard(slow))).toHaveText("21");
      // The physical dice that the first click asked for are only now read off.
      for (const face of await slow.locator("dialog input").all()) await face.fill("1");
      await slow.keyboard.press("Enter");
      await expect(notifications(slow)).toContainText("out of date");
      expect((await api(slow, "view", id)).total).toBe(21);
    },

    "a GM's physical dice are asked for on their own client, and hold up no other GM": async (
      table,
      gm,
      referee,
    ) => {
      const id = await walkIn(referee);
      await table.settled();
      await gm.evaluate(() => standIn.manualDice(true));
      const reinforced = api(gm, "bluff.reinforce", id);
      await expect(gm.locator("dialog input")).toHaveCount(2);
      await api(referee, "bluff.slip", id);
      for (const face of await gm.locator("dialog input").all()) await face.fill("5");
      await gm.keyboard.press("Enter");
      await reinforced;
      expect((await api(gm, "view", id)).total).toBe(31);
    },
  }),
);

test("the practice table plays the article's example at the press of a button @once", async ({ table }) => {
  const page = await table.newPage("both");
  await page.goto(table.url);
  for (const name of ["gm", "player1"]) await ready(page.frame(name));
  await button(page, "Play the article's 17-dice example").click();
  await expect(sheet(page.frame("gm"))).toContainText("= 17; halved 8: 8 dice.");
  await expect(total(newestCard(page.frame("player1")))).toHaveText("33");
});
