import { placedTokens } from "../documents.ts";
import { callUntyped, heard, needed, skipUnless, type Checks } from "./check.ts";
import { throwawayToken } from "./throwaway.ts";

function someToken(): foundry.canvas.placeables.Token {
  const token = placedTokens().find(({ actor }) => actor?.isOwner);
  skipUnless(token);
  return token;
}

export const CANVAS_CHECKS: Checks = {
  async centre(assert) {
    const { token, scene } = await throwawayToken();
    const half = scene.grid.size / 2;
    const { x, y } = token.getCenterPoint({ x: 0, y: 0 });
    // On a grid of hexagons, the centre is near the middle of the square and not on it.
    assert.isOk(Math.hypot(x - half, y - half) < half / 2, `${x}, ${y}`);
  },
  async region(assert) {
    const { token, scene } = await throwawayToken();
    const shapes = [{ type: "rectangle" as const, x: 600, y: 100, width: 500, height: 500 }];
    const region = needed(
      await RegionDocument.create({ name: scene.name, shapes }, { parent: scene }),
      "region",
    );
    assert.strictEqual(token.regions?.has(region), false);
    await scene.createEmbeddedDocuments("Wall", [{ c: [500, 0, 500, 900] }]);
    const moves = await heard("moveToken", () => token.move({ x: 800, y: 300, action: "displace" }));
    assert.isOk(
      moves.some(([moved]) => moved === token),
      "moveToken did not fire",
    );
    assert.strictEqual(token.regions?.has(region), true);
  },
  async door(assert) {
    const { scene } = await throwawayToken();
    const data: WallDocument.CreateData = { c: [0, 0, 0, 100], door: CONST.WALL_DOOR_TYPES.DOOR };
    const wall = needed(await WallDocument.create(data, { parent: scene }), "wall");
    await wall.update({ ds: CONST.WALL_DOOR_STATES.LOCKED });
    assert.deepEqual([fromUuidSync(wall.uuid) === wall, wall.ds], [true, 2]);
  },
  sight(assert) {
    skipUnless(canvas.ready);
    const { sight } = CONFIG.Canvas.polygonBackends;
    const blocked = sight.testCollision({ x: 10, y: 10 }, { x: 90, y: 90 }, { type: "sight", mode: "any" });
    assert.strictEqual(typeof blocked, "boolean");
  },
  badge(assert) {
    const token = someToken();
    const plate = new PIXI.Graphics().lineStyle(1, 0).beginFill("#000000").drawRoundedRect(0, 0, 8, 8, 2);
    plate.name = "brazen-self-check";
    try {
      token.addChild(plate);
      assert.isOk(token.getChildByName(plate.name) === plate && token.w > 0);
      assert.isOk(new PIXI.Text("1", { fontFamily: "Signika", fontSize: 32 }).width > 0);
    } finally {
      plate.destroy();
    }
  },
  async hud(assert) {
    const [token, hud] = [someToken(), needed(canvas.tokens?.hud, "HUD")];
    const [call] = await heard("renderTokenHUD", () => callUntyped(hud, "bind", token));
    const column = call?.[1].querySelector(".col.left");
    await hud.close();
    assert.isOk(column, "the hook did not fire, or its element has no .col.left");
  },
};
