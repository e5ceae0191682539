import { OWNERSHIP } from "../../common/schema.js";
import { viewScene } from "../canvas/canvas.js";
import { Wall } from "../canvas/doors.js";
import { Collection } from "../core/collection.js";
import { session } from "../core/session.js";
import { notOffered } from "../core/strict.js";
import { SYSTEMS } from "../systems/index.js";
import { Actor } from "./actor.js";
import { collections, Document } from "./document.js";

/** One storey of a v14 scene. */
export class Level {
  constructor({ _id, name, elevation }, parent) {
    Object.assign(this, { id: _id, name, elevation, parent });
  }

  get isView() {
    return this.parent.isView && canvas.level.id === this.id;
  }
}

/** Each level above the lowest has a solid floor. A line that only touches one does not cross it. */
function testSurfaceCollision(from, to, { mode } = {}) {
  if (mode !== "any") notOffered('testSurfaceCollision without { mode: "any" }');
  if (![from.elevation, to.elevation].every(Number.isFinite))
    throw new Error("testSurfaceCollision takes two points with an elevation.");
  const floors = this.levels.map(({ elevation }) => elevation.bottom).sort((a, b) => a - b);
  return floors.slice(1).some((floor) => (from.elevation - floor) * (to.elevation - floor) < 0);
}

export class Scene extends Document {
  static documentName = "Scene";

  /** Where no scene is active, a new one is shown to everyone unless it says otherwise. */
  static _withDefaults(data) {
    return { active: !game.scenes.active, padding: 0.25, ...data };
  }

  _initialize() {
    super._initialize();
    if (session.generation < 14) return this;
    const levels = new Collection(this.levels.map((level) => [level._id, new Level(level, this)]));
    return Object.assign(this, { levels, initialLevel: levels.contents[0], testSurfaceCollision });
  }

  get dimensions() {
    const { size, distance, units } = this.grid;
    return { size, distance, units, distancePixels: size / distance };
  }

  /** Shows this scene to this seat alone. */
  async view({ level } = {}) {
    await viewScene(this, level);
    return this;
  }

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
  #object;

  get object() {
    return canvas.tokens && this.parent.isView ? (this.#object ??= new Wall(this)) : null;
  }
}

export class TokenDocument extends Document {
  static documentName = "Token";
  #ownActor;

  constructor(...args) {
    super(...args);
    Object.defineProperties(
      this,
      Object.getOwnPropertyDescriptors(SYSTEMS[session.world.system]?.token ?? {}),
    );
  }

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

  get combatant() {
    return game.combat?.combatants.find(({ token }) => token === this) ?? null;
  }

  get inCombat() {
    return this.combatant !== null;
  }

  hasStatusEffect(id) {
    return this.actor?.statuses.has(id) ?? false;
  }

  get object() {
    return (this.parent?.isView && canvas.tokens.get(this.id)) || null;
  }

  getUserLevel(user) {
    return this.actor?.getUserLevel(user) ?? OWNERSHIP.NONE;
  }

  /** By where it will stop, and by its centre. */
  testInsideRegion(region, data = {}) {
    const { x, y, elevation } = this._source;
    return region.testPoint(this.getCenterPoint({ x, y, elevation, ...data }));
  }

  /** Only the kind of movement that no wall stops. */
  async move(waypoint, options = {}) {
    const { action, x = this._source.x, y = this._source.y, elevation = this._source.elevation } = waypoint;
    if (action !== "displace") notOffered('move without the action "displace"');
    await this.update({ x, y, elevation }, { ...options, animate: false });
    return true;
  }

  get regions() {
    return new Set(this.parent.regions.filter((region) => this.testInsideRegion(region)));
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

/** As a region does it: the copy is made first, under the same id if that is free, and then the token is deleted. */
export async function teleport(token, scene, place = {}) {
  const data = { ...token.toObject(), ...place };
  const [copy] = await scene.createEmbeddedDocuments("Token", [data], {
    keepId: !scene.tokens.has(token.id),
  });
  await token.delete({ replacements: { [token.id]: copy.uuid } });
  return copy;
}

/** Puts a level on top of a v14 scene, and gives its id. */
export async function addLevel(scene, name) {
  if (session.generation < 14) notOffered("scene levels on v13");
  const { levels } = scene.toObject();
  const bottom = levels.at(-1).elevation.top;
  const level = { _id: foundry.utils.randomID(), name, elevation: { bottom, top: bottom + 20 } };
  await scene.update({ levels: [...levels, level] });
  return level._id;
}
