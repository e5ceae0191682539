import { strict } from "./strict.js";

const MODIFIERS = { Alt: "altKey", Control: "ctrlKey", Shift: "shiftKey" };
const actions = new Map();
const chosen = new Map();
const keysOf = (action) => [...action.uneditable, ...(chosen.get(action) ?? action.editable)];
let listening = false;

export const keybindings = strict("game.keybindings", {
  actions,
  register(namespace, action, data) {
    if (listening) throw new Error("You cannot register a Keybinding after the init hook");
    actions.set(`${namespace}.${action}`, {
      editable: [],
      uneditable: [],
      reservedModifiers: [],
      precedence: 1,
      ...data,
      namespace,
    });
  },
  get: (namespace, action) => keysOf(actions.get(`${namespace}.${action}`)),

  /** The user's own keys, in place of the editable ones. Here they last until a reload. */
  async set(namespace, action, bindings) {
    if (!actions.has(`${namespace}.${action}`)) throw new Error("This is not a registered keybind action");
    chosen.set(actions.get(`${namespace}.${action}`), bindings);
  },
});

/** Keys belong to a field, or to a form's button, while it has the focus. */
function fieldHasFocus() {
  const focused = document.activeElement;
  if (focused.dataset.keyboardFocus !== undefined) return focused.dataset.keyboardFocus !== "false";
  return (
    focused.matches("input, select, textarea") ||
    focused.isContentEditable ||
    Boolean(focused.matches("button") && focused.form)
  );
}

/** A modifier may be given as "Shift" or as "SHIFT". */
const named = (modifier) =>
  Object.keys(MODIFIERS).find((name) => name.toUpperCase() === modifier) ?? modifier;

function onKey(event) {
  if (fieldHasFocus()) return;
  const up = event.type === "keyup";
  const held = Object.keys(MODIFIERS).filter((name) => event[MODIFIERS[name]]);
  const context = {
    event,
    key: event.code,
    up,
    repeat: event.repeat,
    modifiers: held,
    isShift: event.shiftKey,
    isControl: event.ctrlKey,
    isAlt: event.altKey,
  };
  for (const action of [...actions.values()].sort((a, b) => a.precedence - b.precedence)) {
    const fits = ({ key, modifiers = [] }) =>
      key === event.code &&
      modifiers.map(named).every((name) => held.includes(name)) &&
      held.every((name) => [...modifiers, ...action.reservedModifiers].map(named).includes(name));
    if (!keysOf(action).some(fits)) continue;
    if ((action.restricted && !game.user.isGM) || (event.repeat && !action.repeat)) continue;
    if ((up ? action.onUp : action.onDown)?.(context)) return event.preventDefault();
  }
}

export function listenForKeys() {
  listening = true;
  window.addEventListener("keydown", onKey);
  window.addEventListener("keyup", onKey);
}

/** Binds one of core's own keys. */
export function bindCore(name, key, onDown, more) {
  keybindings.register("core", name, { uneditable: [{ key }], onDown, ...more });
}

const held = {};
for (const type of ["keydown", "keyup", "pointerdown"])
  window.addEventListener(
    type,
    (event) =>
      Object.assign(held, {
        Shift: event.shiftKey,
        Alt: event.altKey,
        Control: event.ctrlKey || event.metaKey,
      }),
    true,
  );

export const keyboard = strict("game.keyboard", { isModifierActive: (modifier) => held[modifier] === true });
