/** The turns of a path on the map, between its straight stretches. Pure. */

/** @typedef {{x: number, y: number}} Point */

/** @type {(from: Point, to: Point) => Point} */
const towards = (from, to) => ({ x: to.x - from.x, y: to.y - from.y });

/** @param {Point} point @param {Point} from @param {Point} to How far it lies from the line between them. */
function strays(point, from, to) {
  const [line, off] = [towards(from, to), towards(from, point)];
  const along = (off.x * line.x + off.y * line.y) / (line.x ** 2 + line.y ** 2) || 0;
  const share = Math.max(0, Math.min(1, along));
  return Math.hypot(off.x - share * line.x, off.y - share * line.y);
}

/**
 * The indices at which a path really bends (Ramer, Douglas and Peucker).
 * @param {readonly Point[]} points @param {number} slack
 * @returns {number[]}
 */
function bends(points, slack, first = 0, last = points.length - 1) {
  const offsets = points.slice(first + 1, last).map((point) => strays(point, points[first], points[last]));
  const farthest = Math.max(slack, ...offsets);
  if (farthest === slack) return [];
  // A point may come twice, and its turn belongs to the step that leaves it.
  const at = first + 1 + offsets.lastIndexOf(farthest);
  return [...bends(points, slack, first, at), at, ...bends(points, slack, at, last)];
}

/**
 * @param {readonly Point[]} path The origin, then the waypoints.
 * @param {number} slack How far, in pixels, a straight stretch may stray. Grid steps stay within it.
 * @param {Point} [heading] The straight stretch that led to the origin, as the offset that it covered.
 * @returns {{turns: number[], heading: Point}} The degrees turned at each point, and the last stretch.
 */
export function turnsOf(path, slack, heading = { x: 0, y: 0 }) {
  const points = [towards(heading, path[0]), ...path];
  const ends = [0, ...bends(points, slack), points.length - 1];
  const stretches = ends.slice(1).map((end, index) => towards(points[ends[index]], points[end]));
  const turns = path.map(() => 0);
  stretches.slice(1).forEach(({ x, y }, index) => {
    const before = stretches[index];
    const radians = Math.atan2(before.x * y - before.y * x, before.x * x + before.y * y);
    turns[ends[index + 1] - 1] = Math.round((Math.abs(radians) * 180) / Math.PI);
  });
  return { turns, heading: stretches[stretches.length - 1] };
}
