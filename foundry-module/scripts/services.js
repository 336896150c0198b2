/** What the sheets, the ground, the ruler and the set-up window are given of the rest. */
import { bridge } from "./relay/bridge.js";
import { link } from "./link/link.js";
import { words } from "./foundry/text.js";

/** @typedef {typeof services} Services */

export const services = {
  /** @type {import("../engine/connection.js").Link} */
  link,
  /** Null for a player, and until Foundry knows its user. */
  get connection() {
    return game.user?.isGM ? bridge : null;
  },
  get words() {
    return words;
  },
};
