/** Reads the values that sheets hold, in the forms that systems and people write them. Pure. */

/** @typedef {{dice: number, pips: number}} Pool */

export const PIPS_PER_DIE = 3;

const NUMBER = /^([+-]?\d+(?:[.,]\d+)?)\s*m?$/i;
const DICE_CODE = /^(\d+)\s*d6?\s*(?:([+-])\s*(\d+))?$/i;

/**
 * The value at a dotted path, or undefined.
 * @param {unknown} data
 * @param {string} path
 * @returns {unknown}
 */
export function at(data, path) {
  let found = data;
  for (const key of path.split(".")) {
    if (Object(found) !== found) return undefined;
    found = Reflect.get(Object(found), key);
  }
  return found;
}

/**
 * Many systems wrap a value as `{value}`.
 * @param {unknown} raw
 */
const unwrapped = (raw) => at(raw, "value") ?? raw;

/**
 * Reads 10, "7,5", "10 m" or {value: 10}.
 * @param {unknown} raw
 * @returns {number | undefined}
 */
export function numberFrom(raw) {
  const value = unwrapped(raw);
  if (typeof value === "number") return Number.isFinite(value) ? value : undefined;
  const digits = typeof value === "string" ? NUMBER.exec(value.trim())?.[1] : undefined;
  return digits === undefined ? undefined : Number(digits.replace(",", "."));
}

/** @param {number} score In pips. @param {number} [perDie] @returns {Pool} */
export const poolOfPips = (score, perDie = PIPS_PER_DIE) => ({
  dice: Math.floor(score / perDie),
  pips: score % perDie,
});

/**
 * Reads "3D+1", "3d6 + 1" or {dice: 3, pips: 1}. A bare number is read only if told what it counts.
 * @param {unknown} raw
 * @param {string} [bare] `dice` or `pips`
 * @returns {Pool | undefined}
 */
export function poolFrom(raw, bare) {
  const value = unwrapped(raw);
  const [, count, sign, added] = (typeof value === "string" && DICE_CODE.exec(value.trim())) || [];
  if (count) return { dice: Number(count), pips: added ? Number(`${sign}${added}`) : 0 };

  const dice = numberFrom(at(value, "dice"));
  if (dice !== undefined) return { dice, pips: numberFrom(at(value, "pips")) ?? 0 };

  const number = numberFrom(value);
  if (number === undefined || !bare) return undefined;
  return bare === "pips" ? poolOfPips(number) : { dice: number, pips: 0 };
}

/** @param {Pool | undefined} pool @returns {string | undefined} */
export function codeOf(pool) {
  if (!pool) return undefined;
  return `${pool.dice}D${pool.pips > 0 ? "+" : ""}${pool.pips || ""}`;
}
