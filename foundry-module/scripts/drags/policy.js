/** Which movements are judged, and on which clock. */
import { link, onChange } from "../link/link.js";
import { foundryIsSound } from "../foundry/checks.js";
import { TAG, ownersOf, placeOf } from "../foundry/documents.js";
import { recall, remember } from "../foundry/memory.js";

const REPOSITIONS = ["config", "paste", "undo"];

let isInverted = false;

export function registerInvertKey() {
  /** @param {boolean} isDown */
  const set = (isDown) => () => {
    isInverted = isDown;
    return false;
  };
  game.keybindings.register("foulee", "invert", {
    name: "FOULEE.module.invert.name",
    hint: "FOULEE.module.invert.hint",
    editable: [{ key: "KeyG" }],
    reservedModifiers: ["Shift", "Control", "Alt"],
    restricted: true,
    onDown: set(true),
    onUp: set(false),
  });
  window.addEventListener("blur", set(false));
}

/** Keeps what a reload during an outage would otherwise forget. */
export function rememberPolicy() {
  onChange(link.mirror, (update) => {
    if (update && !update.clocks && !update.settings) return;
    const chases = [...link.mirror.clocks.values()]
      .filter(({ tracker }) => !tracker)
      .flatMap(({ clock, round, tokens }) => tokens.map((token) => [token, { clock, round }]));
    remember({ enforcement: enforcement(), chases: Object.fromEntries(chases) });
  });
}

export const enforcement = () => link.mirror.settings?.enforcement ?? recall().enforcement;

/** @param {TokenDocument} token Null where its moves are not followed. */
export function placeInPlay(token) {
  if (!foundryIsSound() || enforcement() === "off" || !link.reaches(token.uuid)) return null;
  return (link.mirror.settings ? null : recall().chases[token.uuid]) ?? placeOf(token, link.mirror);
}

/**
 * Whether a drag by this user would be judged now. A GM's drag of a player's token is a free reposition,
 * and the invert key swaps that with the check on the GM's own tokens.
 * @param {TokenDocument} token
 */
export function isChecked(token) {
  if (!placeInPlay(token)) return false;
  return !game.user.isGM || ownersOf(token).length > 0 === isInverted;
}

/**
 * Whether a creature moves by its own means. A method that we do not know counts as such.
 * @param {TokenDocument.MovementOperation} movement
 * @param {Record<string, unknown>} operation
 */
export function isOwnMotion({ method, origin, destination }, operation) {
  const isResize = origin.width !== destination.width || origin.height !== destination.height;
  return !(isResize || REPOSITIONS.includes(method) || operation.isUndo || operation[TAG]);
}
