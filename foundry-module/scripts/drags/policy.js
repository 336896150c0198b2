/** Which movements are judged, and on which clock. */
import { Recent } from "../foundry/recent.js";
import { channel } from "../link/channel.js";
import { link, onChange } from "../link/link.js";
import { foundryIsSound } from "../foundry/checks.js";
import { TAG, ownersOf, placeOf } from "../foundry/documents.js";
import { spotOf } from "../measure/path.js";
import { recall, remember } from "../foundry/memory.js";
import { turnedOn } from "../foundry/rounds.js";

const REPOSITIONS = ["config", "paste", "undo"];

let isInverted = false;
/** The movements that a GM began with the invert key down, by their first legs' ids. */
const inverted = new Recent();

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

/** @param {string} root A movement that this tab begins. The message reaches each tab before the move does. */
export const shareInversion = (root) => isInverted && channel.broadcast("inverted", { root });

export function watchPolicy() {
  channel.on("inverted", ({ root }, { user }) => user.isGM && inverted.add(root));
  // Keeps what a reload during an outage would otherwise forget.
  onChange(link.mirror, (update) => {
    if (update && !update.clocks && !update.settings) return;
    const chases = [...link.mirror.clocks.values()]
      .filter(({ tracker }) => !tracker)
      .flatMap(({ clock, round, tokens }) => tokens.map((token) => [token, { clock, round }]));
    remember({ enforcement: enforcement(), chases: Object.fromEntries(chases) });
  });
}

export const enforcement = () => link.mirror.settings?.enforcement ?? recall().enforcement;

/** @param {string} uuid */
const isFollowed = (uuid) => foundryIsSound() && enforcement() !== "off" && link.reaches(uuid);

/** @param {TokenDocument} token Null where its moves are not followed. */
export function placeInPlay(token) {
  if (!isFollowed(token.uuid)) return null;
  const recalled = link.mirror.settings ? null : recall().chases[token.uuid];
  return recalled ? turnedOn(recalled) : (placeOf(token, link.mirror) ?? placeBeforeStairs(token));
}

/** @param {TokenDocument} token In an outage, only a GM's browser knows that a new token is a chase's creature. */
function placeBeforeStairs({ uuid }) {
  if (link.isAnswering) return null;
  const { stairs = {}, chases } = recall();
  const earlier = Object.values(stairs).find(({ tokens }) => tokens.at(-1) === uuid)?.tokens ?? [];
  const place = earlier.map((each) => chases[each]).findLast(Boolean);
  return place ? turnedOn(place) : null;
}

/**
 * Whether a drag by this user would be judged now. A GM's drag of a player's token is a free reposition,
 * and the invert key swaps that with the check on the GM's own tokens.
 * @param {TokenDocument} token
 */
export function isChecked(token) {
  const { uuid } = token;
  // A ruler asks at every move of the mouse, and the mirror is quicker to ask than Foundry's combats.
  const isOnClock = link.isAnswering && link.mirror.tokens.get(uuid)?.clock;
  if (!(isOnClock ? isFollowed(uuid) : placeInPlay(token))) return false;
  return !game.user.isGM || ownersOf(token).length > 0 === isInverted;
}

/** @type {(token: TokenDocument, user: User, root: string) => boolean} As `isChecked`, for a movement that is made. */
export const wasChecked = (token, user, root) => !user.isGM || ownersOf(token).length > 0 === inverted.has(root);

/** @param {TokenDocument} token @returns {Record<string, any>} `getFlag` throws for a module that is off. */
const flagsOf = (token) => token.flags;

/**
 * Whether Rideable or Token Attacher keeps it on another token.
 * @param {TokenDocument} token
 * @param {boolean} [ifAbsent] Whether to believe the flags of a module that is not installed, as a fork's.
 */
export function isCarriedByAnother(token, ifAbsent = true) {
  const { Rideable, "token-attacher": attacher } = flagsOf(token);
  /** @param {string} id Flags outlive the module that set them. */
  const isOn = (id) => game.modules.get(id)?.active ?? ifAbsent;
  return Boolean((Rideable?.RidingFlag && isOn("Rideable")) || (attacher?.parent && isOn("token-attacher")));
}

/**
 * Rideable marks a rider's moves, and also those of a mount that its pilot steers, which are the mount's own.
 * @param {TokenDocument} token
 * @param {Record<string, unknown>} operation
 */
function isCarriedMove(token, operation) {
  const { RidersFlag = [], RidingFlag } = flagsOf(token).Rideable ?? {};
  return (operation.RidingMovement && (RidingFlag || !RidersFlag.length)) || operation["token-attacher"];
}

/**
 * A game system's forced movement has an action that nobody can select, and costs nothing.
 * @param {TokenDocument} token
 * @param {TokenDocument.MovementOperation} movement
 */
const isForced = (token, { passed, pending }) =>
  [...passed.waypoints, ...pending.waypoints].every(
    ({ action, cost }) => cost === 0 && CONFIG.Token.movement.actions[action]?.canSelect?.(token) === false,
  );

/**
 * Whether a creature moves by its own means. A method that we do not know counts as such.
 * @param {TokenDocument} token
 * @param {TokenDocument.MovementOperation} movement
 * @param {Record<string, unknown>} operation
 */
export function isOwnMotion(token, movement, operation) {
  const { method, origin, destination } = movement;
  const isResize = origin.width !== destination.width || origin.height !== destination.height;
  if (isResize || REPOSITIONS.includes(method) || operation.isUndo || operation[TAG]) return false;
  if (method === "api" && link.mirror.settings?.free_api_moves) return false;
  const isCarried = isCarriedMove(token, operation) || isCarriedByAnother(token, method === "api");
  return !(isCarried || isForced(token, movement));
}

/**
 * v14's Change Level behaviour nudges a token into its Region and onto another floor, by a plain `move`.
 * @param {TokenDocument} token
 * @param {TokenDocument.MovementOperation} movement
 */
export function isLevelChange(token, { method, origin, passed, pending }) {
  const points = [...passed.waypoints, ...pending.waypoints];
  const nudge = (Math.max(token.width, token.height) + 1) * (token.parent?.grid.size ?? 0);
  const isNear = points.every(({ x, y }) => Math.hypot(x - origin.x, y - origin.y) <= nudge);
  return method === "api" && isNear && points.some((point) => spotOf(point).level !== spotOf(origin).level);
}
