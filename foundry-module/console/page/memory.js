/** What the bridge's page keeps in this browser. */

import { storedRecord } from "../kit/storage.js";

/**
 * @typedef {object} Kept
 * @property {string} [secret]
 * @property {string} [world]
 * @property {string} [title] The world's.
 * @property {boolean} [seesAll] Whether the secret opens every world.
 * @property {string} [lang]
 * @property {string} [theme]
 */

/** @type {{kept: Kept, keep: (changes: Kept) => void}} */
export const { kept, keep } = storedRecord("foulee.console");
