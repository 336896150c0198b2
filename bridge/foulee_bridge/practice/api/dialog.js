import { cleanHTML, html } from "../common/dom.js";
import { ApplicationV2, FormDataExtended } from "./application.js";
import { game } from "./session.js";

export class DialogV2 extends ApplicationV2 {
  static DEFAULT_OPTIONS = {
    id: "dialog-{id}",
    classes: ["dialog"],
    tag: "dialog",
    form: { closeOnSubmit: true },
  };

  /**
   * Resolves to the button's answer, or to null if the dialog is dismissed.
   * @param {Data} config
   */
  static wait({ rejectClose = false, render, close, ...config }) {
    return new Promise((resolve, reject) => {
      const submit = async (/** @type {unknown} */ result, /** @type {DialogV2} */ dialog) => {
        await config.submit?.(result, dialog);
        resolve(result);
      };
      const dialog = new this({ ...config, submit });
      dialog._onRender = () => render?.(new Event("render"), dialog);
      dialog._onClose = () => {
        const result = close?.(new Event("close"), dialog);
        if (rejectClose) reject(new Error("The dialog was dismissed without a choice being made."));
        else resolve(result ?? null);
      };
      dialog.render({ force: true }).catch(reject);
    });
  }

  /** @param {Data} config */
  static confirm({ yes, no, buttons = [], ...config } = {}) {
    const answers = [
      { action: "yes", label: "Yes", callback: () => true, ...yes },
      { action: "no", label: "No", callback: () => false, default: true, ...no },
    ];
    return this.wait({ position: { width: 400 }, ...config, buttons: [...answers, ...buttons] });
  }

  /** @param {Data} config */
  static prompt({ ok, buttons = [], ...config } = {}) {
    const confirm = { action: "ok", label: "Confirm", default: true, ...ok };
    return this.wait({ position: { width: 400 }, ...config, buttons: [confirm, ...buttons] });
  }

  /** @param {Data} config */
  static input({ ok, ...config } = {}) {
    /** @type {Callback} */
    const callback = (_event, button) => new FormDataExtended(button.form).object;
    return this.prompt({ ...config, ok: { callback, ...ok } });
  }

  /** @param {Data} options */
  _initializeApplicationOptions(options) {
    const merged = super._initializeApplicationOptions(options);
    if (!merged.buttons?.length) throw new Error("You must define at least one entry in config.buttons.");
    const { content = "" } = merged;
    if (typeof content !== "string" && (content.tagName !== "DIV" || content.attributes.length)) {
      throw new Error("config.content must be a <div> element with no attributes.");
    }
    // An element is trusted, but only its markup is kept: listeners and unreflected values are lost.
    return { ...merged, content: typeof content === "string" ? cleanHTML(content) : content.innerHTML };
  }

  async _renderHTML() {
    const content = html("div", { class: "dialog-content standard-form" });
    content.innerHTML = this.options.content;
    /** @type {Data[]} */
    const choices = this.options.buttons;
    const usual = choices.find((choice) => choice.default) ?? choices[0];
    const buttons = choices.map((choice) => {
      const attributes = { type: choice.type ?? "submit", class: choice.class, autofocus: choice === usual };
      return html(
        "button",
        { ...attributes, "data-action": choice.action },
        game.i18n.localize(choice.label),
      );
    });
    const footer = html("footer", { class: "form-footer" }, ...buttons);
    const onsubmit = (/** @type {Event} */ event) => event.preventDefault();
    return html("form", { class: "dialog-form standard-form", onsubmit }, content, footer);
  }

  /** @param {HTMLElement} form @param {HTMLElement} content */
  _replaceHTML(form, content) {
    content.replaceChildren(form);
  }

  _onFirstRender() {
    if (this.options.modal) this.element.showModal();
    else this.element.show();
    this.setPosition();
  }

  /** @param {Event} event @param {Data} button */
  async _onClickAction(event, button) {
    const choice = this.options.buttons.find(
      (/** @type {Data} */ each) => each.action === button.dataset.action,
    );
    if (!choice) return;
    event.preventDefault();
    const result = (await choice.callback?.(event, button, this)) ?? choice.action;
    await this.options.submit?.(result, this);
    if (this.options.form.closeOnSubmit) await this.close({ submitted: true });
  }
}
