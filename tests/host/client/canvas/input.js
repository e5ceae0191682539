// The mouse and the keys, on the canvas.
import { instances } from "../apps/application.js";
import { closeContextMenu } from "../apps/context-menu.js";
import { Tour } from "../apps/tour.js";
import { follow } from "../core/dom.js";
import { bindCore } from "../core/keybindings.js";
import { pressDoor } from "./doors.js";
import { toScene, view } from "./view.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const board = document.querySelector("#board");
const dragged = ({ dx, dy }) => Math.hypot(dx, dy) > 5;

function tokenAt(event) {
  const { x, y } = toScene(event);
  const under = ({ document, w, h, isVisible }) =>
    isVisible && x >= document.x && x < document.x + w && y >= document.y && y < document.y + h;
  return canvas.tokens.placeables.findLast(under) ?? null;
}

function setHover(token) {
  const prior = canvas.tokens.hover;
  if (token === prior) return;
  canvas.tokens.hover = token;
  board.style.cursor = token ? "pointer" : "";
  for (const changed of [prior, token]) {
    if (!changed || changed.destroyed) continue;
    changed.hover = changed === token;
    changed.renderFlags.set({ refreshState: true });
    Hooks.callAll("hoverToken", changed, changed.hover);
  }
}

/** Moves the selection by whole squares. Walls stop sight here, not feet. */
function move(columns, rows) {
  const { width, height, grid } = canvas.scene;
  const within = (value, most) => Math.max(0, Math.min(value, most - grid.size));
  const moves = canvas.tokens.controlled.map(({ id, document: { _source } }) => ({
    _id: id,
    x: within(_source.x + columns * grid.size, width),
    y: within(_source.y + rows * grid.size, height),
  }));
  if (moves.length === 0) return false;
  canvas.tokens.hud.close();
  canvas.scene.updateEmbeddedDocuments("Token", moves);
  return true;
}

function onLeftPress(press, token) {
  canvas.tokens.hud.close();
  if (!token) return canvas.tokens.releaseAll();
  if (ui.controls.tool.name === "target")
    return token.setTarget(!token.isTargeted, { releaseOthers: !press.shiftKey });
  if (!token.control({ releaseOthers: !press.shiftKey && !token.controlled })) return;
  const ghost = canvas.stage.addChild(
    Object.assign(new PIXI.Sprite(token.mesh.texture), { width: token.w, height: token.h, alpha: 0 }),
  );
  const squares = (pixels) => Math.round(pixels / view.scale / canvas.grid.size);
  follow(
    press,
    ({ dx, dy }) =>
      Object.assign(ghost, {
        alpha: 0.6,
        x: token.document.x + dx / view.scale,
        y: token.document.y + dy / view.scale,
      }),
    (moved) => {
      ghost.destroy();
      if (dragged(moved)) move(squares(moved.dx), squares(moved.dy));
    },
  );
}

function onRightPress(press, token, show) {
  const { x, y } = view;
  follow(
    press,
    (moved) => dragged(moved) && show({ x: x + moved.dx, y: y + moved.dy }),
    (moved) => {
      if (dragged(moved)) return;
      if (token?.control({ releaseOthers: !token.controlled })) canvas.tokens.hud.bind(token);
      else canvas.tokens.hud.close();
    },
  );
}

/** `show` changes the view. */
export function listenToBoard(show) {
  board.addEventListener("pointermove", (event) => {
    // In a frame of the practice table, the keys follow the mouse.
    if (window !== top && !document.hasFocus()) window.focus();
    setHover(tokenAt(event));
  });
  board.addEventListener("pointerleave", () => setHover(null));
  board.addEventListener("pointerdown", (press) => {
    if (pressDoor(toScene(press), press)) return;
    (press.button === 0 ? onLeftPress : onRightPress)(press, tokenAt(press), show);
  });
  board.addEventListener(
    "dblclick",
    (event) => tokenAt(event)?.isOwner && tokenAt(event).actor?.sheet.render({ force: true }),
  );
  for (const layer of [board, document.querySelector("#hud")])
    layer.addEventListener("contextmenu", (event) => event.preventDefault());
  board.addEventListener(
    "wheel",
    (event) => {
      const { x, y } = toScene(event);
      const scale = Math.max(0.2, Math.min(3, view.scale * (event.deltaY < 0 ? 1.1 : 1 / 1.1)));
      show({ scale, x: event.clientX - x * scale, y: event.clientY - y * scale });
    },
    { passive: true },
  );
}

function targetHovered({ isShift }) {
  const token = canvas.tokens?.hover;
  token?.setTarget(!token.isTargeted, { releaseOthers: !isShift });
  return Boolean(token);
}

/** Escape closes a menu, or else a tour, or else every window, or else the selection. */
function dismiss() {
  const windows = [...instances.values()].filter(({ hasFrame }) => hasFrame);
  if (closeContextMenu()) return true;
  if (Tour.activeTour) Tour.activeTour.exit();
  else if (windows.length > 0) for (const app of windows) app.close({ closeKey: true });
  else canvas.tokens?.releaseAll();
  return true;
}

bindCore("target", "KeyT", targetHovered, { reservedModifiers: ["Shift"] });
bindCore("dismiss", "Escape", dismiss, { precedence: 2 });
for (const [key, step] of Object.entries(ARROWS))
  bindCore(key, key, () => canvas.ready && move(...step), { repeat: true, precedence: 2 });
