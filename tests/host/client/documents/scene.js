import { OWNERSHIP } from "../../common/schema.js";
import { Actor } from "./actor.js";
import { collections, Document } from "./document.js";

export class Scene extends Document {
  static documentName = "Scene";

  get isView() {
    return canvas.scene === this;
  }

  async activate() {
    const others = game.scenes.filter((scene) => scene.active && scene !== this);
    await Scene.updateDocuments([
      ...others.map(({ id }) => ({ _id: id, active: false })),
      { _id: this.id, active: true },
    ]);
    return this;
  }
}

export class WallDocument extends Document {
  static documentName = "Wall";
}

export class TokenDocument extends Document {
  static documentName = "Token";
  #ownActor;

  _initialize() {
    super._initialize();
    if (this.actorLink || this.#ownActor?.id !== this.baseActor?.id) this.#ownActor = undefined;
    this.#ownActor?._initialize();
    return this;
  }

  get baseActor() {
    return collections.Actor.get(this.actorId) ?? null;
  }

  get actor() {
    if (this.actorLink || !this.baseActor) return this.baseActor;
    return (this.#ownActor ??= new Actor(this.baseActor._source, { parent: this })._initialize());
  }

  get isLinked() {
    return this.actorLink;
  }

  get object() {
    return (this.parent?.isView && canvas.tokens.get(this.id)) || null;
  }

  getUserLevel(user) {
    return this.actor?.getUserLevel(user) ?? OWNERSHIP.NONE;
  }

  /** While a token glides, `x` and `y` glide too; `_source` already holds where it will stop. */
  getCenterPoint(data = {}) {
    const {
      x = this.x,
      y = this.y,
      width = this.width,
      height = this.height,
      elevation = this.elevation,
    } = data;
    const { size } = this.parent.grid;
    return { x: x + (width * size) / 2, y: y + (height * size) / 2, elevation };
  }
}
