import { notOffered } from "../core/strict.js";
import { Document } from "./document.js";

const SHAPES = {
  rectangle: ({ x, y, width, height }, point) =>
    point.x >= x && point.x < x + width && point.y >= y && point.y < y + height,
  circle: ({ x, y, radius }, point) => Math.hypot(point.x - x, point.y - y) <= radius,
  ellipse: ({ x, y, radiusX, radiusY }, point) =>
    Math.hypot((point.x - x) / radiusX, (point.y - y) / radiusY) <= 1,
  polygon: ({ points }, { x, y }) => new PIXI.Polygon(points).contains(x, y),
};

export class RegionDocument extends Document {
  static documentName = "Region";

  /** A hole takes away from the shapes before it. */
  testPoint(point) {
    if (!Number.isFinite(point.elevation)) throw new Error("testPoint takes a point with an elevation.");
    const { bottom, top } = this.elevation;
    if (point.elevation < (bottom ?? -Infinity) || point.elevation > (top ?? Infinity)) return false;
    const covers = (shape) =>
      shape.rotation ? notOffered("a rotated shape") : SHAPES[shape.type](shape, point);
    const last = this.shapes.findLast(covers);
    return last !== undefined && !last.hole;
  }

  get tokens() {
    return new Set(this.parent.tokens.filter((token) => token.testInsideRegion(this)));
  }
}
