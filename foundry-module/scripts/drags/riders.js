/** Takes riders along with their carrier, whoever moves it. The GM's tab does so, as it owns them all. */
import { TAG, tokenOf } from "../foundry/documents.js";
import { notify, showError, words } from "../foundry/text.js";
import { link } from "../link/link.js";
import { standing, toWaypoints } from "../measure/path.js";
import { isCarriedByAnother } from "./policy.js";

/** @import { Spot } from "../measure/path.js" */

/** How a rider is moved: where its carrier went, it goes. */
export const CARRIED = {
  [TAG]: true,
  showRuler: false,
  constrainOptions: { ignoreWalls: true, ignoreCost: true },
};

/** @type {Map<string, Spot>} By rider, while it is being moved: its offset from its carrier. */
const offsets = new Map();
/** @type {Map<string, number>} By rider: how many moves that this tab's Ctrl+Z can undo only carried it. */
const carries = new Map();

/** @param {TokenDocument} token */
export const carrierOf = ({ uuid }) => tokenOf(link.mirror.tokens.get(uuid)?.carrier);

/**
 * The gap between two tokens, in spaces. It is negative where they overlap.
 * @param {TokenDocument} token @param {TokenDocument} other @param {Spot} [at] Where the other stands.
 */
export function gapBetween(token, other, at = standing(other)) {
  const [{ x, y }, mine, theirs] = [standing(token), token.getSize(), other.getSize()];
  const across = Math.max(at.x - x - mine.width, x - at.x - theirs.width);
  const down = Math.max(at.y - y - mine.height, y - at.y - theirs.height);
  return Math.max(across, down) / (token.parent?.grid.size ?? 1);
}

/** Within this many spaces, two tokens touch. */
export const REACH = 0.5;

export function watchRiders() {
  Hooks.on("moveToken", (token, movement) => {
    if (!game.user.isActiveGM) return;
    for (const rider of (link.mirror.tokens.get(token.uuid)?.riders ?? []).map(tokenOf)) {
      if (rider?.parent === token.parent && !isCarriedByAnother(rider)) carry(rider, token, movement);
    }
    const carrier = movement.method !== "api" && !isCarriedByAnother(token) && carrierOf(token);
    if (!carrier || gapBetween(token, carrier) <= REACH) return;
    link.request("ride", { token: token.uuid, on: null, origin: standing(token) }).catch(showError);
    notify("info", words.t("map.ride.left", { name: token.name, carrier: carrier.name }));
  });
}

/**
 * A rider keeps its place on its carrier. One that was elsewhere is brought aboard.
 * @param {TokenDocument} rider
 * @param {TokenDocument} carrier
 * @param {TokenDocument.MovementOperation} movement
 */
async function carry(rider, carrier, { origin, passed }) {
  const wasAboard = gapBetween(rider, carrier, origin) <= REACH;
  // Two tabs may each put a carrier back, and the second move finds its rider there already.
  if (!wasAboard && !offsets.has(rider.uuid) && gapBetween(rider, carrier) < 0) return;
  const from = wasAboard ? standing(rider) : origin;
  const found = { x: from.x - origin.x, y: from.y - origin.y, elevation: from.elevation - origin.elevation };
  const offset = { ...(offsets.get(rider.uuid) ?? found) };
  const waypoints = toWaypoints([origin, ...passed.waypoints]).map(({ x, y, elevation, level, action }) => ({
    x: x + offset.x,
    y: y + offset.y,
    elevation: elevation + offset.elevation,
    action,
    ...(level && { level }),
  }));
  offsets.set(rider.uuid, offset);
  if (rider.rendered) carries.set(rider.uuid, (carries.get(rider.uuid) ?? 0) + 1);
  await rider.move(waypoints, CARRIED).catch(console.error);
  if (offsets.get(rider.uuid) === offset) offsets.delete(rider.uuid);
}

/**
 * Whether a rider's movement would move it twice, and must be vetoed: its carrier is moved with it, or Ctrl+Z
 * has come to a move that only carried it, and is passed on to the one before.
 * @param {TokenDocument} token
 * @param {TokenDocument.MovementOperation} movement
 * @param {Record<string, unknown>} operation
 */
export function leavesToCarrier(token, { method }, operation) {
  const carrier = carrierOf(token);
  if (!carrier || isCarriedByAnother(token)) return false;
  const count = operation.isUndo ? carries.get(token.uuid) : 0;
  if (count) {
    carries.set(token.uuid, count - 1);
    window.setTimeout(() => canvas.tokens?.undoHistory());
    return true;
  }
  const isByHand = method === "dragging" || method === "keyboard";
  return `${carrier.id}` in Object(operation.movement) || Boolean(isByHand && carrier.object?.controlled);
}
