import { isD20System } from "../../systems/d20.ts";
import { deceptionDiceOf, readRoll, type Boon } from "../../systems/deception.ts";
import { readActorSheet, systemSetting } from "../actor-sheet.ts";
import { lookOf } from "../face-layers.ts";
import { syncFace } from "../faces.ts";
import { nameIsShown } from "../names.ts";
import { sees } from "../sight.ts";
import { needed, skipUnless, type Checks } from "./check.ts";
import { addToken, throwawayActor, throwawayToken } from "./throwaway.ts";

export const SYSTEM_CHECKS: Checks = {
  async deception(assert) {
    skipUnless(isD20System(game.system.id));
    const [actor, messages] = [await throwawayActor(), game.messages.size];
    const { deception, score } = readActorSheet(actor).sheet;
    const dice = needed(deceptionDiceOf(game.system.id), "dice");
    const { total, natural } = readRoll(await dice.roll(actor, { attended: false }));
    assert.strictEqual(total, needed(natural, "d20") + needed(deception, "Deception bonus"));
    assert.isOk(score, "no passive score");
    assert.strictEqual(game.messages.size, messages);
  },
  async inspiration(assert) {
    skipUnless(isD20System(game.system.id));
    const actor = await throwawayActor("character");
    const path = game.system.id === "pf2e" ? "resources.heroPoints.value" : "attributes.inspiration";
    const changes: Record<string, unknown> = { [`system.${path}`]: path.endsWith("value") ? 1 : true };
    await actor.update(changes);
    const boon = (): Boon | undefined =>
      deceptionDiceOf(game.system.id)?.boon(actor, { setting: systemSetting });
    await needed(boon(), "point to spend").spend();
    assert.strictEqual(boon(), undefined);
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
