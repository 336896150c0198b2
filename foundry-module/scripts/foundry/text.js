/** This user's language, and Foundry's notifications. */
import { createWords } from "../../client/words.js";

const TWINS = "FOULEE.engine.instead.";

/** @type {import("../../client/words.js").Words} Ready from `i18nInit`. */
export let words;

export function loadWords() {
  /** @type {Record<string, string[]>} A ruler's label asks for the same few at every move of the mouse. */
  const texts = {};
  /** @param {string} key A text that names the bridge has a twin for the built-in engine. */
  const text = (key) => {
    const find = () => [key, key.replace("FOULEE.", TWINS)].map((each) => game.i18n.localize(each));
    const [usual, twin] = (texts[key] ??= find());
    return twin.startsWith(TWINS) || game.settings.get("foulee", "engine") === "bridge" ? usual : twin;
  };
  words = createWords({ lang: game.i18n.lang, text });
}

/**
 * @param {string} key Under `FOULEE.module`.
 * @param {Record<string, string | number>} [data]
 */
export const say = (key, data) => words.t(`module.${key}`, data);

/**
 * Foundry reads a notification as HTML, and names must stay text.
 * @param {"info" | "warn"} level
 * @param {string} text
 */
export function notify(level, text) {
  ui.notifications?.[level](foundry.utils.escapeHTML(text));
}

/** @param {unknown} error */
export function showError(error) {
  const code = codeOf(error);
  if (!code) console.error(error);
  notify("warn", words.lookUp(`module.error.${code}`) ?? words.error(/** @type {Error} */ (error)));
}

/** @param {unknown} error The code of a refusal; empty for any other error. */
export function codeOf(error) {
  return error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : "";
}
