import { TOWN, badges, button, notifications, startBluff } from "../support/brazen.js";
import { expect, test } from "../support/table.js";
import { seatWithAdapters } from "./adapters.js";

test(
  "a face goes on and comes off, and leaves what someone else changed",
  { tag: "@versions" },
  async ({ table }) => {
    const gm = await seatWithAdapters(table, "gm");
    const seen = await gm.evaluate(async () => {
      const [quill, director] = ["Quill", "Director"].map((name) => standIn.token(name).document);
      const porter = game.actors.getName("Porter");
      const wearer = { token: quill.uuid, actor: quill.actor.uuid };
      const sync = (ruse, model, secret = false) => {
        const face = model && { ...adapters.personAt(model.uuid), id: model.id };
        return adapters.syncFace({ ruse, wearer, face, secret });
      };
      const file = (path) => path?.match(/(\w+)\.\w+$/)[1];
      const look = ({ name, texture, ring, hidden }) =>
        [name, file(texture.src), ring.enabled && file(ring.subject.texture), hidden && "hidden"]
          .filter(Boolean)
          .join(" ");
      const seen = {};
      let writes = 0;
      Hooks.on("updateToken", () => writes++);
      await quill.update({ ring: { enabled: true, subject: { texture: quill.texture.src } } });
      await porter.update({
        prototypeToken: { randomImg: true, "texture.src": porter.img.replace("porter", "porte?") },
      });

      writes = 0;
      await sync("a", director);
      await sync("a", director);
      const { name, img, own } = adapters.personAt(quill.uuid);
      seen.worn = [look(quill), writes, name, file(img), own.name, file(own.img)];
      await sync("b", porter);
      await sync("a");
      seen.laterStays = look(quill);
      await sync("b");
      seen.back = look(quill);

      await sync("a", director);
      await quill.update({ name: "Renamed" });
      await sync("a", director);
      await sync("a");
      seen.renamed = look(quill);

      await sync("a", director);
      const moved = await standIn.teleport(quill, await Scene.create({ name: "Cellar" }));
      await sync("a", undefined, true);
      seen.teleported = [look(moved), moved.flags.brazen.faces];
      return seen;
    });
    expect(seen).toEqual({
      worn: ["Director director", 1, "Director", "director", "Quill", "villain"],
      laterStays: "Porter porter",
      back: "Quill villain villain",
      renamed: "Renamed villain villain",
      teleported: ["Renamed villain villain hidden", []],
    });
    await expect(notifications(gm)).toContainText("has its own face again");
  },
);

test(
  "sight follows light, range, levels and the walls of another scene",
  { tag: "@once" },
  async ({ openTable }) => {
    const gm = await seatWithAdapters(await openTable({ foundry: 14 }), "gm");
    const seen = await gm.evaluate(async () => {
      const { scene } = canvas;
      const [vesper, guard, director] = ["Vesper", "Guard", "Director"].map(
        (name) => standIn.token(name).document,
      );
      const seen = {};
      const note = (when) => (seen[when] = adapters.sees(guard.uuid, vesper.uuid) ?? "unknown");
      note("lit");
      await scene.update({ environment: { darknessLevel: 1, globalLight: { enabled: false } } });
      note("dark");
      seen.offeredInTheDark = adapters.inSightOf(vesper.uuid).length;
      await guard.update({ "sight.range": 2 });
      note("shortDarkvision");
      await guard.update({ "sight.range": 4 });
      note("darkvision");
      await guard.update({ sight: { range: 0, enabled: true } });
      await vesper.update({ "light.dim": 1 });
      note("torch");
      await guard.update({ detectionModes: [{ id: "lightPerception", enabled: true, range: 2 }] });
      note("shortSighted");
      await guard.update({ detectionModes: [] });

      await (await Scene.create({ name: "Cellar" })).view();
      note("darkOffScreen");
      await scene.update({ "environment.globalLight.enabled": true });
      note("litOffScreen");
      seen.wallOffScreen = adapters.sees(director.uuid, vesper.uuid);
      const [far] = await canvas.scene.createEmbeddedDocuments("Token", [guard.toObject()]);
      seen.otherScene = adapters.sees(far.uuid, vesper.uuid);

      await scene.view();
      const upstairs = { level: await standIn.addLevel(scene, "Upstairs"), elevation: 20 };
      await guard.update(upstairs);
      note("floor");
      await vesper.update(upstairs);
      note("bothUpstairs");
      await scene.createEmbeddedDocuments("Wall", [{ c: [350, 600, 350, 1100], levels: [upstairs.level] }]);
      note("wallUpstairs");
      return seen;
    });
    expect(seen).toEqual({
      lit: true,
      dark: false,
      offeredInTheDark: 0,
      shortDarkvision: false,
      darkvision: true,
      torch: true,
      shortSighted: false,
      darkOffScreen: "unknown",
      litOffScreen: true,
      wallOffScreen: false,
      otherScene: false,
      floor: false,
      bothUpstairs: true,
      wallUpstairs: false,
    });
  },
);

test(
  "a repair of Hero's tracker ends nobody's turn, and a badge follows its NPC",
  { tag: "@once" },
  async ({ table }) => {
    const gm = await seatWithAdapters(table, "gm");
    const ended = await gm.evaluate(async () => {
      const ended = [];
      adapters.onTurnEnd(({ token }) => ended.push(fromUuidSync(token).name));
      const entry = (name, initiative) => {
        const { id, actorId, parent } = standIn.token(name).document;
        return { tokenId: id, actorId, sceneId: parent.id, initiative };
      };
      const flags = { [game.system.id]: { currentSegment: 3 } };
      const combat = await Combat.create({ scene: canvas.scene.id, flags, combatants: [entry("Vesper", 5)] });
      await combat.startCombat();
      // Alone, she also has the next Segment's Phase.
      await combat.nextTurn();
      const repaired = new Promise((resolve) => Hooks.once("updateCombat", resolve));
      await combat.createEmbeddedDocuments("Combatant", [entry("Guard", 9)]);
      await repaired;
      await combat.nextTurn();
      await combat.nextTurn();
      return ended;
    });
    expect(ended).toEqual(["Vesper", "Vesper", "Guard"]);

    await startBluff(gm);
    await expect.poll(() => badges(gm)).toHaveLength(2);
    const width = () => gm.evaluate(() => standIn.token("Sergeant").getChildByName("brazen-badge").width);
    const small = await width();
    await gm.evaluate(
      async () => void (await standIn.token("Sergeant").document.update({ width: 2, height: 2 })),
    );
    await expect.poll(width).toBeCloseTo(2 * small);
    await gm.evaluate(async () => {
      const tokens = ["Sergeant", "Guard"].map((name) => standIn.token(name).document.toObject());
      await (
        await Scene.create({ name: "Cellar", tokens: tokens.map((data) => ({ ...data, _id: undefined })) })
      ).view();
    });
    await expect.poll(() => badges(gm)).toEqual([expect.stringMatching(/^Sergeant: /)]);
  },
);

test("an NPC's typed values are sealed, but for Bennies", { tag: "@once" }, async ({ openTable }) => {
  const table = await openTable(TOWN);
  const gm = await table.seat("gm");
  const form = gm.locator("#brazen-paths");
  const open = async () => {
    await gm.evaluate(() => void new (game.settings.menus.get("brazen.pathsMenu").type)().render());
    await form.getByLabel("Preview on").selectOption({ label: "Mayor" });
  };
  await open();
  await form.getByLabel("Typed INT").fill("4711");
  await form.getByLabel("Typed Bennies").fill("2");
  await button(form, "Save").click();
  await expect(form).toHaveCount(0);
  const flags = await gm.evaluate(() => game.actors.getName("Mayor").flags.brazen);
  expect(flags).toMatchObject({ typed: { int: null, bennies: "2" }, typedOver: { int: false } });
  await open();
  await expect(form.getByLabel("Typed INT")).toHaveValue("4711");

  // A player who copies it onto their own character does not get it read out.
  await gm.evaluate(
    async (brazen) => void (await game.actors.getName("Wren").update({ flags: { brazen } })),
    flags,
  );
  await form.getByLabel("Preview on").selectOption({ label: "Wren" });
  await expect(form.getByLabel("Typed Bennies")).toHaveValue("2");
  await expect(form.getByLabel("Typed INT")).toHaveValue("");

  await gm.evaluate(
    async (damaged) => {
      await game.actors.getName("Mayor").setFlag("brazen", "typedSealed.int", damaged);
    },
    flags.typedSealed.int.slice(0, -8),
  );
  await form.getByLabel("Preview on").selectOption({ label: "Mayor" });
  await expect(notifications(gm)).toContainText(
    "typed for Mayor is sealed with a key that this browser lacks",
  );
});
