/** The small controls of a chat card. Each shows why its request was refused. */
import { el } from "../../client/dom.js";
import { choiceBox, refuse, textBox } from "../foundry/window.js";
import { say, showError, words } from "../foundry/text.js";

/** @import { Attributes, Child } from "../../client/dom.js" */

/** @param {string} name Of a Font Awesome icon. */
export const icon = (name) => el("i", { class: `fa-solid fa-${name}`, "aria-hidden": "true", inert: true });

/**
 * A second click while the first is on its way does nothing.
 * @param {Element} control
 * @param {() => unknown} work
 */
async function attempt(control, work) {
  const scope = control.closest(".foulee-card") ?? control;
  if (scope.ariaBusy === "true") return;
  scope.ariaBusy = "true";
  try {
    await work();
  } catch (error) {
    showError(error);
  } finally {
    scope.ariaBusy = "false";
  }
}

/**
 * @param {string} name
 * @param {Child} label
 * @param {() => unknown} work
 * @param {Attributes} [attributes]
 */
export function button(name, label, work, attributes) {
  const control = el("button", { type: "button", name, ...attributes }, label);
  control.onclick = () => attempt(control, work);
  return control;
}

/**
 * A box for one number, sent by Enter or by its button.
 * @param {"total" | "distance"} name
 * @param {(value: number) => boolean} isValid
 * @param {(value: number) => unknown} send
 */
export function numberBox(name, isValid, send) {
  const box = textBox(name, "", say(`card.${name}.short`));
  box.inputMode = "decimal";
  box.title = box.ariaLabel = say(`card.${name}.help`);
  function submit() {
    const value = words.parseNumber(box.value);
    return value !== null && isValid(value) ? send(value) : refuse(box, say(`card.${name}.invalid`));
  }
  box.onkeydown = (event) => void (event.key === "Enter" && attempt(box, submit));
  return el("span", { class: "foulee-number" }, box, button(`${name}-ok`, say("card.ok"), submit));
}

/**
 * @param {{name: string, label: string, chosen: string}} field
 * @param {[value: string, text: string][]} choices
 * @param {(value: string) => unknown} send
 */
export function choiceField({ name, label, chosen }, choices, send) {
  const box = choiceBox(name, choices, chosen);
  box.onchange = () => attempt(box, () => send(box.value));
  return el("label", { class: "foulee-field" }, el("span", {}, label), box);
}

/**
 * @param {{name: "dice" | "points", value: number, least: number, most: number}} field
 * @param {(value: number) => unknown} send
 */
export function stepper({ name, value, least, most }, send) {
  /** @type {(way: string, sign: string, next: number) => HTMLElement} */
  const step = (way, sign, next) =>
    button(`${name}-${way}`, sign, () => send(next), {
      "aria-label": say(`card.${name}.${way}`),
      disabled: way === "less" ? next < least : next > most,
    });
  return el(
    "div",
    { class: "foulee-field" },
    el("span", {}, say(`card.${name}.label`)),
    step("less", "−", value - 1),
    el("output", {}, value ? words.signed(value) : "0"),
    step("more", "+", value + 1),
  );
}
