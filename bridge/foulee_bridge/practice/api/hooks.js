import { strict } from "./strict.js";

/** @type {Record<string, Data[]>} */
const events = {};
let lastId = 0;

/**
 * As in Foundry, a listener that throws does not stop the others.
 * @param {Data} entry @param {unknown[]} args
 */
function run(entry, args) {
  if (entry.once) Hooks.off(entry.hook, entry.id);
  try {
    return entry.fn(...args);
  } catch (error) {
    return reportError(error);
  }
}

export const Hooks = strict("Hooks", {
  events,

  /** @param {string} hook @param {Callback} fn */
  on(hook, fn, { once = false } = {}) {
    events[hook] = [...(events[hook] ?? []), { hook, fn, once, id: ++lastId }];
    return lastId;
  },

  /** @param {string} hook @param {Callback} fn @returns {number} */
  once: (hook, fn) => Hooks.on(hook, fn, { once: true }),

  /** @param {string} hook @param {Callback | number} which */
  off(hook, which) {
    events[hook] = (events[hook] ?? []).filter(({ id, fn }) => id !== which && fn !== which);
  },

  /**
   * Only a literal `false` vetoes: a promise does not.
   * @param {string} hook @param {...unknown} args
   */
  call: (hook, ...args) => (events[hook] ?? []).every((entry) => run(entry, args) !== false),

  /** @param {string} hook @param {...unknown} args */
  callAll(hook, ...args) {
    for (const entry of events[hook] ?? []) run(entry, args);
    return true;
  },
});
