/** Decides what, if anything, the ruler says of a point of a drag. */

import { words } from "../foundry/text.js";
import { unacknowledged } from "../link/backlog.js";
import { link } from "../link/link.js";
import { legsOf, stepLengths } from "../measure/legs.js";
import { HALF_CENTIMETRE, standing, waypointOf } from "../measure/path.js";
import { lookUp } from "./lookup.js";
import { checkMark, travelMark } from "./marks.js";

/** @import {Leg} from "../../client/protocol.js" */
/** @import {Mark} from "./marks.js" */
/** @typedef {foundry.canvas.placeables.tokens.TokenRuler.Waypoint} RulerWaypoint */

/**
 * Not history, a move under way, another user's drag, or what lies beyond a wall.
 * @param {RulerWaypoint} point
 */
const isOwnPlan = (point) => point.stage === "planned" && point.userId === game.user.id && !point.unreachable;

/**
 * The turns of the planned path up to a point, and the waypoint that comes before them.
 * @param {RulerWaypoint} end
 */
function traceBack(end) {
  const turns = [];
  let start = end;
  for (; start.previous && start.stage === "planned"; start = start.previous) {
    if (start === end || !start.intermediate) turns.unshift(waypointOf(start));
  }
  return { start, turns };
}

/** @type {(point: RulerWaypoint) => RulerWaypoint} The turn, or the end of the drag, that it leads to. */
const turnAfter = (point) => (point.intermediate && point.next ? turnAfter(point.next) : point);

/**
 * The first so many metres of some legs.
 * @param {Leg[]} legs
 * @param {number} metres
 */
function upTo(legs, metres) {
  let left = metres;
  return legs.flatMap((leg) => {
    const share = Math.min(1, left / leg.metres);
    left -= leg.metres;
    if (share * leg.metres < HALF_CENTIMETRE) return [];
    const jump = leg.across == null ? {} : { across: leg.across * share, rise: (leg.rise ?? 0) * share };
    return [{ ...leg, metres: leg.metres * share, ...jump }];
  });
}

/**
 * What the drop of some legs would do now. The ruler and the drop both ask this.
 * @param {TokenDocument} token
 */
export function readerFor(token) {
  const [known, bands] = [link.mirror.tokens.get(token.uuid), link.mirror.bands.get(token.uuid)];
  const booked = unacknowledged(token);
  return (/** @type {Leg[]} */ legs) => lookUp(bands, known, legs, booked);
}

/**
 * How this token's drags are marked just now, if they are.
 * @param {TokenDocument} token
 * @param {boolean} isChecked
 * @returns {((legs: Leg[]) => Mark | null) | null}
 */
function markerFor(token, isChecked) {
  const { tokens, settings } = link.mirror;
  const bands = link.mirror.bands.get(token.uuid);
  if (!bands || !token.isOwner) return null;
  const read = readerFor(token);
  if (isChecked) return (legs) => checkMark(words, bands, read(legs));
  const { travel } = bands;
  const isAtLeisure = tokens.get(token.uuid)?.clock === null && settings?.enforcement !== "off";
  return travel && isAtLeisure ? (legs) => travelMark(words, travel, legs) : null;
}

/**
 * Foundry makes new waypoints at each refresh, and asks several things of each: they serve as keys to what is
 * worked out once for each refresh, and once for each point.
 * @template T
 * @returns {(point: RulerWaypoint, work: () => T) => T}
 */
function oncePerPoint() {
  const known = new WeakMap();
  return (point, work) => (known.has(point) ? known : known.set(point, work())).get(point);
}

const [markers, legsTo, marks] = [oncePerPoint(), oncePerPoint(), oncePerPoint()];

/**
 * @param {TokenDocument} token
 * @param {RulerWaypoint} point
 * @param {(token: TokenDocument) => boolean} isChecked
 * @returns {Mark | null}
 */
export const markAt = (token, point, isChecked) =>
  marks(point, () => {
    if (!point.previous || !isOwnPlan(point)) return null;
    const { start, turns } = traceBack(point);
    const marker = markers(start, () => markerFor(token, isChecked(token)));
    if (!marker) return null;
    // Crossing Regions is slow to work out, so the spaces along a stretch take their ground from its end.
    const [origin, turn] = [standing(token), turnAfter(point)];
    let legs = legsTo(turn, () => legsOf(token, [origin, ...turns.slice(0, -1), waypointOf(turn)]));
    if (turn !== point) legs = upTo(legs, stepLengths(token, [origin, ...turns]).reduce((a, b) => a + b, 0));
    return legs.length ? marker(legs) : null;
  });
