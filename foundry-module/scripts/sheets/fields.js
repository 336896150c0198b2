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
 * @property {string} [mode]
 * @property {Value[]} [choices]
 */

export const MODES = /** @type {const} */ (["run", "swim", "climb", "jump", "fly"]);

const MOST_METRES = 1e9;
const MOST_DICE = 100;
const MOST_SCORE = 1000;

/** @param {number} most @param {boolean} [whole] */
const upTo = (most, whole = false) => (/** @type {unknown} */ raw) => {
  const value = numberFrom(raw);
  if (value === undefined || value < 0 || value > most) return undefined;
  return whole && !Number.isInteger(value) ? undefined : value;
};

/** @param {unknown} raw */
function diceCode(raw) {
  const pool = poolFrom(raw);
  if (!pool || !upTo(MOST_DICE, true)(pool.dice)) return undefined;
  return upTo(MOST_DICE, true)(Math.abs(pool.pips)) === undefined ? undefined : codeOf(pool);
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
  field("move", { kind: "metres", read: upTo(MOST_METRES) }),
  field("fly", { kind: "metres", read: upTo(MOST_METRES) }),
  ...MODES.map((mode) => field("dice", { mode, kind: "dice", read: diceCode })),
  field("trained", { mode: "climb", ...oneOf([true, false]) }),
  field("penalty", { kind: "count", read: upTo(MOST_DICE, true) }),
  field("penalty_pips", { kind: "count", read: upTo(MOST_DICE, true) }),
  field("wild_die", oneOf([true, false])),
  field("wild_one", oneOf(["complication", "cancel"])),
  field("souplesse", { kind: "score", read: upTo(MOST_SCORE) }),
  field("movement_score", { kind: "count", read: upTo(MOST_SCORE, true) }),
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
  const given = FIELDS.filter(({ key }) => key in values);
  const plain = given.filter(({ mode }) => !mode).map(({ key }) => [key, values[key]]);
  const dice = given.filter(({ name }) => name === "dice").map(({ key, mode }) => [mode, values[key]]);
  const trained = given.filter(({ key, name }) => name === "trained" && values[key]).map(({ mode }) => mode);
  return {
    ...Object.fromEntries(plain),
    ...(dice.length > 0 && { dice: Object.fromEntries(dice) }),
    ...(trained.length > 0 && { trained }),
  };
}
