/** Keeps the ledger true to the map: books what happened, and takes back what Ctrl+Z undid. */
import { tokenOf } from "../foundry/documents.js";
import { report } from "../link/backlog.js";
import { link } from "../link/link.js";
import { legsOf, wakeAfter } from "../measure/legs.js";
import { sameSpot, spotOf } from "../measure/path.js";
import { GROUND_HOOKS } from "../terrain/terrain.js";
import { placeInPlay } from "./policy.js";
import { dragsOf } from "./record.js";

/** @import { Leg } from "../../client/protocol.js" */
/** @import { Waypoint } from "../measure/legs.js" */
/** @import { Drag } from "./record.js" */

/**
 * A drag as `move` and `book` take it.
 * @param {Omit<Drag, "state" | "passed">} drag
 * @param {Waypoint[]} [waypoints] Where they differ from those dragged.
 */
export function fieldsOf({ id, token, origin, path, group, cause }, waypoints = path?.waypoints ?? []) {
  const legs = legsOf(token, [origin, ...waypoints], path?.wake);
  const place = { token: token.uuid, clock: path?.clock, round: path?.round, origin };
  return { drag: id, ...place, legs, path: { ...path, waypoints, measured: printOf(legs) }, group, cause };
}

/** @param {Leg[]} legs */
const printOf = (legs) =>
  legs.map(({ mode, metres, terrain }) => [mode, metres.toFixed(2), terrain]).join(" ");

/** @param {Parameters<typeof fieldsOf>[0]} drag @param {Waypoint[]} waypoints Those that it has covered. */
export function wakeLeft({ token, origin, path }, waypoints) {
  return path && { ...wakeAfter(token, [origin, ...waypoints], path.wake), round: path.round };
}

/** @param {Parameters<typeof fieldsOf>} given */
export function bookingOf(...given) {
  const fields = fieldsOf(...given);
  const { waypoints } = fields.path;
  const end = spotOf(waypoints.at(-1) ?? fields.origin);
  return { ...fields, wake: wakeLeft(given[0], waypoints), end };
}

/** @param {Parameters<typeof fieldsOf>} given Books a drag, or corrects it to other waypoints. */
export const book = (...given) => report("book", bookingOf(...given));

/** @param {Pick<Drag, "id" | "token">} drag Its mover and a GM who saw it name its first booking alike. */
export const bookingId = ({ id, token }) => `${token.id}.${id}`;

/** @param {Drag} drag */
export const bookAsItLeaves = (drag) => report("book", bookingOf(drag), bookingId(drag));

/**
 * @param {Drag} drag A movement that nobody judged. Whatever was waiting to move its token no longer can.
 * @param {Waypoint} end
 */
export function noteDisplaced({ token, origin }, end) {
  const isRider = link.mirror.tokens.get(token.uuid)?.carrier;
  if (placeInPlay(token) && !isRider) report("displaced", { token: token.uuid, origin, end: spotOf(end) });
}

/** Withdraws the moves that wait, where the scale or the ground under them changes. */
export function watchGround() {
  const check = () => {
    for (const { token: uuid, held, orders } of game.user.isActiveGM ? link.mirror.tokens.values() : []) {
      const waiting = held ?? (game.paused ? orders.find((order) => order.kind === "travel") : null);
      const token = waiting?.path?.measured && tokenOf(uuid);
      if (!token) continue;
      const { origin, path } = waiting;
      const now = printOf(legsOf(token, [origin, ...path.waypoints], path.wake));
      const why = now.replace(/[\d.]+,/g, "") === path.measured.replace(/[\d.]+,/g, "") ? "scale" : "ground";
      if (now !== path.measured) report("displaced", { token: uuid, why });
    }
  };
  for (const hook of GROUND_HOOKS) Hooks.on(hook, check);
  Hooks.on("updateToken", (_token, changed) => void ("flags" in changed && check()));
}

/**
 * How many of a drag's waypoints come before a place, or -1 if it never left there. Back at its origin, none of
 * it stands, even if it doubled back through there.
 * @param {Drag} drag
 * @param {Waypoint} place
 */
function leftAt({ origin, passed }, place) {
  const matches = [origin, ...passed].slice(0, -1).map((point) => sameSpot(point, place));
  return matches[0] ? 0 : matches.lastIndexOf(true);
}

/**
 * Foundry keeps a correction for Ctrl+Z as it does any move, and with it the legs that went too far.
 * @param {TokenDocument} token
 * @param {Waypoint} destination
 */
export function undoesACorrection(token, destination) {
  /** @param {Drag} drag It has passed nothing, once an undo has gone back beyond it. */
  const isRefused = ({ refused, passed }) => passed.length && refused?.some((point) => sameSpot(point, destination));
  const last = dragsOf(token).findLast((drag) => isRefused(drag) || leftAt(drag, destination) >= 0);
  return Boolean(last && isRefused(last));
}

/**
 * Foundry may undo a whole drag or only its last leg, and it also undoes repositions that were never booked.
 * @param {TokenDocument} token
 * @param {Waypoint} destination
 */
export function noteUndo(token, destination) {
  const place = placeInPlay(token);
  const moved = dragsOf(token).filter(({ passed }) => passed.length);
  /** @param {Waypoint} to @param {string} [drag] */
  const takeBack = (to, drag) => place && report("undo", { token: token.uuid, to: spotOf(to), drag, ...place });

  const first = moved.findLast((drag) => leftAt(drag, destination) >= 0);
  if (!first) takeBack(destination);
  for (const drag of first ? moved.slice(moved.indexOf(first)).reverse() : []) {
    drag.passed.length = drag === first ? leftAt(drag, destination) : 0;
    if (drag.path && !drag.passed.length) takeBack(drag.origin, drag.id);
    else if (drag.path && drag.path.clock === place?.clock && drag.path.round <= place.round) book(drag, drag.passed);
  }
  // Undoing a reposition takes no drag back, and still moves the token from under one that is held.
  // Where it was a ruling that moved the token, the ruling is undone with it.
  const known = link.mirror.tokens.get(token.uuid);
  const unbooked = first && !first.path && !known?.carrier && { undoes: first.id, end: spotOf(destination) };
  if (place && (unbooked || known?.held)) report("displaced", { token: token.uuid, ...unbooked });
}
