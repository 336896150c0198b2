/** The bridge's page has no Foundry to load its language files, so it reads them itself. */

import { createWords } from "../client/words.js";

/** @type {Record<string, string>} */
export const LANGUAGES = { en: "English", fr: "Français" };

/** @param {string} lang */
export async function loadWords(lang) {
  const files = await Promise.all(
    ["terms", "console"].map(async (name) => {
      const response = await fetch(new URL(`../lang/${name}.${lang}.json`, import.meta.url));
      return (await response.json()).FOULEE;
    }),
  );
  const tree = { FOULEE: Object.assign({}, ...files) };
  return createWords({
    lang,
    text(key, data) {
      const text = key.split(".").reduce((/** @type {any} */ branch, name) => branch?.[name], tree);
      return typeof text === "string" ? text.replace(/{(\w+)}/g, (_, name) => data[name]) : key;
    },
  });
}
