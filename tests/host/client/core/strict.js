// A host that forgives hides bugs, so whatever it does not offer throws.
import { isPlain } from "../../common/objects.js";

// What promises, JSON and the browser's tools ask of any object.
const PROBES = new Set(["then", "toJSON"]);

export function notOffered(what) {
  throw new Error(`The stand-in host does not offer ${what}.`);
}

/** Makes it an error to read or to add a property that `object` lacks. */
export function strict(name, object) {
  const check = (target, key) =>
    typeof key === "symbol" || key in target || PROBES.has(key) || notOffered(`${name}.${key}`);
  const guard = new Proxy(Object.create(Object.getPrototypeOf(object)), {
    get: (target, key, receiver) => check(target, key) && Reflect.get(target, key, receiver),
    set: (target, key, value, receiver) => check(target, key) && Reflect.set(target, key, value, receiver),
  });
  return Object.setPrototypeOf(object, guard);
}

/** `strict`, at every depth of plain objects. */
export function namespace(name, members) {
  for (const [key, value] of Object.entries(members)) if (isPlain(value)) namespace(`${name}.${key}`, value);
  return strict(name, members);
}

export function deprecated(what, instead) {
  throw new Error(`${what} is deprecated. Use ${instead}.`);
}

export function deprecate(object, key, instead) {
  Object.defineProperty(object, key, {
    enumerable: false,
    configurable: true,
    get: () => deprecated(key, instead),
  });
}
