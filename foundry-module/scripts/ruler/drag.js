/** Decides what, if anything, the ruler says of a point of a drag. */

import { legsOf } from "../measure/legs.js";
import { standing, waypointOf } from "../measure/path.js";
import { lookUp } from "./lookup.js";
import { checkMark, travelMark } from "./marks.js";

/** @typedef {foundry.canvas.placeables.tokens.TokenRuler.Waypoint} RulerWaypoint */

/** Not history, a move under way, another user's drag, or what lies beyond a wall. @param {RulerWaypoint} point */
const isOwnPlan = (point) => point.stage === "planned" && point.userId === game.user.id && !point.unreachable;

/**
 * From where the token stands to this point, by the turns of the planned path alone.
 * @param {TokenDocument} token
 * @param {RulerWaypoint} end
 */
function plannedPath(token, end) {
  const turns = [end];
  for (let point = end.previous; point?.stage === "planned"; point = point.previous) {
    if (!point.intermediate && point.previous) turns.push(point);
  }
  return [standing(token), ...turns.reverse().map(waypointOf)];
}

/**
 * @param {import("../services.js").Services} services
 * @param {TokenDocument} token
 * @param {RulerWaypoint} point
 * @returns {import("./marks.js").Mark | null}
 */
export function markAt(services, token, point) {
  if (!point.previous || !isOwnPlan(point) || !token.isOwner) return null;
  const { link, words } = services;
  const state = link.mirror.tokens.get(token.uuid);
  const bands = link.mirror.bands.get(token.uuid);
  if (!state || !bands) return null;

  const checked = services.isChecked(token);
  const travel = state.clock === null && link.mirror.settings?.enforcement !== "off" && bands.travel;
  const legs = checked || travel ? legsOf(token, plannedPath(token, point)) : [];
  if (legs.length === 0) return null;
  if (!checked) return travel ? travelMark(words, travel, legs) : null;
  return checkMark(words, lookUp(bands, state, legs, services.unacknowledged(token)), bands.pooled);
}
