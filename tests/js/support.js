/** The module's own words, for tests. */

import { readFile } from "node:fs/promises";
import { loadWords } from "../../foundry-module/client/languages.js";

const readJson = async (url) => JSON.parse(await readFile(url, "utf8"));

export const en = await loadWords("en", readJson);
export const fr = await loadWords("fr", readJson);
