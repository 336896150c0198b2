/** Decides what, if anything, the ruler says of a point of a drag. */

import { legsOf, stepLengths } from "../measure/legs.js";
import { HALF_CENTIMETRE, standing } from "../measure/path.js";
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

/** @param {RulerWaypoint} point The turn, or the end of the drag, that this point leads to. */
function turnAfter(point) {
  let turn = point;
  while (turn.intermediate && turn.next) turn = turn.next;
  return turn;
}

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
  /** @type {WeakMap<RulerWaypoint, Leg[]>} */
  const legsTo = new WeakMap();

  /**
   * Crossing Regions is slow to work out, so the spaces along a stretch take their ground from its end.
   * @param {TokenDocument} token @param {RulerWaypoint} point @param {ReturnType<typeof placeOf>[]} turns
   */
  function legsAt(token, point, turns) {
    const [origin, turn] = [standing(token), turnAfter(point)];
    const legs = legsTo.get(turn) ?? legsOf(token, [origin, ...turns.slice(0, -1), placeOf(turn)]);
    legsTo.set(turn, legs);
    if (turn === point) return legs;
    const metres = stepLengths(token, [origin, ...turns]).reduce((sum, step) => sum + step, 0);
    return upTo(legs, metres);
  }

  /** @param {TokenDocument} token @param {RulerWaypoint} point */
  function work(token, point) {
    if (!point.previous || !isOwnPlan(point)) return null;
    const { start, turns } = traceBack(point);
    if (!markers.has(start)) markers.set(start, markerFor(services, token));
    const marker = markers.get(start);
    const legs = marker ? legsAt(token, point, turns) : [];
    return marker && legs.length > 0 ? marker(legs) : null;
  }

  return (token, point) => {
    if (!marks.has(point)) marks.set(point, work(token, point));
    return marks.get(point) ?? null;
  };
}
