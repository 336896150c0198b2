/** Looks a drag up in the bands that the core sent ahead of time. Pure: no Foundry, no network. */

/** @import {Bands, Lane, Leg, Token} from "../../client/protocol.js" */

/** @typedef {{roll: boolean, chance: number | null} & Record<string, any>} Band One row of a lane. */
/** @typedef {{mode: string, metres: number, terrain: number}} Stretch */

/**
 * @typedef {object} Reading What the drop would do, told of the last leg that it reaches.
 * @property {boolean} free Every leg is within its lane's `free`: the token need not wait.
 * @property {string} [refused] The error code of the first leg that is refused.
 * @property {boolean} [cut] The drag goes beyond a lane's `top`. What follows describes it as cut.
 * @property {string} [mode]
 * @property {number} [metres] All that the token will have covered in that mode this round.
 * @property {Band} [band] Absent where the lane has none, or the leg is cut to nothing.
 * @property {number} [rank] How many bands take a roll, up to and including that one.
 * @property {boolean} [hopeless] The distance is beyond the lane's last band.
 * @property {number} [left] Metres to the end of the band.
 * @property {boolean} [isLast] The band ends at the lane's `top`.
 * @property {[number, number] | null} [window]
 */

/** Keeps a half centimetre such as 20.005, which floats store a hair too low, rounding up. */
const HAIR = 1e-6;

/** @param {number} metres */
const centimetres = (metres) => Math.round(metres * 100 + HAIR);

/** @param {number} metres @param {number | null} limit Null is no limit. */
const within = (metres, limit) => limit === null || centimetres(metres) <= centimetres(limit);

/**
 * Joins consecutive legs of one mode, at their worst terrain, in the metres that they count as.
 * @param {Bands} bands
 * @param {readonly Leg[]} legs
 */
function stretches({ gaps }, legs) {
  /** @type {Stretch[]} */
  const joined = [];
  for (const { mode, metres, terrain = 0, across, rise = 0 } of legs) {
    if (joined.at(-1)?.mode !== mode) joined.push({ mode, metres: 0, terrain });
    const last = joined[joined.length - 1];
    last.metres += across != null && gaps?.includes(mode) ? across + Math.max(0, rise) : metres;
    last.terrain = Math.max(last.terrain, terrain);
  }
  return joined;
}

/** @param {Lane} lane @param {number} metres @returns {Partial<Reading>} */
function placeIn(lane, metres) {
  const index = lane.to.findIndex((end) => within(metres, end));
  if (index < 0) return { hopeless: lane.to.length > 0 };
  const row = Object.entries(lane).map(([name, each]) => [name, Array.isArray(each) ? each[index] : each]);
  return {
    band: Object.fromEntries(row),
    rank: lane.roll.slice(0, index + 1).filter(Boolean).length,
    left: (centimetres(lane.to[index]) - centimetres(metres)) / 100,
    isLast: lane.top !== null && within(lane.top, lane.to[index]),
  };
}

/**
 * @param {Bands | null | undefined} bands
 * @param {Pick<Token, "covered" | "terrain"> | undefined} token What it has done so far this round.
 * @param {readonly Leg[]} legs
 * @param {readonly Leg[]} [booked] Legs of earlier drags that `token` does not hold yet.
 * @returns {Reading} Never free where the bands have no lane for a leg.
 */
export function lookUp(bands, token, legs, booked = []) {
  if (!bands || !token) return { free: false };

  /** @type {Record<string, {metres: number, terrain: number}>} */
  const sums = {};
  /** @param {Stretch} stretch */
  const add = ({ mode, metres, terrain }) => {
    const key = bands.pooled ? "all" : mode;
    const before = sums[key] ?? { metres: 0, terrain: 0 };
    sums[key] = { metres: before.metres + metres, terrain: Math.max(before.terrain, terrain) };
    return { before: before.metres, sum: sums[key], entry: bands.modes[key] };
  };
  for (const [mode, metres] of Object.entries(token.covered))
    add({ mode, metres, terrain: token.terrain[mode] ?? 0 });
  stretches(bands, booked).forEach(add);

  /** @type {Reading} */
  let reading = { free: true };
  for (const stretch of stretches(bands, legs)) {
    const { mode } = stretch;
    const { before, sum, entry } = add(stretch);
    const lane = entry?.lanes[sum.terrain] ?? entry?.lanes[0];
    if (!lane || entry.refused) return { free: false, refused: entry?.refused ?? undefined };

    const top = before && bands.once?.includes(mode) ? before : lane.top;
    const cut = !within(sum.metres, top);
    if (cut && within(top ?? 0, before)) return { free: false, cut };
    const metres = cut ? (top ?? 0) : sum.metres;
    const free = reading.free && !cut && within(metres, lane.free);
    reading = { free, cut, mode, metres, window: entry.window, ...placeIn(lane, metres) };
    if (cut) break;
  }
  return reading;
}
