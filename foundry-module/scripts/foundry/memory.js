/** What this browser keeps through a reload, for each world and user. */

/** @import { Request } from "../link/channel.js" */
/** @import { Place } from "./documents.js" */
/**
 * @typedef {object} Memory
 * @property {Request[]} backlog
 * @property {string} enforcement As last heard.
 * @property {Record<string, Place>} chases By token, as last heard: Foundry knows nothing of these.
 * @property {Record<string, import("../relay/stairs.js").Line>} [stairs] A GM's, by combatant.
 * @property {{user: string, request: Request}[]} [witnessed] A GM's: what players dragged in an outage.
 * @property {Record<string, {spot: import("../measure/path.js").Spot, ledger: string}>} [left] A GM's: the
 *   players' tokens as this tab last saw them.
 */

const key = () => `${game.world.id}/${game.user.id}`;

export function registerMemory() {
  game.settings.register("foulee", "memory", { scope: "client", config: false, type: Object, default: {} });
}

/** @returns {Memory} */
export function recall() {
  return game.settings.get("foulee", "memory")[key()] ?? { backlog: [], enforcement: "hold", chases: {} };
}

/** @param {Partial<Memory>} changes */
export function remember(changes) {
  const before = recall();
  const after = { ...before, ...changes };
  if (JSON.stringify(after) === JSON.stringify(before)) return;
  // With the browser's storage full, play goes on from what the page holds.
  game.settings
    .set("foulee", "memory", { ...game.settings.get("foulee", "memory"), [key()]: after })
    .catch(console.warn);
}
