import { game } from "../api/session.js";

/**
 * One of the practice table's own texts.
 * @param {string} key @param {Data} [data] @returns {string}
 */
export const say = (key, data) => game.i18n.format(`PRACTICE.${key}`, data);
