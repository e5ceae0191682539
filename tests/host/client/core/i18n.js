import { getProperty, mergeObject } from "../../common/objects.js";
import { session } from "./session.js";
import { strict } from "./strict.js";

let fallback = {};

function find(key, useFallback = true) {
  const sources = useFallback ? [i18n.translations, fallback] : [i18n.translations];
  return sources.map((source) => getProperty(source, key)).find((text) => typeof text === "string");
}

export const i18n = strict("game.i18n", {
  lang: "en",
  translations: {},
  has: (key, useFallback) => find(key, useFallback) !== undefined,
  localize: (key) => find(key) ?? key,
  // Nothing is escaped, and a missing value reads "undefined".
  format: (key, data = {}) => i18n.localize(key).replace(/{[^}]+}/g, (slot) => data[slot.slice(1, -1)]),
  getListFormatter: ({ style = "long", type = "conjunction" } = {}) =>
    new Intl.ListFormat(i18n.lang, { style, type }),
});

async function read(manifests, wanted) {
  const paths = manifests.flatMap(({ id, languages = [] }) =>
    languages.filter(({ lang }) => lang === wanted).map(({ path }) => `modules/${id}/${path}`),
  );
  const files = await Promise.all(paths.map(async (path) => (await fetch(path)).json()));
  return files.reduce((all, file) => mergeObject(all, file), {});
}

export async function loadTranslations(manifests) {
  const { lang = "en", translations } = session.language ?? {};
  if (lang !== "en") fallback = await read(manifests, "en");
  i18n.translations = mergeObject(await read(manifests, lang), translations);
  i18n.lang = document.documentElement.lang = lang;
}
