/** Looks a drag up in the bands that the bridge pushed ahead of time. Pure: no Foundry, no network. */

/** @import {Bands, Lane, Leg} from "../../client/protocol.js" */

/**
 * @typedef {object} Covered What a token has done so far this round, by mode.
 * @property {Partial<Record<string, number>>} covered
 * @property {Partial<Record<string, number>>} terrain
 */

/**
 * @typedef {object} Band One column of a lane.
 * @property {boolean} roll
 * @property {number} rank How many bands take a roll, up to and including this one.
 * @property {number | null} chance
 * @property {number} [difficulty]
 * @property {string} [gait]
 * @property {string} [stance]
 * @property {number} [segments] How long the distance takes at this band's speed.
 */

/**
 * @typedef {object} Reading
 * @property {boolean} free Every leg is within its lane's `free`: the token need not wait.
 * @property {string | null} refused The error code of the first leg that is refused.
 * @property {boolean} cut The drag goes beyond a lane's `top`. What follows describes it as cut.
 * @property {string | null} mode Of the last leg that is reached, as is all that follows.
 * @property {number} metres All that the token will have covered in that mode this round.
 * @property {Band | null} band Null where the lane has none, or the leg is cut to nothing.
 * @property {boolean} hopeless The distance is beyond the lane's last band.
 * @property {number | null} left Metres to the end of the band.
 * @property {number | null} top
 * @property {[number, number] | null} window
 */

/** Keeps a half centimetre such as 20.005, which floats store a hair too low, rounding up. */
const HAIR = 1e-6;

/** @param {number} metres */
const centimetres = (metres) => Math.round(metres * 100 + HAIR);

/** @param {number} metres @param {number | null} limit Null is no limit. */
const within = (metres, limit) => limit === null || centimetres(metres) <= centimetres(limit);

/** @param {Leg} leg @param {boolean} pooled Where modes are pooled, a jump is a distance like any other. */
const counted = ({ metres, across, rise = 0 }, pooled) =>
  pooled || across == null ? metres : across + Math.max(0, rise);

/**
 * Joins consecutive legs of one mode, at their worst terrain.
 * @param {readonly Leg[]} legs
 * @param {boolean} pooled
 */
function stretches(legs, pooled) {
  /** @type {{mode: string, metres: number, terrain: number}[]} */
  const joined = [];
  for (const leg of legs) {
    const last = joined.at(-1);
    if (last?.mode === leg.mode) {
      last.metres += counted(leg, pooled);
      last.terrain = Math.max(last.terrain, leg.terrain ?? 0);
    } else joined.push({ mode: leg.mode, metres: counted(leg, pooled), terrain: leg.terrain ?? 0 });
  }
  return joined;
}

/** @param {Lane} lane @param {number} index @param {number} metres @returns {Band} */
function bandAt(lane, index, metres) {
  const perSegment = lane.per_segment?.[index];
  return {
    roll: lane.roll[index] ?? false,
    rank: lane.roll.slice(0, index + 1).filter(Boolean).length,
    chance: lane.chance[index] ?? null,
    difficulty: lane.difficulty?.[index],
    gait: lane.gait?.[index],
    stance: lane.stance?.[index],
    segments: perSegment ? Math.ceil((centimetres(metres) - 0.5) / 100 / perSegment) : undefined,
  };
}

/** @param {Lane} lane @param {number} metres */
function placeIn(lane, metres) {
  const index = lane.to.findIndex((end) => within(metres, end));
  const end = lane.to[index];
  if (end === undefined) return { band: null, hopeless: lane.to.length > 0, left: null };
  const left = (centimetres(end) - centimetres(metres)) / 100;
  return { band: bandAt(lane, index, metres), hopeless: false, left };
}

/**
 * @param {Bands | null | undefined} bands
 * @param {Covered} token
 * @param {readonly Leg[]} legs
 * @param {readonly Leg[]} [booked] Legs of earlier drags that `token` does not hold yet.
 * @returns {Reading} Never free where the bands have no lane for a leg.
 */
export function lookUp(bands, token, legs, booked = []) {
  /** @type {Reading} */
  const nothing = {
    free: false,
    refused: null,
    cut: false,
    mode: null,
    metres: 0,
    band: null,
    hopeless: false,
    left: null,
    top: null,
    window: null,
  };
  if (!bands) return nothing;

  /** @type {Map<string, {metres: number, terrain: number}>} */
  const sums = new Map();
  /** @param {string} mode @param {number} metres @param {number} terrain */
  const add = (mode, metres, terrain) => {
    const key = bands.pooled ? "all" : mode;
    const sum = sums.get(key) ?? { metres: 0, terrain: 0 };
    sum.metres += metres;
    sum.terrain = Math.max(sum.terrain, terrain);
    sums.set(key, sum);
    return { sum, entry: bands.modes[key] };
  };
  for (const mode in token.covered) add(mode, token.covered[mode] ?? 0, token.terrain[mode] ?? 0);
  for (const leg of booked) add(leg.mode, counted(leg, bands.pooled), leg.terrain ?? 0);

  let reading = { ...nothing, free: true };
  let jumps = booked.some((leg) => leg.mode === "jump") ? 1 : 0;
  for (const { mode, metres: length, terrain } of stretches(legs, bands.pooled)) {
    const { sum, entry } = add(mode, length, terrain);
    if (entry?.refused) return { ...nothing, mode, refused: entry.refused };
    const lane = entry?.lanes[sum.terrain] ?? entry?.lanes[0];
    if (!entry || !lane) return { ...nothing, mode };

    const jumpsAgain = mode === "jump" && ++jumps > 1;
    const before = sum.metres - length;
    const top = jumpsAgain && !bands.pooled ? before : lane.top;
    const cut = !within(sum.metres, top);
    if (cut && within(top ?? 0, before)) return { ...nothing, cut, mode, metres: before };
    const metres = cut && top !== null ? top : sum.metres;
    const free = reading.free && !cut && !jumpsAgain && within(metres, lane.free);
    reading = {
      free,
      refused: null,
      cut,
      mode,
      metres,
      top,
      window: entry.window ?? null,
      ...placeIn(lane, metres),
    };
    if (cut) break;
  }
  return reading;
}
