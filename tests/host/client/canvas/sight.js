import { notOffered } from "../core/strict.js";

const side = (a, b, point) => Math.sign((b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x));
const OPEN = 1;

/** Whether a wall of the viewed scene stands between two points. */
export function testCollision(from, to, { type, mode } = {}) {
  if (type !== "sight" || mode !== "any") notOffered('testCollision without { type: "sight", mode: "any" }');
  if (!canvas.ready) throw new Error("Line of sight cannot be tested without a canvas.");
  if (![from.x, from.y, to.x, to.y].every(Number.isFinite))
    throw new Error("testCollision takes two points.");
  return canvas.scene.walls.some(({ c: [x1, y1, x2, y2], sight, door, ds }) => {
    const [a, b] = [
      { x: x1, y: y1 },
      { x: x2, y: y2 },
    ];
    return (
      sight > 0 &&
      !(door && ds === OPEN) &&
      side(a, b, from) !== side(a, b, to) &&
      side(from, to, a) !== side(from, to, b)
    );
  });
}
