import { deepClone, getProperty, mergeObject, setProperty } from "../../common/objects.js";
import { withDelta } from "../../common/operations.js";
import { complete } from "../../common/schema.js";
import { actorSheetFor } from "../apps/actor-sheets.js";
import { session } from "../core/session.js";
import { SYSTEMS } from "../systems/index.js";
import { CLASSES, Document } from "./document.js";

const MODES = ["custom", "multiply", "add", "downgrade", "upgrade", "override"];
const CHANGES = {
  multiply: (current, value) => current * value,
  add: (current, value) => current + value,
  subtract: (current, value) => current - value,
  downgrade: Math.min,
  upgrade: Math.max,
  override: (current, value) => value,
};

export class Item extends Document {
  static documentName = "Item";

  get actor() {
    return this.parent;
  }
}

export class ActiveEffect extends Document {
  static documentName = "ActiveEffect";

  get statuses() {
    return new Set(this._source.statuses);
  }

  get changes() {
    return deepClone(session.generation >= 14 ? (this._source.system.changes ?? []) : this._source.changes);
  }
}

export class Actor extends Document {
  static documentName = "Actor";
  #sheet;

  constructor(...args) {
    super(...args);
    Object.defineProperties(
      this,
      Object.getOwnPropertyDescriptors(SYSTEMS[session.world.system]?.actor ?? {}),
    );
  }

  _initialize() {
    const base = this.token?.baseActor;
    if (base) this._source = withDelta(base._source, this.token._source.delta);
    super._initialize();
    for (const child of [...this.items, ...this.effects]) child._initialize();
    this.statuses = new Set(this.appliedEffects.flatMap(({ statuses }) => [...statuses]));
    this.#applyEffects();
    SYSTEMS[session.world.system]?.prepare?.(this);
    return this;
  }

  #applyEffects() {
    const changes = this.appliedEffects.flatMap((effect) => effect.changes);
    for (const { key, value, mode, type = MODES[mode] } of changes.sort(
      (a, b) => (a.priority ?? 0) - (b.priority ?? 0),
    )) {
      const current = getProperty(this, key);
      if (typeof current === "number" && type in CHANGES)
        setProperty(this, key, CHANGES[type](current, Number(value)));
    }
  }

  get appliedEffects() {
    return this.effects.filter(({ disabled }) => !disabled);
  }

  async toggleStatusEffect(id, { active = !this.statuses.has(id) } = {}) {
    const held = this.effects.filter(({ statuses }) => statuses.has(id)).map((effect) => effect.id);
    if (!active) await this.deleteEmbeddedDocuments("ActiveEffect", held);
    else if (held.length === 0)
      await this.createEmbeddedDocuments("ActiveEffect", [{ name: id, statuses: [id] }]);
    return active;
  }

  get isToken() {
    return this.parent !== null;
  }

  get inCombat() {
    const mine = (combatant) =>
      this.isToken ? combatant.token === this.token : combatant.actorId === this.id;
    return game.combat?.combatants.some(mine) ?? false;
  }

  get token() {
    return this.parent;
  }

  get sheet() {
    return (this.#sheet ??= actorSheetFor(this));
  }

  /** Tokens on the viewed scene only. A base actor also gets those that are not linked to it, unless `linked`. */
  getActiveTokens(linked = false, asDocuments = false) {
    if (!canvas.ready) return [];
    const mine = (token) =>
      this.isToken ? token === this.token : token.actorId === this.id && (token.actorLink || !linked);
    return canvas.scene.tokens.filter(mine).map((token) => (asDocuments ? token : token.object));
  }

  get prototypeToken() {
    const data = () => deepClone(this._source.prototypeToken);
    return Object.defineProperty(data(), "toObject", { value: data });
  }

  /** Foundry lists the files that `*`, `?` and `{a,b}` match. Here those are the pictures of the world's actors. */
  async getTokenImages() {
    const { randomImg, texture } = this._source.prototypeToken;
    if (!randomImg) return [texture.src];
    const signs = { "*": "[^/]*", "?": "[^/]", "{": "(", ",": "|", "}": ")", ".": "\\." };
    const pattern = new RegExp(`^${texture.src.replace(/[*?{,}.]/g, (sign) => signs[sign])}$`);
    return [...new Set(game.actors.map(({ img }) => img))].filter((img) => pattern.test(img));
  }

  static _withDefaults(data) {
    const blank = SYSTEMS[session.world.system]?.blankSheets?.[data.type];
    return blank && !data.system ? { ...data, system: deepClone(blank) } : data;
  }

  async getTokenDocument(data = {}) {
    const prototype = { ...deepClone(this._source.prototypeToken), actorId: this.id };
    const images = await this.getTokenImages();
    prototype.texture.src = images[Math.floor(Math.random() * images.length)];
    const source = complete("Token", mergeObject(prototype, data));
    return new CLASSES.Token(source)._initialize();
  }
}
