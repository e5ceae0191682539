// Doors on the canvas. A click opens or shuts one, and a GM's right click locks it. The other walls are in the map's picture.
import { strict } from "../core/strict.js";

const [CLOSED, OPEN, LOCKED] = [0, 1, 2];
const SECRET = 2;
const COLOURS = { [CLOSED]: 0xc8964f, [OPEN]: 0x7fc98a, [LOCKED]: 0xe5484d };
const REACH = 20;

const selected = new Set();
let drawing;

const middleOf = ({ c: [x1, y1, x2, y2] }) => ({ x: (x1 + x2) / 2, y: (y1 + y2) / 2 });
const doors = () =>
  canvas.scene?.walls.filter(({ door }) => door && (door !== SECRET || game.user.isGM)) ?? [];

/** A wall as it lies on the canvas, where a GM can select it. */
export class Wall {
  constructor(document) {
    Object.assign(this, { document, id: document.id });
  }

  get controlled() {
    return selected.has(this);
  }

  control({ releaseOthers = true } = {}) {
    if (!game.user.isGM) return false;
    if (releaseOthers) selected.clear();
    selected.add(this);
    drawDoors();
    Hooks.callAll("controlWall", this, true);
    return true;
  }

  release() {
    if (selected.delete(this)) Hooks.callAll("controlWall", this, false);
    drawDoors();
    return true;
  }
}

export const walls = strict("canvas.walls", {
  get controlled() {
    return [...selected].filter(({ id, document }) => canvas.scene?.walls.get(id) === document);
  },
  releaseAll: () => walls.controlled.map((wall) => wall.release()).length,
});

/** A player is not shown that a door is locked. */
export function drawDoors() {
  if (!drawing && doors().length === 0) return;
  (drawing ??= canvas.stage.addChild(Object.assign(new PIXI.Graphics(), { zIndex: -1 }))).clear();
  for (const door of doors()) {
    const [[x1, y1, x2, y2], { x, y }] = [door.c, middleOf(door)];
    const state = door.ds === LOCKED && !game.user.isGM ? CLOSED : door.ds;
    const colour = COLOURS[state];
    if (state !== OPEN) drawing.lineStyle(10, colour).moveTo(x1, y1).lineTo(x2, y2);
    drawing.lineStyle(3, door.object.controlled ? 0xff9829 : colour).beginFill(0x16120f, 0.9);
    drawing.drawCircle(x, y, REACH).endFill().lineStyle(3, colour);
    if (state === LOCKED)
      drawing
        .drawCircle(x, y - 4, 6)
        .beginFill(colour)
        .drawRect(x - 8, y - 2, 16, 12)
        .endFill();
    else
      drawing
        .lineStyle(0)
        .beginFill(colour)
        .drawRect(x - 7, y - 11, 14, 22)
        .beginFill(0x16120f)
        .drawCircle(x + 3, y, 2)
        .endFill();
  }
}

/** Whether a press at this point was on a door. With Shift, a GM selects it. */
export function pressDoor(point, { button, shiftKey }) {
  const door = doors().find(
    (each) => Math.hypot(middleOf(each).x - point.x, middleOf(each).y - point.y) <= REACH,
  );
  if (!door) return false;
  if (shiftKey) door.object.control({ releaseOthers: false });
  else if (button === 0 && door.ds !== LOCKED) door.update({ ds: door.ds === OPEN ? CLOSED : OPEN });
  else if (button !== 0 && game.user.isGM) door.update({ ds: door.ds === LOCKED ? CLOSED : LOCKED });
  return true;
}
