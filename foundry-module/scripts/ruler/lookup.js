/** Looks a drag up in the bands that the core sent ahead of time. Pure: no Foundry, no network. */

/** @import {Bands, Lane, Leg, ModeBands, Token} from "../../client/protocol.js" */

/** @typedef {{roll: boolean, chance: number | null} & Record<string, any>} Band One row of a lane. */
/** @typedef {{mode: string, metres: number, terrain: number, turn: number, isFall?: boolean}} Stretch */

/**
 * @typedef {object} Stage Where a drag leaves the token in one mode.
 * @property {string} mode
 * @property {number} metres All that it will have covered in that mode this round.
 * @property {[number, number] | null} window
 * @property {Band} [band] Absent where the lane has none.
 * @property {number} [rank] How many bands take a roll, up to and including that one.
 * @property {boolean} [hopeless] The distance is beyond the lane's last band.
 * @property {number} [left] Metres to the end of the band.
 * @property {boolean} [isLast] The band ends at the lane's `top`.
 */

/**
 * @typedef {object} Reading What the drop would do.
 * @property {boolean} free Every leg is within its lane's `free`: the token need not wait.
 * @property {Stage[]} rolls In order: one for each mode that takes a roll, for all that the drag has in it.
 * @property {number | null} chance Of passing them all. Null where the sheet lacks dice for one.
 * @property {Stage} [last] Of the last leg that it reaches, unless that is cut to nothing.
 * @property {boolean} [cut] It goes beyond a lane's `top`, and is told of as cut.
 * @property {number} [fall] It ends by dropping this many metres straight down.
 * @property {string} [refused] The error code of the first leg that is refused.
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
function stretches({ gaps, falls, mode: only }, legs) {
  /** @type {Stretch[]} */
  const joined = [];
  for (const { mode: own, metres, terrain = 0, turn = 0, across, rise = 0 } of legs) {
    const mode = only ?? own;
    if (across === 0 && rise < 0 && falls?.includes(mode))
      return [...joined, { mode, metres, terrain, turn, isFall: true }];
    if (joined.at(-1)?.mode !== mode) joined.push({ mode, metres: 0, terrain, turn });
    const last = joined[joined.length - 1];
    last.metres += across != null && gaps?.includes(mode) ? across + Math.max(0, rise) : metres;
    last.terrain = Math.max(last.terrain, terrain);
    last.turn = Math.max(last.turn, turn);
  }
  return joined;
}

/** @param {ModeBands} entry @param {Omit<Stretch, "mode">} sum @returns {Lane | undefined} */
function laneOf({ lanes, turns }, { terrain, turn }) {
  const threshold = turns?.findLast((degrees) => turn >= degrees);
  return lanes[`${terrain}/${threshold}`] ?? lanes[terrain] ?? lanes[0];
}

/** @param {Lane} lane @param {number} metres @returns {Partial<Stage>} */
function placeIn(lane, metres) {
  const index = lane.to.findIndex((end) => within(metres, end));
  if (index < 0) return { hopeless: lane.to.length > 0 };
  const band = /** @type {Band} */ ({});
  for (const name in lane) {
    const each = lane[/** @type {keyof Lane} */ (name)];
    band[name] = Array.isArray(each) ? each[index] : each;
  }
  return {
    band,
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
  if (!bands || !token) return { free: false, rolls: [], chance: null };

  /** @type {Record<string, Omit<Stretch, "mode">>} */
  const sums = {};
  /** @param {Stretch} stretch */
  const add = ({ mode, metres, terrain, turn }) => {
    const key = bands.pooled ? "all" : mode;
    const before = sums[key] ?? { metres: 0, terrain: 0, turn: 0 };
    const worst = { terrain: Math.max(before.terrain, terrain), turn: Math.max(before.turn, turn) };
    sums[key] = { metres: before.metres + metres, ...worst };
    return { key, before: before.metres, sum: sums[key] };
  };
  for (const [mode, metres] of Object.entries(token.covered))
    add({ mode, metres, terrain: token.terrain[mode] ?? 0, turn: 0 });
  stretches(bands, booked).forEach(add);

  /** @type {Map<string, Stage>} */
  const due = new Map();
  /** @type {Omit<Reading, "rolls" | "chance">} */
  let end = { free: true };
  for (const stretch of stretches(bands, legs)) {
    const { mode, isFall } = stretch;
    const { key, before, sum } = add(stretch);
    const entry = bands.modes[key];
    const lanes = (due.has(entry?.awaits ?? "") && entry.lanes_after) || entry?.lanes;
    const lane = entry && !entry.refused && laneOf({ ...entry, lanes }, sum);
    if (!lane) return { free: false, rolls: [], chance: null, refused: entry?.refused ?? undefined };
    // A roll is asked for all that the drag has in its mode, even beyond a cut in another.
    if (end.cut && !due.has(key)) continue;

    const [{ top }, isAgain] = [lane, before > 0 && bands.once?.includes(mode)];
    const cut = !within(sum.metres, top);
    if (isFall || isAgain || (cut && !due.has(key) && within(top ?? 0, before))) {
      end = end.cut ? end : { free: false, cut: true, fall: isFall ? stretch.metres : undefined };
      continue;
    }
    const metres = cut ? (top ?? 0) : sum.metres;
    const last = { mode, metres, window: entry.window, ...placeIn(lane, metres) };
    if (last.band && due.has(last.band.after))
      Object.assign(last.band, { chance: last.band.chance_after, busier: last.band.busier_after });
    if (last.hopeless || last.band?.roll) due.set(key, last);
    if (!end.cut) end = { free: end.free && !cut && within(metres, lane.free), cut, last };
  }
  const rolls = [...due.values()];
  const actions = Object.keys(sums).filter((key) => {
    const limit = bands.modes[key]?.action ?? null;
    return within(token.covered[key] ?? 0, limit) && !within(sums[key].metres, limit);
  });
  for (const { mode, band } of rolls)
    if (band?.busier)
      band.chance = band.busier[actions.filter((key) => key !== mode).length - 1] ?? band.chance;
  const chances = rolls.map(({ band }) => (band ? band.chance : 0));
  return { ...end, rolls, chance: chances.reduce((a, b) => (a === null || b === null ? null : a * b), 1) };
}
