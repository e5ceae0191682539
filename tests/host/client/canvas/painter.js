// Paints PIXI's objects on a 2D canvas, and only after a change.
// WebGL would be emulated on a machine with no graphics card, at a cost in every seat.
import { notOffered } from "../core/strict.js";
import { view } from "./view.js";

const board = document.querySelector("#board");
const context = board.getContext("2d");
const css = (color) => new PIXI.Color(color).toHex();
let requested = false;

export const stage = new PIXI.Container();

export function requestPaint() {
  if (requested) return;
  requested = true;
  requestAnimationFrame(() => {
    const ratio = devicePixelRatio;
    const [width, height] = [Math.floor(innerWidth * ratio), Math.floor(innerHeight * ratio)];
    if (board.width === width && board.height === height) context.reset();
    else Object.assign(board, { width, height });
    context.setTransform(view.scale * ratio, 0, 0, view.scale * ratio, view.x * ratio, view.y * ratio);
    context.imageSmoothingQuality = "high";
    try {
      paint(stage);
    } finally {
      requested = false;
    }
  });
}

function outline(shape) {
  const path = new Path2D();
  if (shape.points) {
    for (let index = 0; index < shape.points.length; index += 2)
      path.lineTo(shape.points[index], shape.points[index + 1]);
    if (shape.closeStroke) path.closePath();
  } else if (shape instanceof PIXI.Circle) path.arc(shape.x, shape.y, shape.radius, 0, 2 * Math.PI);
  else if (shape instanceof PIXI.Ellipse)
    path.ellipse(shape.x, shape.y, shape.width, shape.height, 0, 0, 2 * Math.PI);
  else path.roundRect(shape.x, shape.y, shape.width, shape.height, shape.radius ?? 0);
  return path;
}

function paintGraphics(graphics) {
  graphics.finishPoly();
  const alpha = context.globalAlpha;
  for (const { shape, fillStyle: fill, lineStyle: line } of graphics.geometry.graphicsData) {
    const path = outline(shape);
    if (fill.visible)
      Object.assign(context, { globalAlpha: alpha * fill.alpha, fillStyle: css(fill.color) }).fill(path);
    if (line.visible)
      Object.assign(context, {
        globalAlpha: alpha * line.alpha,
        strokeStyle: css(line.color),
        lineWidth: line.width,
        lineCap: line.cap,
        lineJoin: line.join,
      }).stroke(path);
  }
  context.globalAlpha = alpha;
}

function tinted(source, tint) {
  const { width, height } = source;
  const copy = new OffscreenCanvas(width, height).getContext("2d");
  copy.drawImage(source, 0, 0);
  Object.assign(copy, { globalCompositeOperation: "multiply", fillStyle: css(tint) }).fillRect(
    0,
    0,
    width,
    height,
  );
  Object.assign(copy, { globalCompositeOperation: "destination-in" }).drawImage(source, 0, 0);
  return copy.canvas;
}

function paintSprite({ texture, anchor, tint }) {
  const source = texture.baseTexture.resource?.source;
  if (!texture.valid || !source) return;
  const { width, height } = texture.orig;
  context.drawImage(
    css(tint) === "#ffffff" ? source : tinted(source, tint),
    -anchor.x * width,
    -anchor.y * height,
    width,
    height,
  );
}

function paint(object) {
  if (!object.visible || !object.renderable) return;
  if (object.mask || object.filters?.length) notOffered("PIXI masks or filters");
  if (object instanceof PIXI.Text) object.updateText(true);
  object.transform.updateLocalTransform();
  const { a, b, c, d, tx, ty } = object.localTransform;
  context.save();
  context.transform(a, b, c, d, tx, ty);
  context.globalAlpha *= object.alpha;
  if (object instanceof PIXI.Graphics) paintGraphics(object);
  if (object instanceof PIXI.Sprite) paintSprite(object);
  if (object.sortableChildren) object.sortChildren();
  for (const child of object.children) paint(child);
  context.restore();
}

// Foundry paints every frame. Here, whatever could change the picture asks for a frame.
const WATCHED = [
  [PIXI.Container, ["onChildrenChange"]],
  [PIXI.Graphics, ["clear", "drawShape", "startPoly"]],
  [PIXI.Sprite, ["_onTextureUpdate"]],
  [PIXI.Transform, ["onChange"]],
];
for (const [{ prototype }, methods] of WATCHED) {
  for (const name of methods) {
    const original = prototype[name];
    prototype[name] = function (...args) {
      requestPaint();
      return original.apply(this, args);
    };
  }
}
for (const [{ prototype }, name] of [
  [PIXI.DisplayObject, "visible"],
  [PIXI.DisplayObject, "alpha"],
  [PIXI.Text, "dirty"],
]) {
  const key = Symbol(name);
  Object.defineProperty(prototype, name, {
    get() {
      return this[key];
    },
    set(value) {
      if (value !== this[key]) requestPaint();
      this[key] = value;
    },
  });
}
