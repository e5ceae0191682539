// This seat's copy of the world: its collections, and what follows from each write.
import { mergeObject } from "../../common/objects.js";
import { applyOperation } from "../../common/operations.js";
import { OWNERSHIP, PRIMARY } from "../../common/schema.js";
import { updateCanvas } from "../canvas/canvas.js";
import { Collection } from "../core/collection.js";
import { session } from "../core/session.js";
import { settingChanged } from "../core/settings.js";
import { updateSidebar } from "../sidebar/sidebar.js";
import { SYSTEMS } from "../systems/index.js";
import { ActiveEffect, Actor, Item } from "./actor.js";
import { ChatMessage } from "./chat-message.js";
import { Combat, Combatant } from "./combat.js";
import { CLASSES, collections, Document, fill, findDocument } from "./document.js";
import { Folder } from "./folder.js";
import { JournalEntry, JournalEntryPage } from "./journal.js";
import { Macro } from "./macro.js";
import { CompendiumCollection } from "./pack.js";
import { Playlist } from "./playlist.js";
import { RegionDocument } from "./region.js";
import { Scene, TokenDocument, WallDocument } from "./scene.js";
import { User } from "./user.js";

class Setting extends Document {
  static documentName = "Setting";
}

for (const kind of [
  ActiveEffect,
  Actor,
  ChatMessage,
  Combat,
  Combatant,
  Folder,
  Item,
  JournalEntry,
  JournalEntryPage,
  Macro,
  Playlist,
  RegionDocument,
  Scene,
  Setting,
  TokenDocument,
  User,
  WallDocument,
])
  CLASSES[kind.documentName] = kind;

const GETTERS = {
  User: {
    activeGM: () =>
      game.users
        .filter(({ active, isGM }) => active && isGM)
        .sort((a, b) => b.role - a.role || a.id.localeCompare(b.id))[0] ?? null,
    players: () => game.users.filter(({ isGM }) => !isGM),
  },
  Scene: {
    active: () => game.scenes.find(({ active }) => active),
    viewed: () => canvas.scene ?? undefined,
    current: () => (game.settings.get("core", "noCanvas") ? game.scenes.active : game.scenes.viewed),
  },
  Combat: {
    active: () =>
      game.combats.find(({ active, scene }) => active && (!scene || scene === game.scenes.current)),
  },
};

/** Leaves out the id, the folder and the owners that it had in the pack. */
async function importFromCompendium(pack, id, changes = {}, options = {}) {
  const source = (await pack.getDocument(id)).toObject();
  const data = mergeObject({ ...source, folder: null, ownership: { default: OWNERSHIP.NONE } }, changes);
  return CLASSES[pack.documentName].create(data, options);
}

export function loadDocuments() {
  for (const [type, name] of Object.entries(PRIMARY)) {
    const collection = (collections[type] = Object.assign(new Collection(), { importFromCompendium }));
    for (const [key, get] of Object.entries(GETTERS[type] ?? {}))
      Object.defineProperty(collection, key, { get });
    fill(collection, type, session.world[type]);
    if (name) game[name] = collection;
  }
  for (const user of game.users) user.active = session.online.includes(user.id);
  game.packs = new Collection(session.packs.map((pack) => [pack.id, new CompendiumCollection(pack)]));
}

export function setOnline(userIds) {
  for (const user of game.users) {
    if (user.active === userIds.includes(user.id)) continue;
    user.active = !user.active;
    Hooks.callAll("userConnected", user, user.active);
  }
}

function descend(parts, from) {
  let found = from;
  for (let index = 0; index < parts.length; index += 2) {
    found = findDocument(parts[index], parts[index + 1], found);
    if (!found) return null;
  }
  return found ?? null;
}

function inPack(uuid) {
  const [, scope, name, , id, ...rest] = uuid.split(".");
  return { pack: game.packs.get(`${scope}.${name}`), id, rest };
}

/** Of a compendium's document this gives only the index entry. */
export function fromUuidSync(uuid) {
  if (!uuid) return null;
  if (!uuid.startsWith("Compendium.")) return descend(uuid.split("."));
  const { pack, id, rest } = inPack(uuid);
  if (rest.length > 0)
    throw new Error(`fromUuidSync was invoked on "${uuid}", which cannot be retrieved synchronously.`);
  return pack?.index.get(id) ?? null;
}

export async function fromUuid(uuid) {
  if (!uuid?.startsWith("Compendium.")) return fromUuidSync(uuid);
  const { pack, id, rest } = inPack(uuid);
  const top = await pack?.getDocument(id);
  return top ? descend(rest, top) : null;
}

/** Brings the documents in line with the plain data. */
function refresh({ action, type, data }, parent, find) {
  if (parent?.documentName === "Token") parent.actor._initialize();
  else if (parent) parent._initialize();
  else if (action !== "update") fill(collections[type], type, session.world[type]);
  if (action === "update" && !["Actor", "Token"].includes(parent?.documentName))
    for (const entry of find()) entry._initialize();

  // Unlinked tokens inherit from their base actor.
  const baseIds =
    type === "Actor" && !parent
      ? data.map(({ _id }) => _id)
      : parent instanceof Actor && !parent.isToken
        ? [parent.id]
        : [];
  for (const scene of game.scenes)
    for (const token of scene.tokens)
      if (!token.actorLink && baseIds.includes(token.actorId)) token._initialize();
}

const positionOf = ({ _source: { x, y, elevation, width, height } }) => ({ x, y, elevation, width, height });

export function applyWrite(operation) {
  const { action, type, parentUuid, data, userId } = operation;
  const parent = fromUuidSync(parentUuid);
  const find = () => data.map(({ _id }) => findDocument(type, _id, parent));
  const before = find();
  const priorTurns = type === "Combat" && action === "update" ? before.map((combat) => combat.current) : [];
  const origins = type === "Token" && action === "update" ? before.map(positionOf) : [];
  const acting = type === "Combatant" ? parent.combatant : undefined;
  applyOperation(session.world, structuredClone(operation));
  session.world.revision = operation.revision;
  refresh(operation, parent, find);
  for (const [index, prior] of priorTurns.entries()) before[index].previous = prior;

  const written = action === "delete" ? before : find();
  written.forEach((entry, index) => {
    const options = { ...operation.options, action, parent };
    if (type === "Setting") settingChanged(entry.key, options, userId);
    updateCanvas(action, entry, options);
    updateSidebar(action, entry, data[index]);
    if (action === "delete") for (const app of Object.values(entry.apps)) app.close();
    if (options.render) for (const shown of [entry, parent]) shown?.render();
    Hooks.callAll(`${action}${type}`, entry, ...(action === "update" ? [data[index]] : []), options, userId);
    if (origins[index] && Object.keys(origins[index]).some((key) => key in data[index])) {
      const movement = { origin: origins[index], destination: positionOf(entry), pending: { waypoints: [] } };
      Hooks.callAll("moveToken", entry, movement, options, game.users.get(userId));
    }
    if (priorTurns[index] && ("round" in data[index] || "turn" in data[index]))
      Hooks.callAll("combatTurnChange", entry, priorTurns[index], entry.current);
  });
  const tracker = SYSTEMS[game.system.id]?.tracker;
  if (acting && userId === game.userId && tracker?.runs(parent)) tracker.repair(parent, acting);
  return written;
}
