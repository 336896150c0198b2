/** Keeps the ledger true to the map: books what happened, and takes back what Ctrl+Z undid. */
import { report } from "../link/backlog.js";
import { legsOf } from "../measure/legs.js";
import { sameSpot, spotOf } from "../measure/path.js";
import { placeInPlay } from "./policy.js";
import { dragsOf } from "./record.js";

/** @import { Waypoint } from "../measure/legs.js" */
/** @import { Drag } from "./record.js" */

/**
 * A drag as `move` and `book` take it.
 * @param {Omit<Drag, "state" | "passed">} drag
 * @param {Waypoint[]} [waypoints] Where they differ from those dragged.
 */
export function fieldsOf({ id, token, origin, path, group, cause }, waypoints = path?.waypoints ?? []) {
  const legs = legsOf(token, [origin, ...waypoints]);
  const place = { clock: path?.clock, round: path?.round };
  return { drag: id, token: token.uuid, ...place, origin, legs, path: { ...path, waypoints }, group, cause };
}

/** @param {Parameters<typeof fieldsOf>} drag Books it, or corrects it to other waypoints. */
export const book = (...drag) => report("book", fieldsOf(...drag));

/**
 * Foundry may undo a whole drag or only its last leg, and it also undoes repositions that were never booked.
 * @param {TokenDocument} token
 * @param {Waypoint} destination
 */
export function noteUndo(token, destination) {
  const place = placeInPlay(token);
  const moved = dragsOf(token).filter(({ passed }) => passed.length);
  /** @param {Drag} drag How many of its waypoints are left, or -1 if it never was there. */
  const left = ({ origin, passed }) =>
    [origin, ...passed.slice(0, -1)].findLastIndex((point) => sameSpot(point, destination));
  /** @param {Waypoint} to */
  const takeBack = (to) => place && report("undo", { token: token.uuid, to: spotOf(to), ...place });

  const first = moved.findLast((drag) => left(drag) >= 0);
  if (!first) return takeBack(destination);
  for (const drag of moved.slice(moved.indexOf(first)).reverse()) {
    drag.passed.length = drag === first ? left(drag) : 0;
    if (drag.path && !drag.passed.length) takeBack(drag.origin);
    else if (drag.path && drag.path.round === place?.round) book(drag, drag.passed);
  }
}
