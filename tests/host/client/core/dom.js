import { escapeHTML } from "../../common/objects.js";

class Markup {
  constructor(text) {
    this.text = text;
  }

  toString() {
    return this.text;
  }
}

export const raw = (text) => new Markup(text);

function piece(value) {
  if (Array.isArray(value)) return value.map(piece).join("");
  if (value instanceof Markup) return value.text;
  return value === undefined || value === null || value === false ? "" : escapeHTML(value);
}

/** A template tag that escapes all but `raw` text and its own results. */
export const markup = (strings, ...values) => raw(String.raw({ raw: strings }, ...values.map(piece)));

export function parse(text) {
  const template = document.createElement("template");
  template.innerHTML = text;
  return document.importNode(template.content, true);
}

export const element = (...args) => parse(markup(...args)).firstElementChild;

/** Strips scripts, but not tags, as Foundry does to a notification or a dialog's content. */
export function cleanHTML(text) {
  const template = document.createElement("template");
  template.innerHTML = text;
  for (const node of template.content.querySelectorAll("*")) {
    if (node.matches("script, style, svg")) node.remove();
    for (const name of node.getAttributeNames()) if (name.startsWith("on")) node.removeAttribute(name);
  }
  return template.innerHTML;
}

/** Runs tasks one at a time; a failure reaches only its own caller. */
export function serial() {
  let last = Promise.resolve();
  return (task) => {
    const result = last.then(task);
    last = result.catch(() => {});
    return result.then((value) => value);
  };
}

/** Follows a pointer from its press until its release. */
export function follow(press, onMove, onRelease) {
  const done = new AbortController();
  const moved = (event) => ({ dx: event.clientX - press.clientX, dy: event.clientY - press.clientY });
  window.addEventListener("pointermove", (event) => onMove(moved(event)), { signal: done.signal });
  window.addEventListener(
    "pointerup",
    (event) => {
      done.abort();
      onRelease?.(moved(event));
    },
    { signal: done.signal },
  );
}
