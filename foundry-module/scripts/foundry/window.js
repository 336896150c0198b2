/** Windows and forms made of DOM nodes, in Foundry's own form styles. */

import { el } from "../../client/dom.js";

/** @import {Child} from "../../client/dom.js" */
/** @import {Words} from "../../client/words.js" */

/** @typedef {{close: () => void, closed: AbortSignal}} Frame What a window's content may know of it. */
/** @typedef {{id: string, title: string, icon: string, width?: number}} Look `title` is a text key. */

/** @type {Map<string, foundry.applications.api.ApplicationV2.Any>} */
const opened = new Map();

/**
 * A window class that needs no arguments, as a settings menu wants.
 * @param {Look} look
 * @param {(frame: Frame) => HTMLElement} build
 */
function windowClass({ id, title, icon, width = 480 }, build) {
  return class FouleeWindow extends foundry.applications.api.ApplicationV2 {
    /** @override */
    static DEFAULT_OPTIONS = {
      id,
      classes: ["foulee-window"],
      window: { title, icon, resizable: true },
      position: { width },
    };

    #life = new AbortController();
    #growth = new ResizeObserver(() => this.#keepOnScreen());
    /** @type {HTMLElement | undefined} Built once, so that a second render keeps what was typed. */
    #content;

    /** @override */
    async _renderHTML() {
      opened.set(id, this);
      return (this.#content ??= build({ close: () => this.close(), closed: this.#life.signal }));
    }

    /** @override @param {HTMLElement} result @param {HTMLElement} content */
    _replaceHTML(result, content) {
      content.replaceChildren(result);
    }

    /** @override */
    async _onFirstRender() {
      this.#growth.observe(this.element);
    }

    /** Foundry places a window as it opens, and lets one that grows later run off the bottom of the screen. */
    #keepOnScreen() {
      if (!this.rendered || this.minimized) return;
      const { bottom, height } = this.element.getBoundingClientRect();
      const room = (this.element.ownerDocument.defaultView ?? window).innerHeight;
      if (bottom > room) this.setPosition({ top: Math.max(0, Math.floor(room - height)) });
    }

    /** @override */
    _onClose() {
      this.#growth.disconnect();
      this.#life.abort();
      // It can be asked for again while it fades out, and then starts afresh.
      [this.#life, this.#content] = [new AbortController(), undefined];
      if (opened.get(id) === this) opened.delete(id);
    }
  };
}

/**
 * Opens a window, or raises it if it is open.
 * @param {Look} look
 * @param {(frame: Frame) => HTMLElement} build
 */
export function openWindow(look, build) {
  const app = opened.get(look.id) ?? new (windowClass(look, build))();
  opened.set(look.id, app);
  return app.render({ force: true });
}

/**
 * Adds a button for the GM to the module's settings.
 * @param {string} key Its texts are `FOULEE.KEY.title`, `.open` and `.about`.
 * @param {Look} look
 * @param {(frame: Frame) => HTMLElement} build
 */
export function registerMenu(key, look, build) {
  game.settings.registerMenu("foulee", `${key}Menu`, {
    name: look.title,
    label: `FOULEE.${key}.open`,
    hint: `FOULEE.${key}.about`,
    icon: look.icon,
    type: windowClass(look, build),
    restricted: true,
  });
}

let controls = 0;

/** @param {string} text */
export const hint = (text) => el("p", { class: "hint" }, text);

/** @param {string} label @param {HTMLElement} control @param {Child} [beside] @param {string} [help] */
export function row(label, control, beside, help) {
  control.id = `foulee-control-${++controls}`;
  return el(
    "div",
    { class: "form-group" },
    el("label", { for: control.id }, label),
    el("div", { class: "form-fields" }, control, beside),
    help ? hint(help) : null,
  );
}

/** @param {string} name @param {unknown} value @param {string} [placeholder] */
export function textBox(name, value, placeholder) {
  const box = el("input", { type: "text", name, value: `${value ?? ""}`, placeholder, autocomplete: "off" });
  box.spellcheck = false;
  box.addEventListener("input", () => box.setCustomValidity(""));
  return box;
}

/** @param {string} name @param {[value: unknown, label: string][]} choices @param {unknown} chosen */
export function choiceBox(name, choices, chosen) {
  const option = (/** @type {[unknown, string]} */ [value, label]) =>
    el("option", { value: `${value ?? ""}`, selected: `${value ?? ""}` === `${chosen ?? ""}` }, label);
  return el("select", { name }, choices.map(option));
}

/**
 * Points at a box and says what is wrong with it.
 * @param {HTMLInputElement} box
 * @param {string} message
 */
export function refuse(box, message) {
  box.setCustomValidity(message);
  box.reportValidity();
  return false;
}

/** @param {string} label @param {() => unknown} onclick */
export const button = (label, onclick) => el("button", { type: "button", onclick }, label);

/**
 * A form that closes its window once saved, and otherwise stays as it was typed.
 * @param {Words} words
 * @param {Frame} frame
 * @param {() => Promise<boolean>} save False where it refused a value.
 * @param {Child[]} children
 */
export function savingForm(words, frame, save, ...children) {
  const problem = el("p", { class: "foulee-problem", role: "alert" });
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    try {
      if (await save()) frame.close();
    } catch (error) {
      problem.textContent = words.t("form.unsaved", { message: String(error) });
    }
  };
  const footer = el(
    "footer",
    { class: "form-footer" },
    el("button", { type: "submit" }, words.t("form.save")),
  );
  return el("form", { class: "standard-form", onsubmit }, ...children, problem, footer);
}
