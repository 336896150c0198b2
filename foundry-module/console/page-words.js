import { loadWords as load } from "../client/languages.js";

/** @type {Record<string, string>} */
export const LANGUAGES = { en: "English", fr: "Français" };

/** @param {string} lang */
export const loadWords = (lang) => load(lang, async (url) => (await fetch(url)).json());
