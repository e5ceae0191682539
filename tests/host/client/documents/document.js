// What every kind of document shares: its data, its flags, and the way that it is written.
import {
  deepClone,
  difference,
  expandObject,
  getProperty,
  isEmpty,
  isPlain,
  mergeObject,
} from "../../common/objects.js";
import { complete, EMBEDDED, fieldsOf, known, migrate, OWNERSHIP } from "../../common/schema.js";
import { Collection } from "../core/collection.js";
import { fetchDocuments, write } from "../core/connection.js";
import { isHeard } from "../core/hooks.js";
import { session } from "../core/session.js";
import { deprecated, notOffered, strict } from "../core/strict.js";

/** The class of each kind of document, and the world's collection of each primary kind. */
export const CLASSES = {};
export const collections = {};

/** Makes a collection hold one document for each source, keeping those that it has. */
export function fill(collection, type, sources, parent) {
  const before = new Map(collection.entries());
  collection.clear();
  for (const source of sources) {
    const kept = before.get(source._id);
    const entry = kept ?? new CLASSES[type](source, { parent });
    if (entry._source !== source || !kept) Object.assign(entry, { _source: source })._initialize();
    collection.set(source._id, entry);
  }
}

const overTheWire = (data) => JSON.parse(JSON.stringify(expandObject(data)));
const deletes = (value) =>
  isPlain(value) && Object.entries(value).some(([key, inner]) => key.startsWith("-=") || deletes(inner));

// Marks the one deletion that v14 still allows: that of unsetFlag.
const UNSETTING = Symbol("unsetting");

function checkScope(scope) {
  if (!["core", "world", game.system.id].includes(scope) && !game.modules.get(scope)?.active)
    throw new Error(`Flag scope "${scope}" is not valid or not currently active`);
}

export class Document {
  /** The windows that show this document, by id. */
  apps = {};

  constructor(source, { parent = null, pack = parent?.pack ?? null } = {}) {
    Object.assign(this, { _source: source, parent, pack });
  }

  /** Copies the stored data afresh, as Foundry does after every update. */
  _initialize() {
    const prototype = Object.getPrototypeOf(this);
    migrate(this.documentName, this._source, session.generation);
    for (const field of fieldsOf(this.documentName, session.generation))
      if (!(field in prototype)) this[field] = deepClone(this._source[field]);
    for (const [type, field] of Object.entries(EMBEDDED[this.documentName] ?? {}))
      fill((this[field] ??= new Collection()), type, this._source[field], this);
    return this;
  }

  static get implementation() {
    return this;
  }

  static database = strict("Document.database", {
    /** Fresh copies from the server. The world's collections stay as they are. */
    async get(kind, { query, ...rest }) {
      if (!isEmpty({ ...query, ...rest })) notOffered("database.get with a query or options");
      return (await fetchDocuments(kind.documentName)).map((source) => new kind(source)._initialize());
    },
  });

  get documentName() {
    return this.constructor.documentName;
  }

  get id() {
    return this._source._id;
  }

  get uuid() {
    const holder = this.parent?.uuid ?? (this.pack && `Compendium.${this.pack}`);
    return [holder, this.documentName, this.id].filter(Boolean).join(".");
  }

  get folder() {
    return collections.Folder.get(this._source.folder) ?? null;
  }

  /** With `save` this is the sidebar's Duplicate: the children keep their ids. */
  clone(changes = {}, { save = false, keepId = false } = {}) {
    const data = mergeObject(this.toObject(), changes);
    if (!save) notOffered("clone without save");
    if (this.documentName === "Scene") data.active = false;
    return this.constructor.create(data, { parent: this.parent, keepId });
  }

  getUserLevel(user) {
    const level = this.ownership?.[user.id] ?? this.ownership?.default ?? OWNERSHIP.INHERIT;
    if (level !== OWNERSHIP.INHERIT) return level;
    return this.parent?.getUserLevel(user) ?? OWNERSHIP.NONE;
  }

  testUserPermission(user, permission, { exact = false } = {}) {
    const wanted = typeof permission === "string" ? OWNERSHIP[permission] : permission;
    const level = user.isGM ? OWNERSHIP.OWNER : this.pack ? OWNERSHIP.OBSERVER : this.getUserLevel(user);
    return exact ? level === wanted : level >= wanted;
  }

  get isOwner() {
    return this.testUserPermission(game.user, "OWNER");
  }

  get hasPlayerOwner() {
    return game.users.some((user) => !user.isGM && this.testUserPermission(user, "OWNER"));
  }

  get visible() {
    return this.testUserPermission(game.user, "LIMITED");
  }

  getFlag(scope, key) {
    checkScope(scope);
    return getProperty(this.flags[scope], key);
  }

  async setFlag(scope, key, value) {
    checkScope(scope);
    return this.update({ flags: { [scope]: { [key]: value } } });
  }

  async unsetFlag(scope, key) {
    checkScope(scope);
    return this.update({ [`flags.${scope}.${key}`.replace(/[^.]+$/, "-=$&")]: null }, { [UNSETTING]: true });
  }

  toObject() {
    return deepClone(this._source);
  }

  toJSON() {
    return this.toObject();
  }

  toDragData() {
    return { type: this.documentName, uuid: this.uuid };
  }

  updateSource(changes) {
    mergeObject(this._source, changes, { performDeletions: true });
    this._initialize();
    return changes;
  }

  /** Replaces all but the id, the place and the owners. No `pre…` hook is called. */
  async importFromJSON(json) {
    const data = complete(this.documentName, JSON.parse(json));
    for (const kept of ["folder", "sort", "ownership"]) delete data[kept];
    await this.update(data, { diff: false, recursive: false, noHook: true });
    return this;
  }

  render(force = false) {
    for (const app of Object.values(this.apps)) app.render({ force });
  }

  async update(changes, options) {
    return (
      await this.constructor.updateDocuments([{ ...changes, _id: this.id }], {
        ...options,
        parent: this.parent,
        pack: this.pack,
      })
    )[0];
  }

  async delete(options) {
    return (
      await this.constructor.deleteDocuments([this.id], { ...options, parent: this.parent, pack: this.pack })
    )[0];
  }

  getEmbeddedCollection(type) {
    return this[EMBEDDED[this.documentName]?.[type]] ?? notOffered(`${type} inside ${this.documentName}`);
  }

  #child(type) {
    this.getEmbeddedCollection(type);
    return CLASSES[type];
  }

  async createEmbeddedDocuments(type, data, options) {
    return this.#child(type).createDocuments(data, { ...options, parent: this });
  }

  async updateEmbeddedDocuments(type, updates, options) {
    return this.#child(type).updateDocuments(updates, { ...options, parent: this });
  }

  async deleteEmbeddedDocuments(type, ids, options) {
    return this.#child(type).deleteDocuments(ids, { ...options, parent: this });
  }

  static async create(data, options) {
    const created = await this.createDocuments([data].flat(), options);
    return Array.isArray(data) ? created : created[0];
  }

  /** A kind's chance to add to what is about to be created. */
  static _withDefaults(data) {
    return data;
  }

  static async createDocuments(list, given = {}) {
    const type = this.documentName;
    const options = { ...given };
    const data = list.flatMap((entry) => {
      const data = overTheWire({ name: "", ...this._withDefaults(entry.toObject?.() ?? entry) });
      if (!isHeard(`preCreate${type}`)) return [data];
      // Only a change to the pending document counts, and not one to the data beside it.
      const source = { ...complete(type, data), _id: options.keepId ? data._id : null };
      const pending = new this(source, { parent: options.parent })._initialize();
      return allowed(`preCreate${type}`, options, pending, data) ? [pending.toObject()] : [];
    });
    return send("create", type, data, options);
  }

  static async updateDocuments(updates, given = {}) {
    const type = this.documentName;
    const options = { ...given };
    const children = Object.values(EMBEDDED[type] ?? {});
    const data = updates.flatMap((update) => {
      const wanted = overTheWire(update);
      const { _id } = wanted;
      const current = findDocument(type, _id, options.parent);
      if (!current) throw new Error(`${type} "${_id}" does not exist!`);
      if (!allowed(`preUpdate${type}`, options, current, wanted)) return [];
      const replaces = options.recursive === false;
      if (replaces && options.diff !== false) notOffered("recursive: false without diff: false");
      const nested = children.filter((field) => field in wanted);
      if (nested.length > 0 && !replaces) notOffered("an update of children through their parent");
      if (session.generation >= 14 && !options[UNSETTING] && deletes(wanted))
        deprecated('A "-=" key', "unsetFlag");
      const fields = known(type, expandObject(wanted), session.generation);
      for (const field of nested) fields[field] = complete(type, wanted)[field];
      const changes = options.diff === false ? fields : difference(current._source, fields);
      delete changes._id;
      return isEmpty(changes) ? [] : [{ ...changes, _id }];
    });
    return send("update", type, data, options);
  }

  static async deleteDocuments(ids, given = {}) {
    const type = this.documentName;
    const options = { ...given };
    const data = ids.flatMap((_id) => {
      const current = findDocument(type, _id, options.parent);
      return !current || allowed(`preDelete${type}`, options, current) ? [{ _id }] : [];
    });
    return send("delete", type, data, options);
  }
}

/** A `pre…` hook runs on the writer's own client alone, and a handler that returns false stops the write. */
const allowed = (hook, options, ...args) => options.noHook || Hooks.call(hook, ...args, options, game.userId);

export function findDocument(type, id, parent) {
  if (parent?.documentName === "Token")
    return parent.actor?.isToken && parent.actor.id === id ? parent.actor : undefined;
  return (parent ? parent[EMBEDDED[parent.documentName]?.[type]] : collections[type])?.get(id);
}

function send(action, type, data, { parent, pack = parent?.pack, ...options }) {
  if (pack) throw new Error(`You may not modify documents in the locked compendium "${pack}".`);
  return data.length === 0
    ? []
    : write({ action, type, parentUuid: parent?.uuid, data, options: { render: true, ...options } });
}
