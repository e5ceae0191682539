import { town } from "../../host/worlds/town.js";
import { expect, queueDice, test } from "./probe.js";

test.describe("the d20 systems", { tag: "@once" }, () => {
  test("dnd5e asks, can be cancelled, loses advantage to `false`, and posts for a group", async ({
    openTable,
  }) => {
    const gm = await (await openTable({ system: "dnd5e" })).seat("gm");
    const roll = async ([name, config, configure]) => {
      const rolls = await game.actors
        .getName(name)
        .rollSkill({ skill: "dec", ...config }, { configure }, { create: false });
      return rolls && [rolls[0].total, rolls[0].d20.total, rolls[0].hasAdvantage];
    };
    await queueDice(gm, [4, 15, 4, 15, 4, 12, 3, 9]);
    const asked = gm.evaluate(roll, ["Linnet"]);
    await gm.getByLabel("Situational bonus").fill("-1");
    await gm.getByRole("button", { name: "Advantage", exact: true }).click();
    expect(await asked).toEqual([19, 15, true]);
    const cancelled = gm.evaluate(roll, ["Linnet"]);
    await gm.getByLabel("Close Window").click();
    expect(await cancelled).toBeNull();

    await gm.evaluate(() =>
      game.actors
        .getName("Linnet")
        .update({ "system.skills.dec.roll.mode": 1 })
        .then(() => {}),
    );
    expect(await gm.evaluate(roll, ["Linnet", {}, false])).toEqual([20, 15, true]);
    expect(await gm.evaluate(roll, ["Linnet", { advantage: false }, false])).toEqual([9, 4, false]);
    const guard = await gm.evaluate(async () => {
      const actor = game.actors.getName("Guard");
      await actor.toggleStatusEffect("poisoned");
      await actor.update({ "system.attributes.exhaustion": 1 });
      return actor.system.skills;
    });
    expect([guard.ins.passive, guard.ins.roll.mode, guard.dec.total]).toEqual([5, 0, 0]);
    expect(await gm.evaluate(roll, ["Guard", {}, false])).toEqual([1, 3, false]);
    for (const name of ["Wagon", "The Company"])
      expect(await gm.evaluate(roll, [name, {}, false])).toBeNull();
    await expect(gm.locator("#chat .message-content")).toHaveText([/The Company/]);

    const shapes = await gm.evaluate(async () => {
      const seen = [];
      for (const { document } of ["Linnet", "Guard"].map((name) => standIn.token(name))) {
        const { actorId } = document;
        const flags = JSON.stringify(document.actor.flags);
        await document.actor.transformInto(game.actors.getName("Royal Envoy"));
        await document.actor.setFlag("probe", "a", 1);
        seen.push([document.name, document.actorId === actorId, game.actors.size]);
        const { actorLink } = document;
        const reverted = await document.actor.revertOriginalForm();
        const token = actorLink ? document : reverted;
        const kept = canvas.scene.tokens.has(document.id);
        seen.push([token.name, JSON.stringify(token.actor.flags) === flags, game.actors.size, kept]);
      }
      return seen;
    });
    expect(shapes).toEqual([
      ["Linnet (Royal Envoy)", false, 13],
      ["Linnet", true, 12, true],
      ["Guard (Royal Envoy)", true, 12],
      ["Guard", true, 12, false],
    ]);
  });

  test("dnd5e rolls tools, marks a raised die as rerolled, and reads keys and modes in its own way", async ({
    openTable,
  }) => {
    const player = await (await openTable({ system: "dnd5e" })).seat("player3");
    await queueDice(player, [4, 15, 1, 6, 7, 3]);
    const rolled = await player.evaluate(async () => {
      const actor = game.user.character;
      await actor.update({ "flags.dnd5e": { reliableTalent: true, halflingLucky: true } });
      const event = { altKey: true, target: document.body };
      const [tool] = await actor.rollToolCheck({ tool: "thief", event }, {}, { create: false });
      const [skill] = await actor.rollSkill({ skill: "arc" }, { configure: false }, { create: false });
      const bare = await actor
        .rollSkill({ skill: "arc", event: { shiftKey: true } })
        .catch(({ name }) => name);
      return [tool.total, tool.d20.results[0], skill.total, bare, Object.keys(actor.system.skills).length];
    });
    const raised = { result: 4, active: false, discarded: true, count: 10, rerolled: true };
    expect(rolled).toEqual([22, raised, 6, "TypeError", 18]);

    const modes = player.evaluate(async () => {
      const message = { create: false };
      let heard;
      Hooks.on(
        "dnd5e.postRollConfiguration",
        (rolls, config, dialog, { rollMode }) => void (heard = rollMode),
      );
      await game.user.character.rollSkill({ skill: "ste" }, {}, message);
      return [message.rollMode, heard];
    });
    await player.getByLabel("Shown as").selectOption("blindroll");
    await player.getByRole("button", { name: "Normal" }).click();
    expect(await modes).toEqual([undefined, "blindroll"]);
  });

  test("pf2e has lores, a secret trait that wins on v14, and familiars that spend their master's points", async ({
    openTable,
  }) => {
    const gm = await (await openTable({ system: "pf2e", foundry: 14 })).seat("gm");
    const result = await gm.evaluate(async () => {
      const linnet = game.actors.getName("Linnet");
      const { label, mod, lore } = linnet.skills["heraldry-lore"];
      const cat = await Actor.create({
        name: "Cat",
        type: "familiar",
        system: { master: { id: linnet.id } },
      });
      await cat.skills.stealth.roll({ skipDialog: true, traits: ["secret"], messageMode: "public" });
      const [message] = game.messages;
      await game.pf2e.Check.rerollFromMessage(message, { resource: "hero-points" });
      return [
        label,
        mod,
        lore,
        message.whisper.length,
        cat.getResource("hero-points"),
        linnet.heroPoints.value,
      ];
    });
    expect(result).toEqual(["Heraldry Lore", 5, true, 2, null, 0]);
  });

  test("pf2e can be cancelled or roll no die, and a Hero Point posts another message", async ({
    openTable,
  }) => {
    const player = await (await openTable({ system: "pf2e" })).seat("player1");
    const cancelled = player.evaluate(() => game.user.character.skills.deception.roll());
    await player.getByLabel("Close Window").click();
    expect(await cancelled).toBeNull();
    await queueDice(player, [1, 12]);
    const result = await player.evaluate(async () => {
      const actor = game.user.character;
      const first = await actor.skills.deception.roll({ skipDialog: true, dc: 9 });
      const [message] = game.messages;
      await game.pf2e.Check.rerollFromMessage(message, { resource: "hero-points" });
      const rules = [
        { key: "SubstituteRoll", selector: "deception", value: 10, required: true },
        { key: "FlatModifier", selector: "deception", value: 4, predicate: ["action:impersonate"] },
      ];
      await actor.createEmbeddedDocuments("Item", [{ name: "Steady", type: "feat", system: { rules } }]);
      const { deception } = actor.skills;
      const steady = await deception.roll({ skipDialog: true, createMessage: false });
      return {
        first: [first.total, first.degreeOfSuccess],
        posted: game.messages.map(({ id, rolls }) => [id === message.id, rolls[0].total]),
        points: actor.heroPoints.value,
        steady: [steady.total, steady.dice.length],
        dcs: [deception, deception.withRollOptions({ extraRollOptions: ["action:impersonate"] })].map(
          ({ dc }) => dc.value,
        ),
      };
    });
    expect(result).toEqual({
      first: [9, 1],
      posted: [[false, 20]],
      points: 0,
      steady: [18, 0],
      dcs: [18, 22],
    });
  });

  test("pf2e has its own settings, and its sheets take only the older header buttons", async ({
    openTable,
  }) => {
    const settings = { "pf2e.metagame_tokenSetsNameVisibility": true };
    const gm = await (await openTable({ system: "pf2e", settings })).seat("gm");
    const result = await gm.evaluate(async () => {
      const [linnet, guard, steward] = ["Linnet", "Guard", "Steward"].map((name) => standIn.token(name));
      const numbers = () => [linnet.actor.skills.deception.mod, guard.actor.perception.dc.value];
      const before = numbers();
      await game.settings.set("pf2e", "proficiencyVariant", true);
      Hooks.on("getHeaderControlsApplicationV2", (sheet, controls) => controls.push({ label: "Newer" }));
      Hooks.on("getActorSheetHeaderButtons", ({ actor }, buttons) => buttons.unshift({ label: actor.name }));
      await steward.actor.sheet.render({ force: true });
      const names = [guard, steward].map(({ document }) => document.playersCanSeeName);
      return [before, numbers(), game.pf2e.settings.tokens.nameVisibility, names];
    });
    expect(result).toEqual([[8, 15], [5, 15], true, [true, false]]);
    await expect(gm.locator(".sheet :is(.header-button, li.header-control)")).toHaveText(["Steward"]);
  });

  test("Anonymous misses an actor's flag on its token, and Visage renames a token", async ({ openTable }) => {
    const table = await openTable({
      system: "pf2e",
      foundry: 14,
      modules: [{ id: "anonymous" }, { id: "visage" }],
    });
    const result = await (
      await table.seat("gm")
    ).evaluate(async () => {
      const [anonymous, visage] = ["anonymous", "visage"].map((id) => game.modules.get(id).api);
      const token = standIn.token("Captain");
      const seen = [anonymous.playersSeeName(token.actor)];
      await anonymous.toggleSeeName(token.actor);
      seen.push(
        anonymous.playersSeeName(token.actor),
        anonymous.playersSeeName(token.document),
        anonymous.getName(token.actor),
      );
      await visage.apply(token, game.actors.getName("Servant").id);
      seen.push(token.name, token.document.flags.visage.originalState.name);
      await visage.revert(token.id);
      return [...seen, token.name];
    });
    expect(result).toEqual([false, true, false, "Unknown npc", "Servant", "Captain", "Captain"]);
  });

  test("a town that was stored under a d20 system, without the newer fields, still opens", async ({
    openTable,
  }) => {
    for (const system of ["dnd5e", "pf2e"]) {
      const world = town.build(system);
      delete world.Scene[0].environment;
      for (const token of world.Scene[0].tokens) delete token.sight;
      const player = await (await openTable({ world })).seat("player1");
      expect(
        await player.evaluate(() => [
          game.user.character.system.skills.prc.passive,
          canvas.scene.environment.darknessLevel,
          standIn.token("Wren").document.sight.range,
        ]),
      ).toEqual([13, 0, 0]);
    }
  });
});
