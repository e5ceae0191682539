// Foundry's ways with plain objects, shared by the server and the seats.

export const isPlain = (value) =>
  value !== null &&
  typeof value === "object" &&
  [Object.prototype, null].includes(Object.getPrototypeOf(value));

const UNSAFE = new Set(["__proto__", "constructor", "prototype"]);
const LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

export function randomID(length = 16) {
  return Array.from(crypto.getRandomValues(new Uint32Array(length)), (n) => LETTERS[n % LETTERS.length]).join(
    "",
  );
}

/** Copies plain objects, arrays and dates. Anything else is shared, as in Foundry. */
export function deepClone(value) {
  if (Array.isArray(value)) return value.map(deepClone);
  if (value instanceof Date) return new Date(value);
  if (!isPlain(value)) return value;
  const copy = {};
  for (const key of Object.keys(value)) copy[key] = deepClone(value[key]);
  return copy;
}

export function getProperty(object, path) {
  if (!path || !object) return undefined;
  if (path in object) return object[path];
  let target = object;
  for (const key of path.split(".")) {
    if (!target || typeof target !== "object" || !(key in target)) return undefined;
    target = target[key];
  }
  return target;
}

export function hasProperty(object, path) {
  if (!path || !object) return false;
  if (path in object) return true;
  const cut = path.lastIndexOf(".");
  const holder = cut < 0 ? undefined : getProperty(object, path.slice(0, cut));
  return holder !== null && typeof holder === "object" && path.slice(cut + 1) in holder;
}

export function setProperty(object, path, value) {
  const keys = path.split(".");
  if (keys.some((key) => UNSAFE.has(key))) return false;
  const last = keys.pop();
  let target = object;
  for (const key of keys) target = Object.hasOwn(target, key) ? target[key] : (target[key] = {});
  if (last in target && target[last] === value) return false;
  target[last] = value;
  return true;
}

/** Turns dotted keys into nested objects, at every depth. */
export function expandObject(value, depth = 0) {
  if (depth > 32) throw new Error("Maximum object expansion depth exceeded");
  if (Array.isArray(value)) return value.map((entry) => expandObject(entry, depth + 1));
  if (!isPlain(value)) return value;
  const expanded = {};
  for (const [key, entry] of Object.entries(value))
    setProperty(expanded, key, expandObject(entry, depth + 1));
  return expanded;
}

export function mergeObject(original, other = {}, options = {}) {
  const { inplace = true, insertKeys = true, ...rest } = options;
  return merge(inplace ? original : deepClone(original), expandObject(other), insertKeys, rest);
}

function merge(target, other, insert, options) {
  const { insertValues = true, overwrite = true, recursive = true, performDeletions = false } = options;
  for (const [key, value] of Object.entries(other)) {
    if (performDeletions && key.startsWith("-=")) delete target[key.slice(2)];
    else if (!Object.hasOwn(target, key)) {
      if (insert) target[key] = isPlain(value) ? merge({}, value, true, options) : value;
    } else if (recursive && isPlain(value) && isPlain(target[key]))
      merge(target[key], value, insertValues, options);
    else if (overwrite) target[key] = value;
  }
  return target;
}

/** The part of `changes` that would alter `source`. */
export function difference(source, changes) {
  const result = {};
  for (const [key, value] of Object.entries(changes)) {
    if (key.startsWith("-=")) {
      if (Object.hasOwn(source, key.slice(2))) result[key] = null;
    } else if (isPlain(value) && isPlain(source[key])) {
      const inner = difference(source[key], value);
      if (!isEmpty(inner)) result[key] = inner;
    } else if (JSON.stringify(value) !== JSON.stringify(source[key])) result[key] = value;
  }
  return result;
}

export function isEmpty(value) {
  if (value === undefined || value === null) return true;
  if (Array.isArray(value)) return value.length === 0;
  if (value instanceof Set || value instanceof Map) return value.size === 0;
  return isPlain(value) && Object.keys(value).length === 0;
}

export function escapeHTML(value) {
  const entities = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#x27;" };
  return String(value).replace(/[&<>"']/g, (character) => entities[character]);
}
