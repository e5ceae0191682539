// Checks a seat's write, and turns it into the operation that everyone applies.
import sanitizeHtml from "sanitize-html";
import { childOf, locate } from "../common/operations.js";
import { complete, EMBEDDED, OWNERSHIP } from "../common/schema.js";
import { mayWrite } from "./permissions.js";

const NAMED = [
  "Actor",
  "Item",
  "ActiveEffect",
  "Scene",
  "JournalEntry",
  "JournalEntryPage",
  "Macro",
  "Region",
  "Folder",
  "Playlist",
];
const SHAPES = ["rectangle", "circle", "ellipse", "polygon"];
const CHANGE_TYPES = ["custom", "multiply", "add", "subtract", "downgrade", "upgrade", "override"];

const SANITISED = {
  allowedTags: [
    ...sanitizeHtml.defaults.allowedTags,
    "img",
    "button",
    "details",
    "summary",
    "input",
    "label",
    "del",
    "ins",
  ],
  allowedSchemesByTag: { img: ["http", "https", "data"] },
  allowedAttributes: {
    "*": ["class", "id", "title", "style", "data-*", "aria-*", "role", "lang", "dir"],
    a: ["href", "name", "target"],
    img: ["src", "alt", "width", "height"],
    button: ["type", "name", "disabled"],
    td: ["colspan", "rowspan"],
    th: ["colspan", "rowspan", "scope"],
    time: ["datetime"],
  },
};

function checkEffect({ changes = [], system }, generation) {
  const [right, wrong] = generation === 13 ? [changes, system?.changes] : [system?.changes, changes];
  const fits = (change) =>
    generation === 13
      ? Number.isInteger(change.mode) && !("type" in change)
      : CHANGE_TYPES.includes(change.type) && !("mode" in change);
  if (!wrong?.length && (right ?? []).every((change) => typeof change.key === "string" && fits(change)))
    return;
  const shape = generation === 13 ? "changes, with a numeric mode" : "system.changes, with a type";
  throw new Error(`On v${generation} an effect's changes go in ${shape}.`);
}

/** Validates and sanitises a new document, or the changes to one. */
function clean(type, data, generation) {
  if (!/^[a-zA-Z0-9]{16}$/.test(data._id))
    throw new Error(`${type} _id: must be a valid 16-character alphanumeric ID`);
  if (NAMED.includes(type) && "name" in data && !String(data.name ?? "").trim())
    throw new Error(`${type} name: may not be a blank string`);
  if (["Actor", "Item", "Folder"].includes(type) && data.type === "")
    throw new Error(`${type} type: may not be undefined`);
  if (type === "Wall" && data.c && !(data.c.length === 4 && data.c.every(Number.isInteger)))
    throw new Error("Wall c: must be a length-4 array of integer coordinates");
  if (type === "Region" && data.shapes?.some((shape) => !SHAPES.includes(shape.type)))
    throw new Error("Region shapes: does not have a valid type");
  if (type === "ActiveEffect") checkEffect(data, generation);
  if (type === "ChatMessage" && data.content) data.content = sanitizeHtml(data.content, SANITISED);
  if (type === "JournalEntryPage" && data.text?.content)
    data.text.content = sanitizeHtml(data.text.content, SANITISED);
  for (const [child, field] of Object.entries(EMBEDDED[type] ?? {}))
    for (const entry of data[field] ?? []) clean(child, entry, generation);
}

export function checkWrite(world, user, { action, type, parentUuid, data, options }, generation) {
  const parent = parentUuid ? locate(world, parentUuid) : undefined;
  if (parentUuid && !parent) throw new Error(`The parent document ${parentUuid} does not exist.`);
  const checked = data.map((given) => {
    const entry =
      action === "create" ? complete(type, { ...given, _id: options.keepId ? given._id : null }) : given;
    const existing = childOf(world, parent, type, entry._id);
    if (action !== "create" && !existing) throw new Error(`${type} "${entry._id}" does not exist!`);
    // Whether Foundry refuses or replaces a world document under a taken id is unconfirmed, so each mode does one.
    if (action === "create" && existing && (parent || generation === 14 || user.role < 3))
      throw new Error(`The _id [${entry._id}] already exists within the ${type} collection.`);
    if (
      !mayWrite(world, user, action, { type, source: action === "create" ? entry : existing, parent }, entry)
    )
      throw new Error(`User ${user.name} lacks permission to ${action} ${type} [${entry._id}]`);
    if (action === "create" && entry.ownership && !parent) entry.ownership[user._id] = OWNERSHIP.OWNER;
    clean(type, entry, generation);
    return entry;
  });
  return { action, type, parentUuid, data: checked, options, userId: user._id };
}
