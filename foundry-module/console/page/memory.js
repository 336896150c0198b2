/** What the bridge's page keeps in this browser. Where storage is forbidden, it lasts until a reload. */

/**
 * @typedef {object} Kept
 * @property {string} [secret]
 * @property {string} [world]
 * @property {string} [title] The world's.
 * @property {boolean} [seesAll] Whether the secret opens every world.
 * @property {string} [lang]
 * @property {string} [theme]
 */

const KEY = "foulee.console";

/** @returns {Kept} */
function stored() {
  try {
    return { ...JSON.parse(localStorage.getItem(KEY) ?? "{}") };
  } catch {
    return {};
  }
}

export const kept = stored();

/** @param {Kept} changes Only these are written, so that another tab's are not undone. */
export function keep(changes) {
  Object.assign(kept, changes);
  try {
    localStorage.setItem(KEY, JSON.stringify({ ...stored(), ...changes }));
  } catch (error) {
    console.warn("Foulée cannot keep its pairing in this browser.", error);
  }
}
