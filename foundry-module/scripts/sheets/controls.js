/** Form controls for the fields of a sheet. */

import { choiceBox, refuse, textBox } from "../foundry/widgets.js";
import { FIELDS } from "./fields.js";

/** @import {Words} from "../../client/words.js" */
/** @import {Services} from "../services.js" */
/** @import {Field, Value} from "./fields.js" */

/** @typedef {{field: Field, box: HTMLInputElement | HTMLSelectElement}} Control */

/**
 * The fields that the world's ruleset reads; all of them until the bridge has said.
 * @param {Services} services
 */
export function fieldsInPlay({ link }) {
  const reads = link.mirror.catalogue?.reads;
  return FIELDS.filter(({ name }) => reads?.includes(name) ?? true);
}

/** @param {Words} words @param {Field} field */
export function labelOf(words, { name, mode }) {
  return mode ? words.t(`sheet.byMode.${name}`, { skill: words.skill(mode) }) : words.sheetField(name);
}

/** @param {Words} words @param {Field} field @param {Value | undefined} value */
export function wordValue(words, { kind }, value) {
  if (value === undefined) return words.t("sheet.nothing");
  if (kind === "choice") return words.t(`sheet.choice.${value}`);
  if (typeof value !== "number") return String(value);
  return kind === "metres" ? words.metres(value) : words.number(value);
}

/**
 * @param {Words} words
 * @param {Field} field
 * @param {Value} [typed]
 * @param {string} [whenBlank] What applies while it is left blank.
 * @returns {Control}
 */
export function controlFor(words, field, typed, whenBlank = "") {
  if (!field.choices) {
    const shown =
      typeof typed === "number" ? typed.toLocaleString(words.lang, { useGrouping: false }) : typed;
    return { field, box: textBox(field.key, shown, whenBlank) };
  }
  /** @type {[Value, string][]} */
  const choices = field.choices.map((choice) => [choice, wordValue(words, field, choice)]);
  return { field, box: choiceBox(field.key, [[null, whenBlank], ...choices], typed) };
}

/**
 * What the controls hold, a blank being undefined; or null, having pointed at the first unreadable one.
 * @param {Words} words
 * @param {Control[]} controls
 */
export function valuesOf(words, controls) {
  /** @type {Record<string, Value | undefined>} */
  const values = {};
  for (const { field, box } of controls) {
    values[field.key] = field.read(box.value);
    if (values[field.key] === undefined && box.value.trim() && box instanceof HTMLInputElement) {
      refuse(box, words.t(`sheet.expected.${field.kind}`, { most: words.number(field.most ?? 0) }));
      return null;
    }
  }
  return values;
}
