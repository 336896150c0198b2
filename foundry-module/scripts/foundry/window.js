/** Windows whose content is DOM nodes. */
import { words } from "./text.js";
import { hint } from "./widgets.js";

/** @typedef {(frame: Frame) => HTMLElement | Promise<HTMLElement>} Build */
/** @typedef {{close: () => void, closed: AbortSignal}} Frame What a window's content may know of it. */
/** @typedef {{id: string, title: string, icon: string, width?: number}} Look `title` is a text key. */

/** @type {Map<string, foundry.applications.api.ApplicationV2.Any>} */
const opened = new Map();

/**
 * A window class that needs no arguments, as a settings menu wants.
 * @param {Look} look
 * @param {Build} build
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
    /** @type {Promise<HTMLElement> | undefined} Built once, so that a second render keeps what was typed. */
    #content;

    /** @override */
    async _renderHTML() {
      opened.set(id, this);
      const frame = { close: () => this.close(), closed: this.#life.signal };
      return (this.#content ??= Promise.resolve(build(frame)).catch((error) => hint(words.error(error))));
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
 * @param {Build} build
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
 * @param {Build} build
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
