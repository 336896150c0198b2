import { fetchJson } from "../common/dom.js";
import { getProperty, mergeObject } from "../common/utils.js";
import { session } from "./session.js";
import { strict } from "./strict.js";

export const i18n = strict("game.i18n", {
  /** @type {string} */
  lang: JSON.parse(localStorage.getItem("core.language") ?? '"en"'),
  translations: {},
  _fallback: {},

  /** @param {string} key @returns {boolean} */
  has: (key, fallback = true) =>
    [i18n.translations, fallback ? i18n._fallback : {}].some(
      (texts) => typeof getProperty(texts, key) === "string",
    ),

  /** @param {string} key @returns {string} */
  localize(key) {
    const found = [i18n.translations, i18n._fallback].map((texts) => getProperty(texts, key));
    return found.find((text) => typeof text === "string") ?? key;
  },

  /** @param {string} key @param {Data} data @returns {string} */
  format: (key, data = {}) => i18n.localize(key).replace(/{([^}]+)}/g, (_, name) => data[name]),

  /** @param {Intl.ListFormatOptions} options @returns {Intl.ListFormat} */
  getListFormatter: (options = {}) => new Intl.ListFormat(i18n.lang, options),
});

/** @param {string} lang */
async function gather(lang) {
  /** @type {Data[]} */
  const files = session.manifest?.languages ?? [];
  const urls = files
    .filter((file) => file.lang === lang)
    .map(({ path }) => `/modules/${session.manifest.id}/${path}`);
  const core = ["en", "fr"].includes(lang) ? [`lang/${lang}.json`] : [];
  const parts = await Promise.all([...core, ...urls].map(fetchJson));
  return parts.reduce((all, part) => mergeObject(all, part), {});
}

/** Foundry does this after `init`, so nothing can be localised during that hook. */
export async function loadTranslations() {
  const [translations, _fallback] = await Promise.all([
    gather(i18n.lang),
    i18n.lang === "en" ? {} : gather("en"),
  ]);
  Object.assign(i18n, { translations, _fallback });
  document.documentElement.lang = i18n.lang;
}
