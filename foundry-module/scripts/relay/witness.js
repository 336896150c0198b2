/** Notes what players drag during an outage, in case they have left by the time that it is over. */
import { bookingId, bookingOf } from "../drags/booking.js";
import { factsOf } from "../drags/drags.js";
import { rootOf } from "../drags/journeys.js";
import { isOwnMotion, placeInPlay } from "../drags/policy.js";
import { link } from "../link/link.js";
import { toWaypoints } from "../measure/path.js";
import { metresPerUnit } from "../terrain/index.js";

/** @import { Drag } from "../drags/record.js" */

/** @type {(Omit<Drag, "state"> & {user: User})[]} */
let witnessed = [];

export function watchAbsences() {
  link.addEventListener("status", () => {
    if (link.status.state === "open") witnessed = [];
  });
  Hooks.on("moveToken", (token, movement, operation, user) => {
    if (link.status.state === "open" || !token.parent || !metresPerUnit(token.parent)) return;
    // Only the mover's tab knows how much an undo took back.
    if (operation.isUndo) witnessed = witnessed.filter((drag) => drag.token.uuid !== token.uuid);
    const isNew = !movement.chain.length && !user.isGM && isOwnMotion(token, movement, operation);
    const place = isNew && placeInPlay(token);
    if (place) witnessed.push({ ...factsOf(token, movement, place), cause: "outage", passed: [], user });
    const root = rootOf(movement);
    const drag = witnessed.findLast((each) => each.token.uuid === token.uuid && each.id === root);
    drag?.passed.push(...toWaypoints([movement.origin, ...movement.passed.waypoints]));
  });
}

/**
 * The requests that their movers have waiting, under the same ids, so that each counts once.
 * @param {User[]} present Those who speak for themselves.
 */
export function toldForAbsent(present) {
  return witnessed
    .filter(({ user }) => !present.some(({ id }) => id === user.id))
    .map((drag) => ({
      peer: { user: drag.user, tab: "" },
      request: { id: bookingId(drag), type: "book", fields: bookingOf(drag, drag.passed) },
    }))
    .filter(({ request }) => request.fields.legs.length);
}
