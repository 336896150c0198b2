/** What the built-in engine keeps in the world itself, where players can read it: never the log. */

/**
 * @import {Mirror} from "../../client/mirror.js"
 * @import {Progress} from "../../engine/database.js"
 */

/** Every write goes to all clients, so progress is noted at most this often. */
const NOTE_MS = 3000;

/** @param {() => void} onProgress */
export function registerMarker(onProgress) {
  const shared = /** @type {const} */ ({ scope: "world", config: false, type: Object, default: {} });
  game.settings.register("foulee", "progress", { ...shared, onChange: onProgress });
  game.settings.register("foulee", "houseRules", shared);
}

/** @returns {Progress} How far play has got, in whichever browser. */
export const worldProgress = () => ({ history: "", seq: 0, ...game.settings.get("foulee", "progress") });

export function houseRules() {
  const rules = game.settings.get("foulee", "houseRules");
  return Object.keys(rules).length ? rules : undefined;
}

/**
 * @param {Progress} copy This browser's.
 * @returns {"current" | "new" | "copy_empty" | "copy_behind"}
 */
export function judgeCopy(copy) {
  const world = worldProgress();
  if (!copy.seq) return world.seq ? "copy_empty" : "new";
  return copy.history === world.history && copy.seq >= world.seq ? "current" : "copy_behind";
}

/** @param {"engine" | "progress" | "houseRules"} key @param {any} value */
export async function mark(key, value) {
  if (JSON.stringify(game.settings.get("foulee", key)) === JSON.stringify(value)) return;
  // An assistant may lack the right to change settings, and play goes on without it.
  await game.settings.set("foulee", key, value).catch(console.warn);
}

/**
 * Keeps the world's marker and house rules in step with a running engine.
 * @param {Mirror} mirror
 * @param {() => string} history
 * @param {AbortSignal} signal
 */
export function keepMarker(mirror, history, signal) {
  /** @type {number | undefined} */
  let timer;
  /** @type {unknown} */
  let rules;
  const note = () => {
    timer = undefined;
    if (!signal.aborted) mark("progress", { history: history(), seq: mirror.seq });
  };
  const follow = (/** @type {any} */ { detail: update }) => {
    if (!mirror.settings) return;
    if (mirror.settings !== rules) mark("houseRules", (rules = mirror.settings));
    if (update && worldProgress().seq) timer ??= window.setTimeout(note, NOTE_MS);
    else note();
  };
  mirror.addEventListener("change", follow, { signal });
}
