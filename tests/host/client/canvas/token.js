// A token on the canvas.
import { share } from "../core/connection.js";
import { testCollision } from "./sight.js";

const GLIDE = 250;
const NAMEPLATE = {
  fontFamily: "Signika",
  fontSize: 28,
  fill: 0xffffff,
  stroke: 0x111111,
  strokeThickness: 4,
  lineJoin: "round",
};

const ALL_FLAGS = {
  refresh: true,
  refreshPosition: true,
  refreshSize: true,
  refreshState: true,
  refreshNameplate: true,
};

const restingPoint = (document) => document.getCenterPoint(document._source);

const pictures = new Map();

/** Drawn once into a bitmap, since an SVG would be drawn anew in every frame. */
async function loadTexture(src) {
  const image = Object.assign(new Image(), { src });
  const bitmap = Object.assign(document.createElement("canvas"), { width: 200, height: 200 });
  await new Promise((resolve) => (image.onload = image.onerror = resolve));
  if (image.naturalWidth > 0) bitmap.getContext("2d").drawImage(image, 0, 0, 200, 200);
  return PIXI.Texture.from(bitmap);
}

export class Token extends PIXI.Container {
  hover = false;
  controlled = false;
  #pending;
  #glide;
  #src;
  #size;

  /** The refresh comes with the next frame, as in Foundry. */
  renderFlags = {
    set: ({ redraw, ...flags }) => {
      if (redraw) return void this.draw();
      if (!this.#pending) requestAnimationFrame(() => this.#refresh());
      this.#pending = { ...this.#pending, ...flags };
    },
  };

  constructor(document) {
    super();
    this.document = document;
  }

  get id() {
    return this.document.id;
  }

  get name() {
    return this.document.name;
  }

  get actor() {
    return this.document.actor;
  }

  get scene() {
    return this.document.parent;
  }

  get isOwner() {
    return this.document.isOwner;
  }

  get w() {
    return this.document.width * this.scene.grid.size;
  }

  get h() {
    return this.document.height * this.scene.grid.size;
  }

  get center() {
    const { x, y } = this.document.getCenterPoint();
    return new PIXI.Point(x, y);
  }

  /** A player sees through her selected tokens, or else through all that she may observe. A GM sees all. */
  get isVisible() {
    if (game.user.isGM) return true;
    if (this.document.hidden) return false;
    if (!this.scene.tokenVision || this.controlled) return true;
    const sighted = canvas.tokens.placeables.filter(
      ({ document }) =>
        document.sight.enabled && !document.hidden && document.testUserPermission(game.user, "OBSERVER"),
    );
    const eyes = sighted.some(({ controlled }) => controlled)
      ? sighted.filter(({ controlled }) => controlled)
      : sighted;
    if (eyes.includes(this)) return true;
    if (!canvas.ready || this.document.hasStatusEffect("invisible")) return false;
    return eyes.some(
      ({ document }) =>
        !document.hasStatusEffect("blind") &&
        !testCollision(restingPoint(document), restingPoint(this.document), { type: "sight", mode: "any" }),
    );
  }

  get isTargeted() {
    return game.user.targets.has(this);
  }

  /** Destroys every child, also those that a module added. */
  async draw() {
    const src = (this.#src = this.document.texture.src);
    if (!pictures.has(src)) pictures.set(src, loadTexture(src));
    const texture = await pictures.get(src);
    if (this.destroyed) return this;
    for (const child of this.removeChildren()) child.destroy({ children: true });
    this.mesh = this.addChild(new PIXI.Sprite(texture));
    this.border = this.addChild(new PIXI.Graphics());
    this.nameplate = this.addChild(new PIXI.Text("", NAMEPLATE));
    this.nameplate.anchor.set(0.5, 0);
    Hooks.callAll("drawToken", this);
    this.#size = [this.w, this.h].join();
    this.#refresh(ALL_FLAGS);
    return this;
  }

  refresh() {
    this.renderFlags.set(ALL_FLAGS);
    return this;
  }

  #showsName() {
    const { ALWAYS, CONTROL, HOVER, OWNER, OWNER_HOVER } = CONST.TOKEN_DISPLAY_MODES;
    const shown = {
      [ALWAYS]: true,
      [CONTROL]: this.controlled,
      [HOVER]: this.hover,
      [OWNER]: this.isOwner,
      [OWNER_HOVER]: this.isOwner && this.hover,
    };
    return shown[this.document.displayName] ?? false;
  }

  #refresh(due) {
    const flags = { ...this.#pending, ...due };
    this.#pending = undefined;
    if (this.destroyed || !this.mesh) return;
    const { w, h, document } = this;
    this.position.set(document.x, document.y);
    this.visible = this.isVisible;
    Object.assign(this.mesh, { width: w, height: h, alpha: document.hidden ? 0.45 : 1 });
    Object.assign(this.nameplate, { text: this.name, x: w / 2, y: h, visible: this.#showsName() });
    this.border.clear();
    if (this.controlled || this.hover)
      this.border.lineStyle(4, this.controlled ? 0xff9829 : 0xf1d836).drawRoundedRect(0, 0, w, h, 6);
    if (this.isTargeted) this.#drawReticle();
    Hooks.callAll("refreshToken", this, flags);
  }

  #drawReticle() {
    this.border.lineStyle(2, 0x111111).beginFill(0xff6a4d);
    for (const [x, inX] of [
      [0, 1],
      [this.w, -1],
    ])
      for (const [y, inY] of [
        [0, 1],
        [this.h, -1],
      ])
        this.border.drawPolygon(
          x + 18 * inX,
          y + 18 * inY,
          x - 8 * inX,
          y + 10 * inY,
          x + 10 * inX,
          y - 8 * inY,
        );
    this.border.endFill();
  }

  /** After its document has changed: glides to its new place, refreshing in every frame. */
  _onUpdate({ animate = true }) {
    if (this.#src !== this.document.texture.src) this.draw();
    // A token of another size is refreshed, and not drawn anew.
    const size = [this.w, this.h].join();
    this.renderFlags.set({
      refreshState: true,
      ...(size !== this.#size && { refreshSize: true }),
      ...((this.x !== this.document.x || this.y !== this.document.y) && { refreshPosition: true }),
      ...(this.nameplate?.text !== this.name && { refreshNameplate: true }),
    });
    this.#size = size;
    cancelAnimationFrame(this.#glide);
    const [from, to, began] = [{ x: this.x, y: this.y }, this.document._source, performance.now()];
    if (!animate || !this.mesh || (from.x === to.x && from.y === to.y)) return;
    const step = (part) => {
      if (this.destroyed) return void Object.assign(this.document, { x: to.x, y: to.y });
      for (const axis of ["x", "y"])
        this.document[axis] = part < 1 ? from[axis] + (to[axis] - from[axis]) * part : to[axis];
      if (part > 0) this.#refresh({ refreshPosition: true });
      if (part < 1) this.#glide = requestAnimationFrame(() => step((performance.now() - began) / GLIDE));
    };
    step(0);
  }

  control({ releaseOthers = true } = {}) {
    if (!this.isOwner) return false;
    if (releaseOthers) for (const other of canvas.tokens.controlled) if (other !== this) other.release();
    this.#setControlled(true);
    return true;
  }

  release() {
    this.#setControlled(false);
    return true;
  }

  #setControlled(controlled) {
    if (this.controlled === controlled) return;
    this.controlled = controlled;
    if (!controlled && canvas.tokens.hud.object === this) canvas.tokens.hud.close();
    this.renderFlags.set({ refreshState: true });
    refreshSight();
    Hooks.callAll("controlToken", this, controlled);
  }

  setTarget(targeted = true, { releaseOthers = true } = {}) {
    const ids = releaseOthers
      ? []
      : [...game.user.targets].map(({ id }) => id).filter((id) => id !== this.id);
    if (targeted) ids.push(this.id);
    setTargets(game.user, ids);
    share("targets", null, { userId: game.userId, ids });
  }
}

/** Shows and hides tokens, after anything that can change what a player sees. */
export function refreshSight() {
  for (const token of canvas.tokens.placeables)
    if (token.visible !== token.isVisible) token.renderFlags.set({ refreshVisibility: true });
}

/** `targetToken` fires on every client, whoever's targets they are. */
export function setTargets(user, ids) {
  for (const token of canvas.tokens?.placeables ?? []) {
    const targeted = ids.includes(token.id);
    if (targeted === user.targets.has(token)) continue;
    user.targets[targeted ? "add" : "delete"](token);
    token.renderFlags.set({ refreshTarget: true });
    Hooks.callAll("targetToken", user, token, targeted);
  }
}
