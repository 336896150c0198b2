/** Numbers as people type them: read as they were meant, or refused. */

/** @import {Data} from "./words.js" */

/**
 * @typedef {object} Wanted
 * @property {string} label Names it in a complaint.
 * @property {string} [kind] "integer" for a whole number.
 * @property {number} [min]
 * @property {number} [max]
 * @property {boolean} [isTotal] It is read off real dice, where "00" is 100.
 */

const PLAIN = /^[+-]?(\d+[.,]?\d*|[.,]\d+)$/;
/** Thousands set apart by one mark, then perhaps decimals after another. */
const GROUPED = /^([+-]?[1-9]\d{0,2}([\s'’.,])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?$/;

/** @param {{t: (key: string, data?: Data) => string, number: (value: number) => string}} terms */
export function createReader({ t, number }) {
  const [decimalMark, groupMark] = [number(0.5)[1], number(100_000)[3]];

  /** @param {string} text "1,000" is a thousand to some, and one to others. */
  function isTwoFaced(text) {
    const [, mark, digits] = /^[+-]?[1-9]\d{0,2}([.,])(\d{3})$/.exec(text) ?? [];
    return Boolean(mark) && mark !== groupMark && (mark !== decimalMark || digits === "000");
  }

  /** @param {string} typed With a decimal point or comma. Null unless it is plainly one number. */
  function parseNumber(typed) {
    const text = typed.trim().replace("−", "-");
    if (isTwoFaced(text)) return null;
    const [, whole, mark, decimals = ""] = GROUPED.exec(text) ?? [];
    const isDecimal = PLAIN.test(text) && mark !== groupMark;
    const plain = isDecimal ? text.replace(",", ".") : `${whole?.replaceAll(mark, "")}.${decimals}`;
    return Number.isFinite(+plain) ? +plain : null;
  }

  /** @type {(typed: string, wanted: Wanted) => number} Throws an error that says, in words, what is wrong. */
  function readNumber(typed, wanted) {
    const { kind, min = -Infinity, max = Infinity, isTotal } = wanted;
    const text = typed.trim();
    const refusal = (/** @type {string} */ key) => new Error(t(`console.field.${key}`, { ...wanted, text }));
    const value = isTotal && text === "00" ? 100 : parseNumber(text);
    if (isTwoFaced(text)) throw refusal("two_faced");
    if (value === null || (kind === "integer" && value % 1)) throw refusal(kind ?? "number");
    if (value < min || value > max) throw refusal(max === Infinity ? "least" : "range");
    return value;
  }

  return { isTwoFaced, parseNumber, readNumber };
}
