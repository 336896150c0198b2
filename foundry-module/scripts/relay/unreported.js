/** Notices movements that their mover never reported, as when a game system keeps `preMoveToken` from us. */
import { askForScale, metresPerUnit } from "../terrain/index.js";
import { channel } from "../link/channel.js";
import { VERDICT_MS } from "../link/link.js";
import { factsOf } from "../drags/drags.js";
import { rootOf } from "../drags/journeys.js";
import { book, fieldsOf } from "../drags/booking.js";
import { isChecked, isOwnMotion, placeInPlay } from "../drags/policy.js";
import { drags } from "../drags/record.js";
import { Recent } from "../foundry/recent.js";
import { engine } from "./engine.js";
import { reported } from "./forward.js";

/** @import { Peer } from "../link/channel.js" */

const seen = new Recent();

/**
 * @param {TokenDocument} token
 * @param {{movement: TokenDocument.MovementOperation, operation: Record<string, unknown>, user: User}} move
 * @param {Peer[]} peers
 */
export function bookIfUnreported(token, { movement, operation, user }, peers) {
  const root = rootOf(movement);
  const place = seen.add(root) && isOwnMotion(token, movement, operation) && placeInPlay(token);
  if (!place || !token.parent) return;
  if (!metresPerUnit(token.parent)) {
    askForScale(token.parent);
    return;
  }
  // Only a GM's own tab knows whether the invert key was down.
  const isHere = user.isSelf && !peers.some((peer) => peer.user.isSelf && peer.tab !== channel.tab);
  if (user.isGM && !(isHere && !drags.has(root) && isChecked(token))) return;
  const drag = factsOf(token, movement, place);
  if (!fieldsOf(drag).legs.length) return;
  window.setTimeout(() => {
    if (engine.status.state === "open" && !reported.has(root)) book({ ...drag, cause: "advise" });
  }, VERDICT_MS);
}
