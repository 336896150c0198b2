/**
 * The fields of a sheet, and what each may hold. Presets, the mapping and the per-token form all give flat
 * entries, such as `move` and `dice_run`, which are layered here into the protocol's `sheet`.
 */

import { codeOf, numberFrom, poolFrom } from "./values.js";

/** @import {Sheet} from "../../client/protocol.js" */

/** @typedef {Record<string, unknown>} Entries */
/** @typedef {number | string | boolean} Value */

/**
 * @typedef {object} Field
 * @property {string} key Its name among flat entries.
 * @property {string} name Its name in the protocol's `sheet`.
 * @property {"metres" | "count" | "score" | "dice" | "choice"} kind
 * @property {(raw: unknown) => Value | undefined} read Undefined for what the bridge would refuse.
 * @property {Value} [usual] Left out, as the bridge leaves it out: its copy then compares equal.
 * @property {number} [most]
 * @property {string} [mode]
 * @property {Value[]} [choices]
 */

export const MODES = /** @type {const} */ (["run", "swim", "climb", "jump", "fly"]);

const MOST_METRES = 1e9;
const MOST_DICE = 100;
const MOST_SCORE = 1e6;
/** Distances are compared to the centimetre. */
const LEAST_ABOVE_ZERO = 0.01;

/** @param {Field["kind"]} kind @param {number} most @returns {Pick<Field, "kind" | "most" | "read">} */
const upTo = (kind, most) => ({
  kind,
  most,
  read(raw) {
    const value = numberFrom(raw) ?? NaN;
    const fits = value === 0 || (value >= LEAST_ABOVE_ZERO && value <= most);
    return fits && (kind !== "count" || Number.isInteger(value)) ? value : undefined;
  },
});

const COUNT = upTo("count", MOST_DICE);

/** @param {unknown} raw */
function diceCode(raw) {
  const pool = poolFrom(raw);
  const fits = pool && COUNT.read(pool.dice) && COUNT.read(Math.abs(pool.pips)) !== undefined;
  return fits ? codeOf(pool) : undefined;
}

/** @param {Value[]} choices @returns {Pick<Field, "kind" | "choices" | "read">} */
const oneOf = (choices) => ({
  kind: "choice",
  choices,
  read: (raw) => choices.find((choice) => String(choice) === String(raw)),
});

/** @param {string} name @param {Omit<Field, "key" | "name">} rest @returns {Field} */
const field = (name, rest) => ({ key: rest.mode ? `${name}_${rest.mode}` : name, name, ...rest });

/** @type {readonly Field[]} */
export const FIELDS = [
  field("move", upTo("metres", MOST_METRES)),
  field("fly", upTo("metres", MOST_METRES)),
  ...MODES.map((mode) => field("dice", { mode, kind: "dice", most: MOST_DICE, read: diceCode })),
  field("trained", { mode: "climb", ...oneOf([true, false]) }),
  field("penalty", { ...COUNT, usual: 0 }),
  field("penalty_pips", { ...COUNT, usual: 0 }),
  field("wild_die", { ...oneOf([true, false]), usual: true }),
  field("wild_one", oneOf(["complication", "cancel"])),
  field("souplesse", upTo("score", MOST_SCORE)),
  field("movement_score", upTo("score", MOST_SCORE)),
];

/**
 * The valid values of several layers of entries; a later layer wins.
 * @param {Entries[]} layers
 * @returns {Record<string, Value>}
 */
export function layered(layers) {
  /** @type {Record<string, Value>} */
  const values = {};
  for (const { key, read } of FIELDS) {
    const value = layers.map((layer) => read(layer[key])).findLast((each) => each !== undefined);
    if (value !== undefined) values[key] = value;
  }
  return values;
}

/** @param {Record<string, Value>} values @returns {Sheet} */
export function sheetOf(values) {
  const given = FIELDS.filter(({ key, usual }) => key in values && values[key] !== usual);
  const plain = given.filter(({ mode }) => !mode).map(({ key }) => [key, values[key]]);
  const dice = given.filter(({ name }) => name === "dice").map(({ key, mode }) => [mode, values[key]]);
  const trained = given.filter(({ key, name }) => name === "trained" && values[key]).map(({ mode }) => mode);
  return {
    ...Object.fromEntries(plain),
    ...(dice.length > 0 && { dice: Object.fromEntries(dice) }),
    ...(trained.length > 0 && { trained }),
  };
}
