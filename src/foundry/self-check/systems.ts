import { readRoll, type SystemDice } from "../../systems/rolls.ts";
import { SYSTEMS } from "../../systems/sheet.ts";
import { readActorSheet, readActorSkills, systemSetting } from "../actor-sheet.ts";
import { lookOf } from "../face-layers.ts";
import { syncFace } from "../faces.ts";
import { nameIsShown } from "../names.ts";
import { sees } from "../sight.ts";
import { needed, skipUnless, type Checks } from "./check.ts";
import { addToken, throwawayActor, throwawayToken } from "./throwaway.ts";

function systemDice(): SystemDice {
  const dice = SYSTEMS[game.system.id]?.dice;
  skipUnless(dice);
  return dice;
}

export const SYSTEM_CHECKS: Checks = {
  async skills(assert) {
    const [dice, actor, messages] = [systemDice(), await throwawayActor(), game.messages.size];
    const tool: Record<string, unknown> = { "system.tools.thief": { value: 1, ability: "dex" } };
    if (game.system.id === "dnd5e") await actor.update(tool);
    const skills = readActorSkills(actor);
    for (const { key, label, value } of skills) {
      const { total, natural } = readRoll(await dice.roll(actor, { key: needed(key, "key") }));
      assert.deepEqual([total - needed(natural, "d20"), label === key], [value, false], key);
    }
    for (const use of ["lying", "perception", "stealth", "tools"] as const)
      assert.isOk(
        skills.some(({ uses }) => uses.includes(use)),
        use,
      );
    assert.isOk(readActorSheet(actor).sheet.score, "no passive score");
    assert.strictEqual(game.messages.size, messages);
  },
  async inspiration(assert) {
    const [{ boon }, actor] = [systemDice(), await throwawayActor("character")];
    for (const count of [1, 0]) {
      await actor.update(boon.changes(count));
      assert.strictEqual(boon.count(actor), count);
    }
  },
  async face(assert) {
    const { token } = await throwawayToken();
    const own = lookOf(token._source);
    const face = { id: "face", name: "?", img: "icons/svg/aura.svg" };
    const wanted = { ruse: "selfCheck", wearer: { token: token.uuid }, secret: false };
    await syncFace({ ...wanted, face });
    assert.strictEqual(`${token._source.name} ${token._source.texture.src ?? ""}`, `? ${face.img}`);
    await syncFace({ ...wanted, face: undefined });
    assert.strictEqual(JSON.stringify(lookOf(token._source)), JSON.stringify(own));
  },
  async farSight(assert) {
    const { token, scene } = await throwawayToken();
    await scene.update({ tokenVision: false });
    const other = await addToken(scene, { x: 800 });
    assert.strictEqual(sees(token.uuid, other.uuid), true);
    await scene.createEmbeddedDocuments("Wall", [{ c: [600, 0, 600, 900] }]);
    assert.strictEqual(sees(token.uuid, other.uuid), false);
  },
  async hiddenName(assert) {
    skipUnless(
      game.modules.get("anonymous")?.active === true ||
        (game.system.id === "pf2e" && systemSetting("metagame_tokenSetsNameVisibility") === true),
    );
    const { token } = await throwawayToken();
    assert.strictEqual(nameIsShown(token.actor, token), false);
  },
};
