import { deepClone, duplicate } from "../common/utils.js";
import { DataField } from "./fields.js";
import { Hooks } from "./hooks.js";
import { game, listen, request, world } from "./session.js";
import { strict } from "./strict.js";

/** @type {Map<string, Data>} */
const registered = new Map();
/** @type {Map<string, Data>} */
const menus = new Map();

/** @param {string} namespace @param {string} key */
function find(namespace, key) {
  const setting = registered.get(`${namespace}.${key}`);
  if (!setting) throw new Error(`"${namespace}.${key}" is not a registered game setting.`);
  return setting;
}

/**
 * A user's settings sit among the world's, where everyone can read them.
 * @param {Data} setting
 */
const storedAs = ({ id, scope }) => (scope === "user" ? `${id}@${game.userId}` : id);

/** @param {Data} setting @param {unknown} value */
function cast({ type }, value) {
  if (type instanceof DataField) return type.clean(value);
  return value !== null && [String, Number, Boolean].includes(type) ? type(value) : value;
}

export const settings = strict("game.settings", {
  settings: registered,
  menus,

  /** @param {string} namespace @param {string} key @param {Data} config */
  register(namespace, key, config) {
    const id = `${namespace}.${key}`;
    const initial = config.type instanceof DataField ? config.type.getInitialValue() : null;
    registered.set(id, { scope: "client", default: initial, ...config, id, namespace, key });
  },

  /** @param {string} namespace @param {string} key @param {Data} config */
  registerMenu(namespace, key, config) {
    if (!config.type?.prototype?.render)
      throw new Error("A settings menu's type must be an Application subclass.");
    menus.set(`${namespace}.${key}`, { ...config, namespace, key: `${namespace}.${key}` });
  },

  /** @param {string} namespace @param {string} key @returns {any} */
  get(namespace, key) {
    const setting = find(namespace, key);
    const local = () => JSON.parse(localStorage.getItem(setting.id) ?? "null");
    const stored = setting.scope === "client" ? local() : world.settings[storedAs(setting)];
    return cast(setting, deepClone(stored ?? setting.default));
  },

  /** @param {string} namespace @param {string} key @param {unknown} given */
  async set(namespace, key, given) {
    const setting = find(namespace, key);
    const value = duplicate(cast(setting, given ?? setting.default));
    if (setting.scope === "client") {
      if (localStorage.getItem(setting.id) === JSON.stringify(value)) return value;
      localStorage.setItem(setting.id, JSON.stringify(value));
      setting.onChange?.(value, {});
      Hooks.callAll("clientSettingChanged", setting.id, value, {});
    } else {
      if (!game.ready) throw new Error("You may not set a World-level Setting before the Game is ready.");
      await request("setting", { key: storedAs(setting), value });
    }
    return value;
  },
});

listen("setting", ({ key, value, senderId }) => {
  const before = world.settings[key];
  world.settings[key] = value;
  if (JSON.stringify(before) === JSON.stringify(value)) return;
  const [id] = key.split("@");
  const setting = registered.get(id);
  if (setting && storedAs(setting) === key)
    setting.onChange?.(settings.get(setting.namespace, setting.key), {}, senderId);
  if (before === undefined) Hooks.callAll("createSetting", { key: id, value }, {}, senderId);
  else Hooks.callAll("updateSetting", { key: id, value }, { value: JSON.stringify(value) }, {}, senderId);
});
