import { expect, heard, listen, test } from "./probe.js";

test.describe("what can change under a module", { tag: "@once" }, () => {
  test("a pre hook runs for the writer alone and can alter or stop a write; an import replaces all unasked", async ({
    table,
  }) => {
    const [gm, player] = [await table.seat("gm"), await table.seat("player1")];
    await listen(player, "preUpdateActor", "preCreateActor", "preDeleteActor");
    const result = await gm.evaluate(async () => {
      const actor = game.actors.getName("Vesper");
      const file = JSON.stringify({
        ...actor.toObject(),
        flags: { world: { old: 1 } },
        items: [],
        ownership: {},
      });
      Hooks.once("preUpdateActor", (_, changes) => void (changes.flags.probe.b = 2));
      await actor.setFlag("probe", "a", 1);
      Hooks.once("preCreateActor", (pending) => void pending.updateSource({ name: "Renamed" }));
      const copy = await Actor.create(actor.toObject());
      for (const hook of ["preCreateActor", "preUpdateActor", "preDeleteActor"]) Hooks.on(hook, () => false);
      const stopped = [
        await Actor.create(actor.toObject()),
        await actor.update({ name: "No" }),
        await actor.delete(),
      ];
      await actor.importFromJSON(file);
      return [copy.name, copy.flags, stopped];
    });
    expect(result).toEqual(["Renamed", { probe: { a: 1, b: 2 } }, [undefined, undefined, undefined]]);
    await table.settled();
    expect(await heard(player)).toEqual([]);
    expect(
      await player.evaluate(() => {
        const { name, flags, items, isOwner } = game.user.character;
        return [name, flags, items.size, isOwner];
      }),
    ).toEqual(["Vesper", { world: { old: 1 } }, 0, true]);
  });

  test("a resized token is only refreshed, a teleported one is made anew, and a new scene clears the layers", async ({
    table,
  }) => {
    const gm = await table.seat("gm");
    await listen(gm, "drawToken", "createToken", "deleteToken");
    const result = await gm.evaluate(async () => {
      const { document, actor } = standIn.token("Guard");
      const refreshed = new Promise((resolve) => Hooks.once("refreshToken", (_, flags) => resolve(flags)));
      await document.update({ width: 2, height: 2 });
      const { refreshSize } = await refreshed;
      await actor.setFlag("probe", "a", 1);
      const line = canvas.controls.addChild(new PIXI.Graphics().lineStyle(4).moveTo(0, 0).lineTo(9, 9));
      const cellar = await Scene.create({ name: "Cellar" });
      const moved = await standIn.teleport(document, cellar);
      await cellar.view();
      return [
        refreshSize,
        fromUuidSync(actor.uuid),
        moved.actor.flags.probe.a,
        line.destroyed,
        cellar.active,
      ];
    });
    expect(result).toEqual([true, null, 1, true, false]);
    expect((await heard(gm)).map(([hook]) => hook)).toEqual(["createToken", "deleteToken", "drawToken"]);
  });

  test("on v14 a wall test knows one level and no floor, and never range or darkness", async ({
    openTable,
  }) => {
    const gm = await (await openTable({ foundry: 14 })).seat("gm");
    const result = await gm.evaluate(async () => {
      const { scene } = canvas;
      const [vesper, guard] = ["Vesper", "Guard"].map((name) => standIn.token(name).document);
      const level = await standIn.addLevel(scene, "Upstairs");
      await guard.update({ level, elevation: 20 });
      await scene.createEmbeddedDocuments("Wall", [{ c: [350, 600, 350, 1100], levels: [level] }]);
      await scene.update({ environment: { darknessLevel: 1, globalLight: { enabled: false } } });
      const ends = [vesper.getCenterPoint(), guard.getCenterPoint()];
      const blocked = (more) =>
        CONFIG.Canvas.polygonBackends.sight.testCollision(...ends, { type: "sight", mode: "any", ...more });
      const dark = canvas.effects.testInsideLight(ends[1]);
      await vesper.update({ "light.dim": 6 });
      return {
        walls: [blocked(), blocked({ level: scene.levels.get(level) })],
        // From foot to foot, the line ends on the floor and does not cross it.
        floor: [0, 1].map((eyes) =>
          scene.testSurfaceCollision(...ends.map((end) => ({ ...end, elevation: end.elevation + eyes })), {
            type: "sight",
            mode: "any",
          }),
        ),
        lit: [dark, canvas.effects.testInsideLight(ends[1])],
        range: guard.sight.range,
      };
    });
    expect(result).toEqual({ walls: [false, true], floor: [false, true], lit: [false, true], range: 0 });
  });

  test("Hero's tracker repairs its turn as if a Phase had ended, and its portrait comes late", async ({
    table,
  }) => {
    const gm = await table.seat("gm");
    await gm.evaluate(async () => {
      const entry = (name, initiative) => ({ tokenId: standIn.token(name).id, initiative });
      const combat = await Combat.create({
        scene: canvas.scene.id,
        flags: { hero6efoundryvttv2: { currentSegment: 12 } },
        combatants: [entry("Vesper", 5)],
      });
      await combat.startCombat();
      globalThis.heard = [];
      Hooks.on("updateCombat", (_, changes, { direction, previousCombatantId }) =>
        globalThis.heard.push([
          direction,
          combat.combatants.get(previousCombatantId).name,
          combat.combatant.name,
        ]),
      );
      const repaired = new Promise((resolve) => Hooks.once("updateCombat", resolve));
      await combat.createEmbeddedDocuments("Combatant", [entry("Guard", 9)]);
      await repaired;
      await combat.nextTurn();

      await game.user.update({ character: game.actors.getName("Watcher").id });
      Hooks.on("renderChatMessageHTML", (_, html) =>
        queueMicrotask(() => html.querySelector(".portrait")?.remove()),
      );
      await ChatMessage.create({ content: "Who?", speaker: { alias: "Someone" } });
    });
    expect(await heard(gm)).toEqual([
      [1, "Vesper", "Vesper"],
      [1, "Vesper", "Guard"],
    ]);
    await expect(gm.locator("#chat .portrait")).toHaveText("Watcher");
  });

  test("a round takes the system's time, a status defeats a combatant, and a scene keeps flags", async ({
    openTable,
  }) => {
    const gm = await (await openTable({ system: "dnd5e" })).seat("gm");
    const result = await gm.evaluate(async () => {
      const { document } = standIn.token("Guard");
      const combat = await Combat.create({ scene: canvas.scene.id, combatants: [{ tokenId: document.id }] });
      await combat.startCombat();
      const rounds = [];
      Hooks.on("updateCombat", ({ previous }, { round }, { direction }) =>
        rounds.push([previous.round, round, direction]),
      );
      await combat.nextTurn();
      const { worldTime } = game.time;
      await combat.previousTurn();
      await document.actor.toggleStatusEffect(CONFIG.specialStatusEffects.DEFEATED);
      await canvas.scene.setFlag("probe", "a", 1);
      return [rounds, worldTime, document.combatant.isDefeated, canvas.scene.getFlag("probe", "a")];
    });
    expect(result).toEqual([
      [
        [1, 2, 1],
        [2, 1, -1],
      ],
      6,
      true,
      1,
    ]);
  });

  test("SWADE's B spends a Benny, and a module's binding on it fires as well", async ({ openTable }) => {
    const player = await (await openTable({ system: "swade" })).seat("player1");
    await player.evaluate(() => game.keybindings.set("probe", "note", [{ key: "KeyB" }]));
    await listen(player, "probeKey");
    await player.keyboard.press("b");
    await expect.poll(() => player.evaluate(() => game.user.character.system.bennies.value)).toBe(2);
    expect(await heard(player)).toEqual([["probeKey"]]);
  });
});
