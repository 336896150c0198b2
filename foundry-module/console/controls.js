/** The console's few kinds of control. What is typed lives in `desk.memory`, so no redraw can wipe it. */

import { el, paragraph } from "../client/dom.js";

/** @import {Attributes, Child} from "../client/dom.js" */
/** @import {Prompt, Token} from "../client/protocol.js" */
/** @import {Desk} from "./desk.js" */

/**
 * @param {Child} label
 * @param {() => unknown} onclick
 * @param {Attributes} [attributes]
 */
export function button(label, onclick, attributes = {}) {
  // Keyed by its label, a focused button never turns into another.
  const key = typeof label === "string" ? label : null;
  return el("button", { type: "button", "data-key": key, onclick, ...attributes }, label);
}

/**
 * @param {Child} label
 * @param {boolean} pressed
 * @param {(pressed: boolean) => unknown} onToggle
 * @param {Attributes} [attributes]
 */
export function toggle(label, pressed, onToggle, attributes = {}) {
  const state = { class: "fc-toggle", "aria-pressed": `${pressed}` };
  return button(label, () => onToggle(!pressed), { ...state, ...attributes });
}

/**
 * One click picks any of a few values.
 * @template T
 * @param {{label: string, values: T[], current: T | undefined, name: (value: T) => string,
 *   onPick: (value: T) => unknown}} choice
 */
export function segments({ label, values, current, name, onPick }) {
  return el(
    "div",
    { class: "fc-segments", role: "group", "aria-label": label },
    values.map((value) =>
      button(name(value), () => value !== current && onPick(value), {
        "aria-pressed": `${value === current}`,
      }),
    ),
  );
}

/** @type {typeof segments} The same, under a visible label. */
export const labelledSegments = (choice) => labelled(choice.label, segments(choice));

/** @type {(label: string, ...controls: Child[]) => HTMLDivElement} */
export const labelled = (label, ...controls) =>
  el(
    "div",
    { class: "fc-labelled", "data-key": label },
    el("span", { class: "fc-label" }, label),
    ...controls,
  );

/** @type {(...children: Child[]) => HTMLDivElement} */
export const row = (...children) => el("div", { class: "fc-row" }, ...children);

/** @type {(text: Child, tone?: string) => HTMLElement} */
export const chip = (text, tone = "plain") => el("span", { class: `fc-chip fc-${tone}` }, text);

/** @type {(...text: Child[]) => HTMLElement} */
export const hint = (...text) => paragraph({ class: "fc-hint" }, ...text);

/**
 * The button that opens and closes whatever `desk.memory` holds under `key`.
 * @param {Desk} desk
 * @param {string} key
 * @param {Child} label
 * @param {Attributes} [attributes]
 */
export function opener(desk, key, label, attributes = {}) {
  const isOpen = desk.memory.has(key);
  return button(label, () => desk.remember(key, isOpen ? undefined : true), {
    class: "fc-opener",
    "aria-expanded": `${isOpen}`,
    "data-field": key,
    ...attributes,
  });
}

/**
 * @param {Desk} desk
 * @param {string} key
 * @param {Attributes} [attributes] `value` is shown until the GM types.
 */
export function textInput(desk, key, attributes = {}) {
  return el("input", {
    type: "text",
    autocomplete: "off",
    "data-field": key,
    oninput: (event) => desk.remember(key, event.target.value),
    ...attributes,
    value: desk.memory.get(key) ?? attributes.value ?? "",
  });
}

/**
 * @param {() => unknown} onSubmit
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function form(onSubmit, attributes, ...children) {
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    event.stopPropagation();
    onSubmit();
  };
  return el("form", { ...attributes, onsubmit }, ...children);
}

/**
 * @typedef {object} NumberField
 * @property {string} key Names its subject, so that what is typed cannot pass to another.
 * @property {string} label
 * @property {(value: number | null, rev: number | undefined) => Promise<boolean>} onSubmit
 * @property {number | null} [value]
 * @property {Prompt | Token} [subject] `onSubmit` gets the `rev` that it had when the typing began.
 * @property {number} [min]
 * @property {number} [max]
 * @property {boolean} [whole]
 * @property {boolean} [signed] A tablet's number pad has no minus sign.
 * @property {boolean} [optional] Empty is then null.
 * @property {boolean} [bare] The label is for screen readers only.
 * @property {string} [placeholder]
 * @property {string} [submit]
 * @property {Child} [extra] Further controls, before the button.
 */

/**
 * A number that is sent on Enter, or by its button. Escape drops what was typed.
 * @param {Desk} desk
 * @param {NumberField} field
 */
export function numberField(desk, field) {
  const { key, label, value = null, subject, min = -Infinity, max = Infinity } = field;
  const { memory, words, t } = desk;
  const seenKey = `${key} seen`;
  const shown = value === null ? "" : words.number(value).replace(/\D(?=\d{3})/g, "");
  const drop = () => {
    memory.delete(seenKey);
    desk.remember(key, undefined);
  };

  async function submit() {
    const typed = memory.get(key) ?? shown;
    const number = words.parseNumber(typed);
    const isValid = number === null ? field.optional && !typed.trim() : !field.whole || number % 1 === 0;
    if (!isValid) return desk.say({ error: t(field.whole ? "field.whole" : "field.number", { label }) });
    if (number !== null && (number < min || number > max)) {
      return desk.say({ error: t("field.range", { label, min: words.number(min), max: words.number(max) }) });
    }
    const seen = memory.get(seenKey);
    const isDone = await field.onSubmit(number, (seen && !desk.hasOverruled(seen) ? seen : subject)?.rev);
    // After a refusal the GM has been told to look again, so a second Enter goes by what is then on screen.
    memory.delete(seenKey);
    if (isDone && memory.get(key) === typed) drop();
  }

  const input = textInput(desk, key, {
    value: shown,
    inputmode: field.signed ? null : "decimal",
    placeholder: field.placeholder,
    oninput(event) {
      if (!memory.has(seenKey)) memory.set(seenKey, subject);
      desk.remember(key, event.target.value);
    },
    onkeydown(event) {
      if (event.key !== "Escape" || !memory.has(key)) return;
      event.stopPropagation();
      drop();
    },
  });
  return form(
    submit,
    { class: memory.has(key) ? "fc-number fc-typed" : "fc-number", "data-key": key },
    el("label", {}, el("span", { class: field.bare ? "fc-unseen" : "fc-label" }, label), input),
    field.extra,
    el("button", { type: "submit" }, field.submit ?? t("field.set")),
  );
}
