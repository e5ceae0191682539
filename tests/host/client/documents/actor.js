import { deepClone, getProperty, setProperty } from "../../common/objects.js";
import { withDelta } from "../../common/operations.js";
import { complete } from "../../common/schema.js";
import { ActorSheet } from "../apps/sheets.js";
import { session } from "../core/session.js";
import { CLASSES, Document } from "./document.js";
import { SYSTEMS } from "./systems.js";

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
    this.#applyEffects();
    SYSTEMS[session.world.system]?.prepare?.(this);
    return this;
  }

  #applyEffects() {
    const changes = this.effects.filter(({ disabled }) => !disabled).flatMap((effect) => effect.changes);
    for (const { key, value, mode, type = MODES[mode] } of changes.sort(
      (a, b) => (a.priority ?? 0) - (b.priority ?? 0),
    )) {
      const current = getProperty(this, key);
      if (typeof current === "number" && type in CHANGES)
        setProperty(this, key, CHANGES[type](current, Number(value)));
    }
  }

  get isToken() {
    return this.parent !== null;
  }

  get token() {
    return this.parent;
  }

  get sheet() {
    return (this.#sheet ??= new ActorSheet(this));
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

  async getTokenDocument(data = {}) {
    const source = complete("Token", {
      ...deepClone(this._source.prototypeToken),
      actorId: this.id,
      ...data,
    });
    return new CLASSES.Token(source)._initialize();
  }
}
