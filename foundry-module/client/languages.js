/** Where there is no Foundry to load the language files, this reads those that the manifest lists. */

import { createWords } from "./words.js";

/** @type {(tree: object, prefix: string) => [string, string][]} */
const flatten = (tree, prefix) =>
  Object.entries(tree).flatMap(([name, value]) =>
    typeof value === "string" ? [[prefix + name, value]] : flatten(value, `${prefix}${name}.`),
  );

/**
 * @param {string} lang
 * @param {(url: URL) => Promise<any>} readJson
 */
export async function loadWords(lang, readJson) {
  const root = new URL("../", import.meta.url);
  /** @type {{languages: {lang: string, path: string}[]}} */
  const { languages } = await readJson(new URL("module.json", root));
  const files = languages
    .filter((file) => file.lang === lang)
    .map(({ path }) => readJson(new URL(path, root)));
  const texts = new Map((await Promise.all(files)).flatMap((tree) => flatten(tree, "")));
  return createWords({ lang, text: (key) => texts.get(key) ?? key });
}
