/** `ApplicationV2`: Foundry's windows, without Handlebars. */
import { button, html } from "../common/dom.js";
import { deepClone, getType } from "../common/utils.js";
import { Hooks } from "./hooks.js";
import { game } from "./session.js";
import { Strict } from "./strict.js";

/** @type {Map<string, ApplicationV2>} */
export const instances = new Map();
const STATES = { ERROR: -3, CLOSING: -2, CLOSED: -1, NONE: 0, RENDERING: 1, RENDERED: 2 };
let lastId = 0;
let topmost = 100;

export class FormDataExtended extends FormData {
  /** @param {HTMLFormElement} form */
  constructor(form) {
    super(form);
    /** @type {Data} */
    this.object = {};
    for (const field of /** @type {Data[]} */ ([...form.elements])) {
      if (!field.name || field.disabled || field.tagName === "BUTTON") continue;
      const numeric = ["number", "range"].includes(field.type) || field.dataset.dtype === "Number";
      if (field.type === "checkbox") this.object[field.name] = field.checked;
      else if (field.type === "radio" && !field.checked) continue;
      else
        this.object[field.name] = numeric ? (field.value === "" ? null : Number(field.value)) : field.value;
    }
  }
}

/**
 * Objects merge and arrays add up.
 * @param {Data} options @param {Data} more
 */
function mergeOptions(options, more) {
  for (const [key, value] of Object.entries(more)) {
    if (Array.isArray(value) && Array.isArray(options[key])) options[key].push(...value);
    else if (getType(value) === "Object" && getType(options[key]) === "Object")
      mergeOptions(options[key], value);
    else options[key] = deepClone(value);
  }
  return options;
}

/**
 * The class and its ancestors, most derived first.
 * @param {Data} type @returns {Data[]}
 */
const ancestry = (type) => (type === Strict ? [] : [type, ...ancestry(Object.getPrototypeOf(type))]);

export class ApplicationV2 extends Strict {
  static RENDER_STATES = STATES;
  /** @type {Data} */
  static DEFAULT_OPTIONS = {
    id: "app-{id}",
    classes: [],
    tag: "div",
    actions: {},
    position: { width: "auto", height: "auto" },
    window: { frame: true, positioned: true, title: "", icon: "", resizable: false, contentClasses: [] },
    form: { handler: undefined, submitOnChange: false, closeOnSubmit: false },
  };

  #id;
  #state = STATES.NONE;
  /** @type {any} */
  #element = null;
  /** @type {Data} */
  #window = {};
  /** Renders and closes run one after another. @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /** @param {Data} options */
  constructor(options = {}) {
    super();
    this.options = Object.freeze(this._initializeApplicationOptions(options));
    this.position = { ...this.options.position };
    this.#id = this.options.id.replace("{id}", this.options.uniqueId);
  }

  /** @param {Data} options @returns {Data} */
  _initializeApplicationOptions(options) {
    const owners = ancestry(this.constructor).filter((type) => Object.hasOwn(type, "DEFAULT_OPTIONS"));
    const layers = [...owners.reverse().map((type) => type.DEFAULT_OPTIONS), options];
    return layers.reduce(mergeOptions, { uniqueId: String(++lastId) });
  }

  /** @returns {string} */
  get id() {
    return this.#id;
  }

  get title() {
    return game.i18n.localize(this.options.window.title);
  }

  get element() {
    return this.#element;
  }

  get form() {
    return this.options.tag === "form" ? this.#element : null;
  }

  get window() {
    return this.#window;
  }

  get state() {
    return this.#state;
  }

  get rendered() {
    return this.#state === STATES.RENDERED;
  }

  get minimized() {
    return this.#element?.classList.contains("minimized") ?? false;
  }

  /** @param {() => Promise<void>} work */
  async #inTurn(work) {
    const turn = this.#queue.then(work);
    this.#queue = turn.catch(() => {});
    await turn;
    return this;
  }

  /**
   * A closed window opens only with `force`.
   * @param {Data | boolean} given
   */
  render(given = {}) {
    /** @type {Data} */
    const options = typeof given === "boolean" ? { force: given } : { ...given };
    return this.#inTurn(async () => {
      options.isFirstRender = !this.#element;
      if (this._canRender(options) === false || (options.isFirstRender && !options.force)) return;
      const context = await this._prepareContext(options);
      await this._preRender(context, options);
      const result = await this._renderHTML(context, options);
      if (options.isFirstRender) this.#drawFrame();
      if (this.#window.title) this.#window.title.textContent = options.window?.title ?? this.title;
      this._replaceHTML(result, this.#window.content ?? this.#element, options);
      if (options.isFirstRender) this._insertElement(this.#element);
      instances.set(this.id, this);
      this.#state = STATES.RENDERED;
      this.setPosition(options.position);
      if (options.force) await this.maximize().then(() => this.bringToFront());
      if (options.isFirstRender) await this._onFirstRender(context, options);
      await this._onRender(context, options);
      this.#callHooks("render", this.#element, context, options);
    });
  }

  /** @param {Data} options */
  close(options = {}) {
    return this.#inTurn(async () => {
      if (!this.#element) return;
      await this._preClose(options);
      this.#element.remove();
      [this.#element, this.#window, this.#state] = [null, {}, STATES.CLOSED];
      instances.delete(this.id);
      this._onClose(options);
      this.#callHooks("close");
    });
  }

  /** @param {string} verb @param {...unknown} args */
  #callHooks(verb, ...args) {
    for (const { name } of ancestry(this.constructor)) Hooks.callAll(verb + name, this, ...args);
  }

  #drawFrame() {
    const { tag, classes, window: frame, form } = this.options;
    const element = html(tag, {
      id: this.id,
      class: [frame.frame ? "application" : "", ...classes].join(" "),
    });
    this.#element = element;
    element.addEventListener("pointerdown", () => this.bringToFront());
    element.addEventListener("click", (event) => this.#onClick(event));
    if (tag === "form") {
      element.addEventListener("submit", (event) => this._onSubmitForm(form, event));
      element.addEventListener("change", (event) => this._onChangeForm(form, event));
    }
    if (!frame.frame) return;
    const title = html("h1", { class: "window-title" });
    const close = button("✕", () => {}, {
      "data-action": "close",
      "aria-label": game.i18n.localize("Close"),
    });
    const header = html("header", { class: "window-header" }, title, close);
    header.addEventListener("dblclick", () => (this.minimized ? this.maximize() : this.minimize()));
    header.addEventListener(
      "pointerdown",
      (event) => event.target === close || header.setPointerCapture(event.pointerId),
    );
    header.addEventListener("pointermove", ({ pointerId, movementX, movementY }) => {
      if (!header.hasPointerCapture(pointerId)) return;
      this.setPosition({ left: element.offsetLeft + movementX, top: element.offsetTop + movementY });
    });
    const content = html("section", { class: ["window-content", ...frame.contentClasses].join(" ") });
    element.classList.toggle("resizable", frame.resizable);
    element.append(header, content);
    this.#window = { header, title, close, content };
  }

  /** @param {MouseEvent} event */
  #onClick(event) {
    const target = /** @type {HTMLElement} */ (event.target).closest("[data-action]");
    const action = target?.getAttribute("data-action");
    if (!action) return;
    const handler = this.options.actions[action];
    if (action === "close") this.close();
    else if (handler) (handler.handler ?? handler).call(this, event, target);
    else this._onClickAction(event, target);
  }

  /**
   * Keeps the window on the screen as it is now: one whose content grows later can run off the bottom.
   * @param {Data} position
   */
  setPosition(position = {}) {
    const { width, height, left, top } = Object.assign(this.position, position);
    if (!this.#element || !this.options.window.positioned) return this.position;
    const { style } = this.#element;
    const pixels = (/** @type {unknown} */ length) => (typeof length === "number" ? `${length}px` : "");
    Object.assign(style, { width: pixels(width), height: pixels(height) });
    /** @type {(asked: number | undefined, room: number) => number} */
    const within = (asked, room) => Math.max(0, Math.min(asked ?? room / 2, room));
    const y = within(top, innerHeight - this.#element.offsetHeight);
    const x = within(left, innerWidth - this.#element.offsetWidth);
    Object.assign(style, { left: pixels(x), top: pixels(y) });
    return this.position;
  }

  bringToFront() {
    if (this.#element) this.#element.style.zIndex = ++topmost;
  }

  async minimize() {
    this.#element?.classList.add("minimized");
  }

  async maximize() {
    this.#element?.classList.remove("minimized");
  }

  /** @param {HTMLElement} element */
  _insertElement(element) {
    document.getElementById(element.id)?.remove();
    document.body.append(element);
  }

  /** @param {Data} config @param {Event} event */
  async _onSubmitForm({ handler, closeOnSubmit }, event) {
    event.preventDefault();
    await handler?.call(this, event, this.#element, new FormDataExtended(this.#element));
    if (closeOnSubmit) await this.close({ submitted: true });
  }

  /** @param {Data} config @param {Event} event */
  _onChangeForm(config, event) {
    if (config.submitOnChange) this._onSubmitForm(config, event);
  }

  /** @param {...any} _args @returns {Promise<unknown>} */
  async _renderHTML(..._args) {
    throw new Error(`${this.constructor.name} must implement _renderHTML and _replaceHTML.`);
  }

  /** @param {...any} _args */
  _replaceHTML(..._args) {
    throw new Error(`${this.constructor.name} must implement _replaceHTML.`);
  }

  /** @param {Data} _options */
  async _prepareContext(_options) {
    return {};
  }
}

// The steps that do nothing until a subclass overrides them.
for (const step of [
  "_canRender",
  "_preRender",
  "_onFirstRender",
  "_onRender",
  "_preClose",
  "_onClose",
  "_onClickAction",
]) {
  Object.defineProperty(ApplicationV2.prototype, step, { value() {}, writable: true });
}
