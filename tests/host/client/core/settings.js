import { deepClone } from "../../common/objects.js";
import { session } from "./session.js";
import { notOffered, strict } from "./strict.js";

// The practice table's two frames share one localStorage, so each seat has its own keys.
const localKey = (id) => `${session.seat}:${id}`;
const worldEntry = (id) => session.world.Setting.find(({ key }) => key === id);
const stored = ({ id, scope }) =>
  (scope === "world" ? worldEntry(id)?.value : localStorage.getItem(localKey(id))) ?? undefined;

function configOf(namespace, key) {
  const config = settings.settings.get(`${namespace}.${key}`);
  if (!config) throw new Error(`"${namespace}.${key}" is not a registered game setting`);
  return config;
}

export const settings = strict("game.settings", {
  settings: new Map(),
  menus: new Map(),

  register(namespace, key, data) {
    const config = { scope: "client", default: null, ...data, namespace, key, id: `${namespace}.${key}` };
    if (!["client", "world"].includes(config.scope)) notOffered(`the setting scope "${config.scope}"`);
    settings.settings.set(config.id, config);
  },

  registerMenu(namespace, key, data) {
    if (!(data.type?.prototype instanceof foundry.applications.api.ApplicationV2))
      throw new Error("A settings menu's type must be a subclass of ApplicationV2.");
    settings.menus.set(`${namespace}.${key}`, { ...data, namespace, key: `${namespace}.${key}` });
  },

  get(namespace, key) {
    const config = configOf(namespace, key);
    const json = stored(config);
    const value = json === undefined ? deepClone(config.default) : JSON.parse(json);
    return value !== null && [String, Number, Boolean].includes(config.type) ? config.type(value) : value;
  },

  async set(namespace, key, value) {
    const config = configOf(namespace, key);
    const json = JSON.stringify(value ?? config.default);
    if (json === stored(config)) return value;
    if (config.scope === "client") {
      localStorage.setItem(localKey(config.id), json);
      settingChanged(config.id);
      Hooks.callAll("clientSettingChanged", config.id, value, {});
      return value;
    }
    if (!game.ready) throw new Error("You may not set a World-level Setting before the Game is ready.");
    const { Setting } = foundry.documents;
    const entry = worldEntry(config.id);
    await (entry
      ? Setting.updateDocuments([{ _id: entry._id, value: json }])
      : Setting.create({ key: config.id, value: json }));
    return value;
  },
});

export function settingChanged(id, options = {}, userId = session.userId) {
  const config = settings.settings.get(id);
  config?.onChange?.(settings.get(config.namespace, config.key), options, userId);
}
