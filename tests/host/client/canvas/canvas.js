// The global `canvas`: the scene on screen and its tokens.
import { onShared } from "../core/connection.js";
import { session } from "../core/session.js";
import { strict } from "../core/strict.js";
import { drawDoors, walls } from "./doors.js";
import { HeroSystemTokenHUD, TokenHUD } from "./hud.js";
import { listenToBoard } from "./input.js";
import { requestPaint, stage } from "./painter.js";
import { measurePath, testInsideLight } from "./sight.js";
import { refreshSight, setTargets, Token } from "./token.js";
import { fitting, view } from "./view.js";

const map = document.querySelector("#map");
const objects = new Map();

/** With the canvas switched off, `tokens` stays undefined. */
export const canvas = strict("canvas", {
  ready: false,
  scene: null,
  grid: null,
  tokens: undefined,
  walls: undefined,
  interface: undefined,
  controls: undefined,
  effects: strict("canvas.effects", { testInsideLight }),
  stage,
  get dimensions() {
    return this.scene?.dimensions ?? null;
  },
  get darknessLevel() {
    return this.scene?.environment.darknessLevel ?? 0;
  },
});

let active = null;
let levelId;

/** The layers above the tokens are emptied with each scene, and what a module drew there is destroyed. */
function drawLayers() {
  stage.sortableChildren = true;
  for (const [index, name] of ["interface", "controls"].entries()) {
    canvas[name]?.destroy({ children: true });
    canvas[name] = stage.addChild(Object.assign(new PIXI.Container(), { zIndex: index + 1 }));
  }
}

function show(changes) {
  Object.assign(view, changes);
  map.style.transform = `translate(${view.x}px, ${view.y}px) scale(${view.scale})`;
  canvas.tokens.hud.setPosition();
  requestPaint();
}

function add(document) {
  const token = stage.addChild(new Token(document));
  objects.set(token.id, token);
  return token.draw();
}

function remove(token) {
  token.release();
  for (const user of game.users)
    setTargets(
      user,
      [...user.targets].filter((other) => other !== token).map(({ id }) => id),
    );
  if (canvas.tokens.hover === token) canvas.tokens.hover = null;
  objects.delete(token.id);
  Hooks.callAll("destroyToken", token);
  token.destroy({ children: true });
}

export async function viewScene(scene, level) {
  if (!canvas.tokens) return;
  levelId = level;
  if (canvas.scene) Hooks.callAll("canvasTearDown", canvas);
  for (const token of canvas.tokens.placeables) remove(token);
  Object.assign(canvas, {
    ready: false,
    scene,
    grid: scene && strict("canvas.grid", { ...scene.grid, measurePath }),
  });
  drawLayers();
  drawDoors();
  map.hidden = !scene?.background.src;
  if (!scene) return;
  if (!map.hidden)
    Object.assign(map, { src: scene.background.src, width: scene.width, height: scene.height });
  show(fitting(scene));
  await Promise.all(scene.tokens.map(add));
  if (canvas.scene !== scene) return;
  canvas.ready = true;
  refreshSight();
  ui.controls?.render();
  Hooks.callAll("canvasReady", canvas);
}

export function updateCanvas(action, entry, options) {
  if (!canvas.tokens) return;
  const before = active;
  active = game.scenes.active ?? null;
  if (active !== before || (action === "delete" && entry === canvas.scene)) return void viewScene(active);
  if (entry.documentName === "Wall" && entry.parent === canvas.scene) drawDoors();
  if (["Token", "Wall", "ActiveEffect", "Scene"].includes(entry.documentName)) refreshSight();
  if (entry.documentName !== "Token" || entry.parent !== canvas.scene) return;
  if (action === "create") return void add(entry);
  const token = objects.get(entry.id);
  if (action === "delete") return remove(token);
  token._onUpdate(options);
  if (canvas.tokens.hud.object === token) canvas.tokens.hud.render();
}

export async function startCanvas() {
  if (session.generation >= 14)
    Object.defineProperty(canvas, "level", {
      get: () => canvas.scene?.levels.get(levelId) ?? canvas.scene?.initialLevel ?? null,
    });
  if (game.settings.get("core", "noCanvas")) return;
  canvas.tokens = strict("canvas.tokens", {
    hover: null,
    hud: game.system.id === "hero6efoundryvttv2" ? new HeroSystemTokenHUD() : new TokenHUD(),
    get: (id) => objects.get(id),
    get placeables() {
      return [...objects.values()];
    },
    get controlled() {
      return this.placeables.filter(({ controlled }) => controlled);
    },
    releaseAll: () => canvas.tokens.controlled.map((token) => token.release()).length,
  });
  canvas.walls = walls;
  listenToBoard(show);
  window.addEventListener("resize", () => canvas.scene && show(fitting(canvas.scene)));
  onShared("targets", ({ userId, ids }) => userId !== game.userId && setTargets(game.users.get(userId), ids));
  await document.fonts.load("24px Signika");
  active = game.scenes.active ?? null;
  await viewScene(active);
}
