/** This user's language, and Foundry's notifications. */
import { createWords } from "../../client/words.js";

/** @type {import("../../client/words.js").Words} Ready from `i18nInit`. */
export let words;

export function loadWords() {
  /** @type {Record<string, string>} A ruler's label asks for the same few texts at every move of the mouse. */
  const texts = {};
  words = createWords({ lang: game.i18n.lang, text: (key) => (texts[key] ??= game.i18n.localize(key)) });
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
