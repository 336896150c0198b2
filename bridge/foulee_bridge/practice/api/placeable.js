/** A token as drawn on the scene being viewed. */
import { CONFIG } from "./config.js";
import { Hooks } from "./hooks.js";
import { firstCollision } from "./paths.js";
import { canvas, game } from "./session.js";
import { Strict } from "./strict.js";

export class Token extends Strict {
  controlled = false;
  isDragged = false;
  isPreview = false;

  /** @param {Data} document */
  constructor(document) {
    super();
    this.document = document;
    this.ruler = CONFIG.Token.rulerClass && new CONFIG.Token.rulerClass(this);
  }

  get id() {
    return this.document.id;
  }

  get name() {
    return this.document.name;
  }

  get actor() {
    return this.document.actor;
  }

  get scene() {
    return this.document.parent;
  }

  get isOwner() {
    return this.document.isOwner;
  }

  get isVisible() {
    return game.user.isGM || !this.document.hidden;
  }

  get visible() {
    return this.isVisible;
  }

  get center() {
    const { x, y } = this.document.getCenterPoint();
    return { x, y };
  }

  /** @param {Point} destination @param {{origin?: Point}} options Only the test of movement, for any wall. */
  checkCollision(destination, { origin = this.center } = {}) {
    return firstCollision(this.scene, origin, destination) !== Infinity;
  }

  control({ releaseOthers = true } = {}) {
    if (!this.isOwner) return false;
    for (const other of releaseOthers ? canvas.tokens.controlled : []) if (other !== this) other.release();
    this.#setControlled(true);
    return true;
  }

  release() {
    this.#setControlled(false);
    return true;
  }

  /** @param {boolean} controlled */
  #setControlled(controlled) {
    if (this.controlled === controlled) return;
    this.controlled = controlled;
    this.refresh();
    Hooks.callAll("controlToken", this, controlled);
  }

  refresh() {
    Hooks.callAll("refreshToken", this, {});
    return this;
  }
}
