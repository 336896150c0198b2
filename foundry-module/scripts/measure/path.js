/** Positions and paths: what is kept of a Foundry movement, and where a path is cut. */
import { corners, stepLengths } from "./legs.js";

/** @import { Wake, Waypoint } from "./legs.js" */
/** @typedef {{x: number, y: number, elevation: number, level?: string}} Spot */
/**
 * What the core stores with a drag, so that any client can carry it out later.
 * @typedef {object} Path
 * @property {Waypoint[]} waypoints Without the origin.
 * @property {Record<string, unknown>} options
 * @property {string} tab The tab that dragged, whose Ctrl+Z should take it back.
 * @property {string} clock
 * @property {number} round
 * @property {Wake} [wake] What it began with.
 * @property {string} [measured] Its legs, to tell when the map under it has changed.
 */

const SPOT = ["x", "y", "elevation", "level"];
const WAYPOINT = [
  ...SPOT,
  "width",
  "height",
  "shape",
  "depth",
  "action",
  "snapped",
  "explicit",
  "checkpoint",
];
const OPTIONS = ["method", "autoRotate", "showRuler", "constrainOptions", "terrainOptions", "measureOptions"];
export const HALF_CENTIMETRE = 0.005;
/** How far past a Region's border a token is surely in it. */
const INSIDE_PIXELS = 5;

/**
 * @param {object} source
 * @param {readonly string[]} names
 */
export function pick(source, names) {
  const picked = /** @type {Record<string, any>} */ ({});
  for (const name of names) {
    const value = name in source ? /** @type {Record<string, unknown>} */ (source)[name] : null;
    if (value != null) picked[name] = value;
  }
  return picked;
}

/** @param {Spot} position */
export const spotOf = (position) => /** @type {Spot} */ (pick(position, SPOT));

/** @param {Waypoint} point */
export const waypointOf = (point) => /** @type {Waypoint} */ (pick(point, WAYPOINT));

/** @param {object} movement The options with which it can be issued again. */
export const optionsOf = (movement) => pick(movement, OPTIONS);

/** @param {TokenDocument} token Its own `x` and `y` lag behind while it is animated. */
export const standing = (token) => spotOf(token._source);

/** @type {(a: Spot, b: Spot) => boolean} */
export const sameSpot = (a, b) =>
  a.x === b.x && a.y === b.y && a.elevation === b.elevation && (a.level ?? b.level) === (b.level ?? a.level);

/** @param {readonly Waypoint[]} points The origin, then the path. Returns what `move` takes. */
export const toWaypoints = (points) => corners(points).slice(1).map(waypointOf);

/**
 * Every step of a path, parted at two distances along it. On a grid a part ends on the last whole space.
 * @param {TokenDocument} token
 * @param {readonly Waypoint[]} path The origin, then the waypoints.
 * @param {{start?: number, to: number, whole?: boolean, enter?: boolean}} part With `whole` it goes to the
 *   path's end, and with `enter` just into what lies beyond `to`.
 * @param {Wake} [wake]
 * @returns {{before: Waypoint[], between: Waypoint[]}} `between` begins where `before` ends.
 */
export function partPath(token, path, { start = 0, to, whole, enter }, wake) {
  const points = stepsOf(token, path);
  const lengths = stepLengths(token, points, wake);

  /** @param {number} metres */
  function reach(metres, goesIn = false) {
    let index = 0;
    let left = metres;
    while (metres > 0 && index < points.length - 1 && (lengths[index] ?? 0) <= left + HALF_CENTIMETRE) {
      left -= lengths[index++] ?? 0;
    }
    const tail = [];
    if (index < points.length - 1 && token.parent?.grid.type === CONST.GRID_TYPES.GRIDLESS) {
      const [from, next] = points.slice(index);
      const inside = goesIn ? INSIDE_PIXELS / Math.hypot(next.x - from.x, next.y - from.y) : 0;
      if (left > HALF_CENTIMETRE || goesIn)
        tail.push(pointAlong(from, next, Math.min(1, left / lengths[index] + inside)));
    } else if (index < points.length - 1 && goesIn) {
      const beyond = points.findIndex((point, at) => at > index && !isOnABorder(token, point));
      index = beyond < 0 ? points.length - 1 : beyond;
    } else if (index > 0 && index < points.length - 1 && isOnABorder(token, points[index])) {
      const { x, y } = token.getSnappedPosition(points[index]);
      // A hex has no whole pixel for a corner, and a token can stand on nothing else.
      const space = { ...points[index--], x: Math.round(x), y: Math.round(y), snapped: true };
      const [step] = stepLengths(token, [points[index], space]);
      if (step > 0 && step <= left + lengths[index] + HALF_CENTIMETRE) tail.push(space);
    }
    return { steps: index + 1, points: [...points.slice(0, index + 1), ...tail] };
  }

  const before = reach(start);
  const rest = reach(whole ? Infinity : to, enter && to > 0).points.slice(before.steps);
  return { before: before.points, between: [...before.points.slice(-1), ...rest] };
}

/**
 * Foundry may snap the height of the steps that it generates. Those of a level stretch stay level.
 * @param {TokenDocument} token
 * @param {readonly Waypoint[]} path
 * @returns {Waypoint[]}
 */
export function stepsOf(token, path) {
  const points = token.getCompleteMovementPath([...path]);
  const heights = corners(points).map(({ elevation }) => elevation);
  let passed = 0;
  return points.map((point, index) => {
    if (index > 0 && !point.intermediate) passed++;
    const isLevel = point.intermediate && heights[passed] === heights[passed + 1];
    return isLevel ? { ...point, elevation: heights[passed] } : point;
  });
}

/**
 * Foundry adds a waypoint where a path enters a region, which may be in the middle of a space.
 * @param {TokenDocument} token
 * @param {Waypoint} point
 */
function isOnABorder(token, point) {
  if (point.intermediate || point.explicit || point.snapped) return false;
  const { x, y } = token.getSnappedPosition(point);
  return Math.abs(x - point.x) > 1 || Math.abs(y - point.y) > 1;
}

/**
 * Rounds towards `from`, so as never to go farther than was granted.
 * @param {Waypoint} from
 * @param {Waypoint} to
 * @param {number} share
 * @returns {Waypoint}
 */
function pointAlong(from, to, share) {
  /** @type {(length: number) => number} */
  const part = (length) => Math.trunc(length * share + Math.sign(length) * 1e-6);
  return {
    ...to,
    x: from.x + part(to.x - from.x),
    y: from.y + part(to.y - from.y),
    elevation: from.elevation + part((to.elevation - from.elevation) * 100) / 100,
    snapped: false,
  };
}

/**
 * A path from where a token stands, `to` metres long, on the last heading of another.
 * @param {TokenDocument} token
 * @param {readonly Waypoint[]} path
 * @param {{to: number, after?: number}} order `after` is how much of the other path it covered, if not all.
 */
export function onwards(token, path, { to: metres, after = Infinity }) {
  const here = standing(token);
  const lengths = stepLengths(token, path);
  const startOf = (/** @type {number} */ index) => lengths.slice(0, index).reduce((a, b) => a + b, 0);
  const reached = Math.max(0, after - HALF_CENTIMETRE);
  const last = lengths.findLastIndex((length, index) => length > 0 && startOf(index) <= reached);
  if (last < 0) return [here];
  const [from, to] = path.slice(last);
  // A whole number of such steps ends on the grid again.
  const times = Math.ceil(metres / lengths[last]);
  const beyond = {
    ...to,
    x: here.x + (to.x - from.x) * times,
    y: here.y + (to.y - from.y) * times,
    elevation: here.elevation + (to.elevation - from.elevation) * times,
  };
  return partPath(token, [here, beyond], { to: metres }).between;
}
