// The fields of each kind of document, with their defaults.
import { deepClone, mergeObject, randomID } from "./objects.js";

export const OWNERSHIP = { INHERIT: -1, NONE: 0, LIMITED: 1, OBSERVER: 2, OWNER: 3 };

export const ROLES = { NONE: 0, PLAYER: 1, TRUSTED: 2, ASSISTANT: 3, GAMEMASTER: 4 };

const NOBODY = "icons/svg/mystery-man.svg";
const owned = { folder: null, sort: 0, ownership: { default: OWNERSHIP.NONE } };
const token = {
  name: "",
  displayName: 0,
  displayBars: 0,
  actorLink: false,
  width: 1,
  height: 1,
  disposition: -1,
  texture: { src: NOBODY, scaleX: 1, scaleY: 1, tint: "#ffffff" },
  ring: { enabled: false, subject: { texture: null, scale: 1 } },
  sight: { enabled: false, range: 0, angle: 360, visionMode: "basic" },
  light: { dim: 0, bright: 0 },
  detectionModes: [],
};

const FIELDS = {
  Actor: {
    name: "",
    type: "",
    img: NOBODY,
    system: {},
    prototypeToken: { ...token, randomImg: false },
    ...owned,
  },
  Item: { name: "", type: "", img: "icons/svg/item-bag.svg", system: {}, sort: 0 },
  ActiveEffect: {
    name: "",
    type: "base",
    img: null,
    system: {},
    changes: [],
    disabled: false,
    duration: {},
    description: "",
    origin: null,
    statuses: [],
    transfer: true,
  },
  Scene: {
    name: "",
    active: false,
    navigation: true,
    navName: "",
    padding: 0,
    backgroundColor: "#999999",
    width: 1400,
    height: 1200,
    background: { src: null },
    grid: { size: 100, distance: 2, units: "m" },
    tokenVision: false,
    environment: { darknessLevel: 0, globalLight: { enabled: false, darkness: { min: 0, max: 1 } } },
    ...owned,
  },
  Token: {
    ...token,
    actorId: null,
    delta: { items: [], effects: [] },
    x: 0,
    y: 0,
    elevation: 0,
    hidden: false,
  },
  Wall: { c: [0, 0, 0, 0], sight: 20, move: 20, dir: 0, door: 0, ds: 0 },
  Region: {
    name: "",
    color: "#cccccc",
    shapes: [],
    elevation: { bottom: null, top: null },
    visibility: 0,
    locked: false,
  },
  Folder: { name: "", type: "", folder: null, color: null, sorting: "a", sort: 0 },
  Playlist: { name: "", playing: false, ...owned },
  ChatMessage: {
    type: "base",
    style: 0,
    author: null,
    timestamp: 0,
    content: "",
    flavor: "",
    speaker: { scene: null, actor: null, token: null },
    whisper: [],
    blind: false,
    rolls: [],
    sound: null,
  },
  JournalEntry: { name: "", ...owned },
  JournalEntryPage: {
    name: "",
    type: "text",
    title: { show: true, level: 1 },
    text: { format: 1, content: "" },
    src: null,
    image: { caption: "" },
    sort: 0,
    ownership: { default: OWNERSHIP.INHERIT },
  },
  Combat: { scene: null, active: false, round: 0, turn: null },
  Combatant: {
    name: "",
    actorId: null,
    tokenId: null,
    sceneId: null,
    initiative: null,
    hidden: false,
    defeated: false,
  },
  Macro: { name: "", type: "chat", author: null, img: null, scope: "global", command: "", ...owned },
  Setting: { key: "", value: "null" },
  User: { name: "", role: 1, color: "#cccccc", character: null },
};

export const GROUND = "defaultLevel0000";

/** What v14 adds. A world stores these only once they are set, so that it opens on both versions. */
const SINCE_14 = {
  Scene: { levels: [{ _id: GROUND, name: "Ground", elevation: { bottom: 0, top: 20 } }] },
  Token: { level: GROUND },
  Wall: { levels: [] },
};

/** For each kind of parent, the field that holds each kind of child. */
export const EMBEDDED = {
  Actor: { Item: "items", ActiveEffect: "effects" },
  Scene: { Token: "tokens", Wall: "walls", Region: "regions" },
  JournalEntry: { JournalEntryPage: "pages" },
  Combat: { Combatant: "combatants" },
};

/** The documents that stand alone in a world, and their collections on `game`. */
export const PRIMARY = {
  User: "users",
  Setting: null,
  Folder: "folders",
  Actor: "actors",
  Scene: "scenes",
  JournalEntry: "journal",
  Combat: "combats",
  Macro: "macros",
  Playlist: "playlists",
  ChatMessage: "messages",
};

const defaultsOf = (type, generation) => ({ ...FIELDS[type], ...(generation >= 14 && SINCE_14[type]) });

export const fieldsOf = (type, generation) => ["_id", ...Object.keys(defaultsOf(type, generation)), "flags"];

/** Gives a stored document the fields that were added since it was saved. */
export function migrate(type, source, generation) {
  for (const [field, value] of Object.entries(defaultsOf(type, generation)))
    if (!(field in source)) source[field] = deepClone(value);
  for (const field of Object.values(EMBEDDED[type] ?? {})) source[field] ??= [];
  return source;
}

/** Drops the keys that this kind of document lacks, without a word, as Foundry does. */
export function known(type, data, generation = 14) {
  const fields = fieldsOf(type, generation);
  return Object.fromEntries(Object.entries(data).filter(([key]) => fields.includes(key)));
}

/** Fills in defaults and ids, in the children too. */
export function complete(type, data) {
  const source = mergeObject({ _id: null, ...deepClone(FIELDS[type]), flags: {} }, known(type, data));
  source._id ??= randomID();
  if (type === "Token") source.delta ??= deepClone(FIELDS.Token.delta);
  if (type === "Actor") {
    source.prototypeToken.name ||= source.name;
    if (!data.prototypeToken?.texture) source.prototypeToken.texture.src = source.img;
  }
  for (const [child, field] of Object.entries(EMBEDDED[type] ?? {}))
    source[field] = (data[field] ?? []).map((entry) => complete(child, entry));
  return source;
}
