// Handlebars templates, and Foundry's helpers for them.
import { markup } from "../core/dom.js";
import { session } from "../core/session.js";
import { deprecated } from "../core/strict.js";

async function compile(path) {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`The template ${path} does not exist.`);
  return Handlebars.compile(await response.text(), { preventIndent: true });
}

/** Loads a template, and registers it as a partial under its path and `id`. One that was loaded before gets no `id`. */
export async function getTemplate(path, id) {
  if (path in Handlebars.partials) return Handlebars.partials[path];
  const template = await compile(path);
  for (const name of [path, id ?? path]) Handlebars.registerPartial(name, template);
  return template;
}

export function loadTemplates(paths) {
  return Promise.all(
    Array.isArray(paths)
      ? paths.map((path) => getTemplate(path))
      : Object.entries(paths).map(([id, path]) => getTemplate(path, id)),
  );
}

export async function renderTemplate(path, data = {}) {
  return (await getTemplate(path))(data, {
    allowProtoMethodsByDefault: true,
    allowProtoPropertiesByDefault: true,
  });
}

function selectOptions(choices, { hash }) {
  const { selected, blank, localize, valueAttr, labelAttr = "label" } = hash;
  const chosen = [selected ?? []].flat().map(String);
  const options = Object.entries(choices).map(([key, choice]) => {
    if (typeof choice !== "object") return { value: key, label: choice };
    return {
      value: choice[valueAttr ?? (Array.isArray(choices) ? "value" : undefined)] ?? key,
      label: choice[labelAttr],
    };
  });
  if (typeof blank === "string") options.unshift({ value: "", label: blank });
  const option = ({ value, label }) =>
    markup`<option value="${value}"${chosen.includes(String(value)) && " selected"}>${localize ? game.i18n.localize(label) : label}</option>`;
  return new Handlebars.SafeString(options.map(option).join(""));
}

Handlebars.registerHelper({
  localize(key, { hash }) {
    const text = key instanceof Handlebars.SafeString ? key.toString() : key;
    return Object.keys(hash).length > 0 ? game.i18n.format(text, hash) : game.i18n.localize(text);
  },
  eq: (a, b) => a === b,
  ne: (a, b) => a !== b,
  lt: (a, b) => a < b,
  gt: (a, b) => a > b,
  lte: (a, b) => a <= b,
  gte: (a, b) => a >= b,
  not: (value) => !value,
  and: (...args) => args.slice(0, -1).every(Boolean),
  or: (...args) => args.slice(0, -1).some(Boolean),
  // Its result is not escaped.
  concat: (...args) => new Handlebars.SafeString(args.slice(0, -1).join("")),
  checked: (value) => (value ? "checked" : ""),
  disabled: (value) => (value ? "disabled" : ""),
  ifThen: (test, yes, no) => (test ? yes : no),
  numberFormat: (value, { hash: { decimals = 0, sign = false } }) =>
    `${sign && value >= 0 ? "+" : ""}${Number(value).toFixed(decimals)}`,
  selectOptions,
  select() {
    if (session.generation < 14) deprecated("{{#select}}", "{{selectOptions}}");
    throw new Error('Missing helper: "select"');
  },
});
