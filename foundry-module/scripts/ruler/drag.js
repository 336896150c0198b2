/** Decides what, if anything, the ruler says of a point of a drag. */

import { legsOf } from "../measure/legs.js";
import { standing } from "../measure/path.js";
import { lookUp } from "./lookup.js";
import { checkMark, travelMark } from "./marks.js";

/** @import {Leg} from "../../client/protocol.js" */
/** @import {Services} from "../services.js" */
/** @import {Mark} from "./marks.js" */
/** @typedef {foundry.canvas.placeables.tokens.TokenRuler.Waypoint} RulerWaypoint */

/**
 * Not history, a move under way, another user's drag, or what lies beyond a wall.
 * @param {RulerWaypoint} point
 */
const isOwnPlan = (point) => point.stage === "planned" && point.userId === game.user.id && !point.unreachable;

/** @param {RulerWaypoint & {depth?: number, level?: string}} point */
function placeOf({ x, y, elevation, width, height, shape, depth, level, action }) {
  const place = { x, y, elevation, width, height, shape, action };
  return level ? { ...place, depth, level } : place;
}

/**
 * The turns of the planned path up to a point, and the waypoint that comes before them.
 * @param {RulerWaypoint} end
 */
function traceBack(end) {
  const turns = [];
  let start = end;
  for (; start.previous && start.stage === "planned"; start = start.previous) {
    if (start === end || !start.intermediate) turns.unshift(placeOf(start));
  }
  return { start, turns };
}

/**
 * How this token's drags are marked just now, if they are.
 * @param {Services} services
 * @param {TokenDocument} token
 * @returns {((legs: Leg[]) => Mark | null) | null}
 */
function markerFor(services, token) {
  const { link, words } = services;
  const state = link.mirror.tokens.get(token.uuid);
  const bands = link.mirror.bands.get(token.uuid);
  if (!state || !bands || !token.isOwner) return null;
  if (services.isChecked(token)) {
    const booked = services.unacknowledged(token);
    return (legs) => checkMark(words, lookUp(bands, state, legs, booked), bands.pooled);
  }
  const { travel } = bands;
  const isAtLeisure = state.clock === null && link.mirror.settings?.enforcement !== "off";
  return travel && isAtLeisure ? (legs) => travelMark(words, travel, legs) : null;
}

/**
 * Foundry makes new waypoints at each refresh, and asks several things of each: they serve as keys to what is
 * worked out once for each refresh, and once for each point.
 * @param {Services} services
 * @returns {(token: TokenDocument, point: RulerWaypoint) => Mark | null}
 */
export function createMarks(services) {
  /** @type {WeakMap<RulerWaypoint, ReturnType<typeof markerFor>>} */
  const markers = new WeakMap();
  /** @type {WeakMap<RulerWaypoint, Mark | null>} */
  const marks = new WeakMap();

  /** @param {TokenDocument} token @param {RulerWaypoint} point */
  function work(token, point) {
    if (!point.previous || !isOwnPlan(point)) return null;
    const { start, turns } = traceBack(point);
    if (!markers.has(start)) markers.set(start, markerFor(services, token));
    const marker = markers.get(start);
    const legs = marker ? legsOf(token, [standing(token), ...turns]) : [];
    return marker && legs.length > 0 ? marker(legs) : null;
  }

  return (token, point) => {
    if (!marks.has(point)) marks.set(point, work(token, point));
    return marks.get(point) ?? null;
  };
}
