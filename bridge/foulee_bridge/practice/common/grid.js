/** Square, hexagonal and gridless geometry, in three dimensions. */

export const GRID_TYPES = { GRIDLESS: 0, SQUARE: 1, HEXODDR: 2, HEXEVENR: 3, HEXODDQ: 4, HEXEVENQ: 5 };
export const DIAGONALS = {
  EQUIDISTANT: 0,
  EXACT: 1,
  APPROXIMATE: 2,
  RECTILINEAR: 3,
  ALTERNATING_1: 4,
  ALTERNATING_2: 5,
  ILLEGAL: 6,
};

/** What a step along a second axis adds to its length, and along a third. @type {Record<number, number[]>} */
const SURCHARGES = {
  [DIAGONALS.EQUIDISTANT]: [0, 0],
  [DIAGONALS.EXACT]: [Math.SQRT2 - 1, Math.sqrt(3) - Math.SQRT2],
  [DIAGONALS.APPROXIMATE]: [0.5, 0.25],
  [DIAGONALS.RECTILINEAR]: [1, 1],
  [DIAGONALS.ILLEGAL]: [1, 1],
};
const HEX_PITCH = Math.sqrt(3) / 2;

/** @param {Point3D} from @param {Point3D} to @param {number} share @returns {Point3D} */
export const between = (from, to, share) => ({
  x: from.x + (to.x - from.x) * share,
  y: from.y + (to.y - from.y) * share,
  elevation: from.elevation + (to.elevation - from.elevation) * share,
});

export class Grid {
  /** @param {Data} config */
  constructor({ type, size, distance, units, diagonals }) {
    /** @type {number} */ this.type = type;
    /** @type {number} */ this.size = size;
    /** @type {number} */ this.distance = distance;
    /** @type {string} */ this.units = units;
    /** @type {number} */ this.diagonals = diagonals;
    this.isGridless = type === GRID_TYPES.GRIDLESS;
    this.isSquare = type === GRID_TYPES.SQUARE;
    this.isHexagonal = type >= GRID_TYPES.HEXODDR;
    this.columns = type >= GRID_TYPES.HEXODDQ;
    this.even = type === GRID_TYPES.HEXEVENR || type === GRID_TYPES.HEXEVENQ;
    this.sizeX = this.isHexagonal && this.columns ? size / HEX_PITCH : this.size;
    this.sizeY = this.isHexagonal && !this.columns ? size / HEX_PITCH : this.size;
  }

  /** @param {Data} coords a point, or an offset `{i, j}` @returns {Point} */
  getCenterPoint(coords) {
    if (this.isGridless && "x" in coords) return { x: coords.x, y: coords.y };
    const { i, j } = "i" in coords ? coords : this.getOffset(/** @type {Point} */ (coords));
    if (!this.isHexagonal) return { x: (j + 0.5) * this.size, y: (i + 0.5) * this.size };
    const [line, place] = this.columns ? [j, i] : [i, j];
    const along = (place + (Math.abs(line % 2) === (this.even ? 0 : 1) ? 1 : 0.5)) * this.size;
    const across = (line * HEX_PITCH + 0.5 / HEX_PITCH) * this.size;
    return this.columns ? { x: across, y: along } : { x: along, y: across };
  }

  /** @param {Data} coords @returns {Point} */
  getTopLeftPoint(coords) {
    const { x, y } = this.getCenterPoint(coords);
    return { x: x - this.sizeX / 2, y: y - this.sizeY / 2 };
  }

  /** @param {Point} point @returns {{i: number, j: number}} */
  getOffset({ x, y }) {
    const pitchX = this.isHexagonal && this.columns ? this.size * HEX_PITCH : this.size;
    const pitchY = this.isHexagonal && !this.columns ? this.size * HEX_PITCH : this.size;
    const guess = { i: Math.floor(y / pitchY), j: Math.floor(x / pitchX) };
    if (!this.isHexagonal) return guess;
    const gap = (/** @type {Data} */ offset) => {
      const centre = this.getCenterPoint(offset);
      return Math.hypot(centre.x - x, centre.y - y);
    };
    const near = [0, -1, 1].flatMap((i) => [0, -1, 1].map((j) => ({ i: guess.i + i, j: guess.j + j })));
    return near.reduce((best, offset) => (gap(offset) < gap(best) ? offset : best));
  }

  /** @param {Data} coords @returns {Point[]} */
  getVertices(coords) {
    const { x, y } = this.getCenterPoint(coords);
    const [sides, radius] = this.isHexagonal ? [6, this.size / Math.sqrt(3)] : [4, this.size / Math.SQRT2];
    return Array.from({ length: sides }, (_, corner) => {
      const angle = ((corner + (this.columns ? 0 : 0.5)) * 2 * Math.PI) / sides;
      return { x: x + radius * Math.cos(angle), y: y + radius * Math.sin(angle) };
    });
  }

  /** @param {Data[]} points centres, with an optional elevation */
  measurePath(points) {
    const path = points.map(({ x, y, elevation = 0 }) => ({ x, y, elevation }));
    const tally = { diagonals: 0 };
    return totalOf(path.slice(1).map((to, index) => measureStep(this, path[index], to, tally)));
  }
}

/**
 * How many spaces apart two points are along each axis.
 * @param {Grid} grid @param {Point3D} from @param {Point3D} to
 */
function spans(grid, from, to) {
  const [x, y] = [(to.x - from.x) / grid.size, (to.y - from.y) / grid.size];
  const up = (to.elevation - from.elevation) / grid.distance;
  const tidy = (/** @type {number} */ span) => Math.round(Math.abs(span) * 1e9) / 1e9;
  if (!grid.isHexagonal) return [x, y, up].map(tidy);
  const [along, lines] = grid.columns ? [y, x / HEX_PITCH] : [x, y / HEX_PITCH];
  return [Math.max(Math.abs(lines), Math.abs(along) + Math.abs(lines) / 2), 0, up].map(tidy);
}

/**
 * @param {Grid} grid @param {Point3D} from @param {Point3D} to
 * @param {{diagonals: number}} tally the diagonals so far, on which the alternating rules depend
 */
export function measureStep(grid, from, to, tally) {
  const scale = grid.distance / grid.size;
  const euclidean = Math.hypot(
    (to.x - from.x) * scale,
    (to.y - from.y) * scale,
    to.elevation - from.elevation,
  );
  if (grid.isGridless) return { distance: euclidean, cost: euclidean, spaces: 0, diagonals: 0, euclidean };
  const [most, middle, least] = spans(grid, from, to).sort((a, b) => b - a);
  const surcharge = SURCHARGES[grid.diagonals];
  const doubled = () =>
    Math.floor((tally.diagonals + (grid.diagonals === DIAGONALS.ALTERNATING_2 ? 1 : 0)) / 2);
  const before = doubled();
  tally.diagonals += middle + least / 2;
  const extra = surcharge ? middle * surcharge[0] + least * surcharge[1] : doubled() - before;
  const distance = (most + extra) * grid.distance;
  const straight = grid.diagonals === DIAGONALS.ILLEGAL;
  const spaces = Math.round(straight ? most + extra : most);
  return { distance, cost: distance, spaces, diagonals: straight ? 0 : Math.round(middle), euclidean };
}

/**
 * Adds segments up in the shape of Foundry's measurement result.
 * @param {Data[]} segments @returns {Data}
 */
export function totalOf(segments) {
  const sum = { distance: 0, cost: 0, spaces: 0, diagonals: 0, euclidean: 0 };
  /** @type {Data[]} */
  const waypoints = [{ ...sum, backward: null, forward: null }];
  for (const [index, segment] of segments.entries()) {
    for (const key of /** @type {(keyof sum)[]} */ (Object.keys(sum))) sum[key] += segment[key];
    waypoints[index].forward = segment;
    waypoints.push({ ...sum, backward: segment, forward: null });
    // Foundry links these both ways; hidden from enumeration, they can still be logged as JSON.
    Object.defineProperties(segment, {
      from: { value: waypoints[index] },
      to: { value: waypoints[index + 1] },
    });
  }
  return { ...sum, segments, waypoints };
}

/**
 * The centres of the spaces strictly between two points.
 * @param {Grid} grid @param {Point3D} from @param {Point3D} to
 */
export function stepsBetween(grid, from, to) {
  if (grid.isGridless) return [];
  const start = { ...grid.getCenterPoint(from), elevation: from.elevation };
  const end = { ...grid.getCenterPoint(to), elevation: to.elevation };
  const lengths = spans(grid, start, end).map(Math.round);
  const axes = [0, 1, 2].sort((a, b) => lengths[b] - lengths[a]);
  /** @type {number[][]} */
  const progress = [[0, 0, 0]];
  for (let step = 1; step <= lengths[axes[0]]; step++) {
    let next = [.../** @type {number[]} */ (progress.at(-1))];
    let share = step / lengths[axes[0]];
    // A shorter axis advances only when the longer ones do, so that the steps add up to the direct distance.
    for (const axis of axes) {
      const reached = Math.round(share * lengths[axis]);
      if (reached === next[axis]) break;
      next = next.with(axis, reached);
      share = reached / lengths[axis];
      if (grid.diagonals === DIAGONALS.ILLEGAL) progress.push(next);
    }
    if (grid.diagonals !== DIAGONALS.ILLEGAL) progress.push(next);
  }
  return progress.slice(1, -1).map((done) => {
    const [first, second, third] = done.map((count, axis) =>
      between(start, end, count / (lengths[axis] || 1)),
    );
    const point = { x: first.x + 0.01, y: (grid.isHexagonal ? first : second).y + 0.02 };
    return { ...grid.getCenterPoint(point), elevation: third.elevation };
  });
}
