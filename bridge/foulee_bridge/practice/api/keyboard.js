/** `game.keyboard` and `game.keybindings`. */
import { game } from "./session.js";
import { strict } from "./strict.js";

export const MODIFIER_KEYS = { CONTROL: "Control", SHIFT: "Shift", ALT: "Alt" };
/** @type {Record<string, string[]>} */
export const MODIFIER_CODES = {
  Control: ["ControlLeft", "ControlRight", "MetaLeft", "MetaRight"],
  Shift: ["ShiftLeft", "ShiftRight"],
  Alt: ["AltLeft", "AltRight"],
};

/** @type {Set<string>} */
const downKeys = new Set();
/** @type {Map<string, Data>} */
const actions = new Map();
/** @type {Map<string, Data[]>} */
const bindings = new Map();
let sealed = false;

export const keyboard = strict("game.keyboard", {
  downKeys,
  /** @param {string} modifier */
  isModifierActive: (modifier) => MODIFIER_CODES[modifier].some((code) => downKeys.has(code)),
  get hasFocus() {
    return document.activeElement?.matches("input, select, textarea, [contenteditable]") ?? false;
  },
});

export const keybindings = strict("game.keybindings", {
  actions,
  bindings,

  /** @param {string} namespace @param {string} action @param {Data} config */
  register(namespace, action, config) {
    if (sealed) throw new Error("You cannot register a Keybinding after the init hook.");
    /** @type {Data[]} */
    const keys = [...(config.uneditable ?? []), ...(config.editable ?? [])];
    actions.set(`${namespace}.${action}`, { precedence: 1, reservedModifiers: [], ...config, namespace });
    bindings.set(
      `${namespace}.${action}`,
      keys.map((binding) => ({ modifiers: [], ...binding })),
    );
  },

  /** @param {string} namespace @param {string} action */
  get(namespace, action) {
    if (!bindings.has(`${namespace}.${action}`)) throw new Error("This is not a registered keybind action.");
    return bindings.get(`${namespace}.${action}`);
  },
});

/** @param {KeyboardEvent} event @param {boolean} up */
function onKey(event, up) {
  if (keyboard.hasFocus && !up) return;
  const { code: key, repeat } = event;
  if (up) downKeys.delete(key);
  else downKeys.add(key);
  const held = { Control: event.ctrlKey || event.metaKey, Shift: event.shiftKey, Alt: event.altKey };
  const context = { event, key, up, repeat, isControl: held.Control, isShift: held.Shift, isAlt: held.Alt };
  for (const [id, action] of [...actions].sort(([, a], [, b]) => a.precedence - b.precedence)) {
    /** @param {Data} binding */
    const fits = (binding) =>
      Object.entries(held).every(([modifier, isHeld]) => {
        const free = action.reservedModifiers.includes(modifier) || MODIFIER_CODES[modifier].includes(key);
        return binding.modifiers.includes(modifier) ? isHeld : !isHeld || free;
      });
    if ((action.restricted && !game.user.isGM) || (repeat && !action.repeat)) continue;
    if (!bindings.get(id)?.some((binding) => binding.key === key && (up || fits(binding)))) continue;
    if ((up ? action.onUp : action.onDown)?.({ ...context, action: id })) return event.preventDefault();
  }
}

export function startKeyboard() {
  sealed = true;
  addEventListener("keydown", (event) => onKey(event, false));
  addEventListener("keyup", (event) => onKey(event, true));
  addEventListener("blur", () => {
    for (const code of downKeys) onKey(new KeyboardEvent("keyup", { code }), true);
  });
}
