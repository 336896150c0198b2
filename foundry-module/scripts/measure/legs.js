/** Turns a path on the map into the protocol's legs. */
import { groundAlong, metresPerUnit } from "../terrain/index.js";

/** @import { Leg } from "../../client/protocol.js" */
/**
 * A point of a path. `action` describes the step that arrives there.
 * @typedef {{x: number, y: number, elevation: number, width?: number, height?: number,
 *   shape?: CONST.TOKEN_SHAPES, depth?: number, level?: string, action?: string, snapped?: boolean,
 *   explicit?: boolean, checkpoint?: boolean, intermediate?: boolean}} Waypoint
 */

/** Foundry's actions that are modes of their own. Any other way of crossing the ground is a run. */
const MODES = /** @type {const} */ (["swim", "climb", "jump", "fly"]);
const LENGTHS = /** @type {const} */ (["metres", "across", "rise"]);
/** The most that rounding both ends of a step to whole pixels can add to it, or take off. */
const ROUNDING_PIXELS = 2;

/**
 * The legs of a path, in plain metres and never Foundry's cost. Teleports are left out, and a scene
 * without a scale has no legs.
 * @param {TokenDocument} token
 * @param {readonly Waypoint[]} waypoints The origin, then the path.
 * @returns {Leg[]}
 */
export function legsOf(token, waypoints) {
  const path = corners(waypoints);
  /** @type {Leg[]} */
  const legs = [];
  stepLengths(token, path).forEach((metres, index) => {
    if (metres > 0) legsOfStep(token, path[index], path[index + 1], metres).forEach((leg) => join(legs, leg));
  });
  return legs;
}

/**
 * The metres of each step, by the scene's own grid rule; 0 for a teleport. The path is measured whole,
 * because an alternating diagonal depends on the steps before it.
 * @param {TokenDocument} token
 * @param {readonly Waypoint[]} path
 */
export function stepLengths(token, path) {
  const scene = token.parent;
  const scale = scene && metresPerUnit(scene);
  if (!scale || path.length < 2) return [];
  // The definitions ask for measured waypoints, where Foundry fills in whatever is missing.
  const { segments } = token.measureMovementPath(
    /** @type {TokenDocument.MeasuredMovementWaypoint[]} */ (path),
  );
  return segments.map(({ distance }, index) =>
    isTeleport(path[index + 1]) ? 0 : inWholeHexes(scene, distance) * scale,
  );
}

/**
 * Tokens stand on whole pixels and hexes do not, and 10 m that read 10.01 m would cost a step more.
 * @param {Scene} scene
 * @param {number} distance In the scene's units.
 */
function inWholeHexes({ grid }, distance) {
  const spaces = distance / grid.distance;
  const isWhole = grid.isHexagonal && Math.abs(spaces - Math.round(spaces)) * grid.size <= ROUNDING_PIXELS;
  return isWhole ? Math.round(spaces) * grid.distance : distance;
}

/**
 * A path without the grid steps that Foundry generates between its ends and turns.
 * @param {readonly Waypoint[]} path
 */
export function corners(path) {
  return path.filter((point, index) => !point.intermediate || index === 0 || index === path.length - 1);
}

/** @param {Waypoint} point */
function isTeleport({ action }) {
  const config = action ? CONFIG.Token.movement.actions[action] : undefined;
  return Boolean(config?.teleport) || config?.measure === false;
}

/**
 * @param {TokenDocument} token
 * @param {Waypoint} from
 * @param {Waypoint} to
 * @param {number} metres
 * @returns {Leg[]}
 */
function legsOfStep(token, from, to, metres) {
  const mode = MODES.find((name) => name === to.action) ?? "run";
  const ground = groundAlong(token, from, to).filter(({ share }) => share > 0);
  if (mode !== "jump") {
    return ground.map(({ share, terrain, water }) => ({
      mode: water && mode === "run" ? "swim" : mode,
      metres: metres * share,
      terrain,
    }));
  }
  const [across] = stepLengths(token, [from, { ...to, elevation: from.elevation }]);
  const rise = (to.elevation - from.elevation) * ((token.parent && metresPerUnit(token.parent)) ?? 0);
  return [{ mode, metres, terrain: Math.max(...ground.map(({ terrain }) => terrain)), across, rise }];
}

/**
 * Adds a leg, or lengthens the last one where it is of the same kind.
 * @param {Leg[]} legs
 * @param {Leg} leg
 */
function join(legs, leg) {
  const last = legs.at(-1);
  if (last?.mode !== leg.mode || last.terrain !== leg.terrain) legs.push(leg);
  else for (const name of LENGTHS) if (name in leg) last[name] = (last[name] ?? 0) + (leg[name] ?? 0);
}
