/** Which engine a world uses. It never changes by itself, since that would split the world's history. */
import { credentials } from "../foundry/pairing.js";
import { link } from "../link/link.js";
import { mark } from "./marker.js";

/** @typedef {"builtin" | "bridge"} EngineName */

/** Fires "change". */
export const choice = new EventTarget();

/** @type {boolean | undefined} As the world was found, before this session added to it. */
let wasPlayed;

export function registerChoice() {
  const onChange = () => choice.dispatchEvent(new Event("change"));
  const setting = /** @type {const} */ ({ scope: "world", config: false, type: String, default: "" });
  game.settings.register("foulee", "engine", { ...setting, onChange });
}

function bearsTraces() {
  const tokens = game.scenes.contents.map((scene) => scene.tokens);
  /** @type {{contents: {flags: object}[]}[]} */
  const collections = [game.messages, game.combats, game.actors, game.scenes, ...tokens];
  const settings = [game.settings.get("foulee", "chases"), game.settings.get("foulee", "mapping")];
  return (
    collections.some(({ contents }) => contents.some(({ flags }) => "foulee" in flags)) ||
    settings.some((setting) => Object.keys(setting).length)
  );
}

/** @returns {EngineName | null} Null in an unmarked world that has been played, until the GM says. */
export function engineName() {
  const marked = game.settings.get("foulee", "engine");
  if (marked === "builtin" || marked === "bridge") return marked;
  if (credentials()) return "bridge";
  wasPlayed ??= bearsTraces();
  return wasPlayed ? null : "builtin";
}

/** @param {EngineName} name */
export async function chooseEngine(name) {
  if (name === "builtin" && game.settings.get("foulee", "engine") === "bridge") {
    // No browser has what was played on the bridge, so each will offer an import.
    await mark("progress", { history: "bridge", seq: link.mirror.seq || 1 });
    if (link.mirror.settings) await mark("houseRules", link.mirror.settings);
  }
  await game.settings.set("foulee", "engine", name);
}
