/** Keeps the bridge's ledger true to the map: books what happened, and takes back what Ctrl+Z undid. */
import { legsOf } from "../measure/legs.js";
import { sameSpot, spotOf } from "../measure/path.js";
import { report } from "../link/backlog.js";
import { placeInPlay } from "./policy.js";

/** @import { Waypoint } from "../measure/legs.js" */
/** @import { Path, Spot } from "../measure/path.js" */
/** @typedef {{drag: string, origin: Spot, path: Path, group?: string}} Drag */
/** @typedef {{origin: Spot, waypoints: Waypoint[], drag?: Drag, cause?: string}} Trip No drag: not booked. */

const REMEMBERED = 100;

/** @type {Map<string, Trip[]>} By token: what this tab's Ctrl+Z can undo, oldest first. */
const trips = new Map();

/**
 * A drag as `move` and `book` take it.
 * @param {TokenDocument} token
 * @param {Drag} drag
 * @param {Waypoint[]} [waypoints] Where they differ from those dragged.
 */
export function fieldsOf(token, drag, waypoints = drag.path.waypoints) {
  const { clock, round } = drag.path;
  const legs = legsOf(token, [drag.origin, ...waypoints]);
  return { ...drag, token: token.uuid, clock, round, legs, path: { ...drag.path, waypoints } };
}

/**
 * Books a drag, or corrects it to other waypoints.
 * @param {TokenDocument} token
 * @param {Drag} drag
 * @param {{cause?: string, waypoints?: Waypoint[]}} how
 */
export function book(token, drag, { cause = "free", waypoints }) {
  report("book", { ...fieldsOf(token, drag, waypoints), cause });
}

/**
 * @param {TokenDocument} token
 * @param {Trip} trip
 */
export function noteTrip(token, trip) {
  const earlier = (trips.get(token.uuid) ?? []).filter(({ drag }) => !drag || drag.drag !== trip.drag?.drag);
  if (trip.waypoints.length) trips.set(token.uuid, [...earlier, trip].slice(-REMEMBERED));
}

/**
 * Foundry may undo a whole drag or only its last leg, and it also undoes repositions that were never booked.
 * @param {TokenDocument} token
 * @param {Waypoint} destination
 */
export function noteUndo(token, destination) {
  const place = placeInPlay(token);
  const all = trips.get(token.uuid) ?? [];
  /** @param {Trip} trip How many of its waypoints are left, or -1 if it never was there. */
  const left = ({ origin, waypoints }) =>
    [origin, ...waypoints.slice(0, -1)].findLastIndex((point) => sameSpot(point, destination));
  /** @param {Spot} origin */
  const takeBack = (origin) => place && report("undo", { token: token.uuid, to: spotOf(origin), ...place });

  const index = all.findLastIndex((trip) => left(trip) >= 0);
  if (index < 0) {
    takeBack(destination);
    return;
  }
  const undone = all.splice(index);
  const [first] = undone;
  const waypoints = first.waypoints.slice(0, left(first));
  for (const { drag, origin } of undone.slice(waypoints.length ? 1 : 0).reverse()) if (drag) takeBack(origin);
  noteTrip(token, { ...first, waypoints });
  const isThisRound = first.drag?.path.round === place?.round;
  if (first.drag && waypoints.length && isThisRound)
    book(token, first.drag, { cause: first.cause, waypoints });
}
