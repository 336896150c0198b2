/** The whole log as a file. */

import { entrySentence } from "../../client/entries.js";
import { saveFile } from "../kit/files.js";

/** @import {Entry} from "../../client/protocol.js" */
/** @import {Words} from "../../client/words.js" */
/** @import {App} from "../kit/app.js" */

const PAGE = 1000;
const COLUMNS = /** @type {const} */ (["seq", "at", "round", "name", "code", "sentence", "by", "reason"]);
/** Without it, Excel does not read the file as UTF-8. */
const BYTE_ORDER_MARK = "\uFEFF";

/**
 * A spreadsheet runs a cell that starts like a formula. One set to another separator than the file's splits
 * the text at that one, so what follows a comma, a semicolon or a line break is disarmed too.
 * @param {string | number | null} value
 */
function cell(value) {
  if (typeof value !== "string") return `${value ?? ""}`;
  return `"${value.replace(/(^|[,;\t\r\n])(?=[\s"]*[=+\-@])/g, "$1'").replaceAll('"', '""')}"`;
}

/** @type {Record<string, (words: Words, entries: Entry[]) => string>} */
export const FORMATS = {
  csv(words, entries) {
    // Where the comma is the decimal mark, spreadsheets expect semicolons.
    const separator = words.number(0.5).includes(",") ? ";" : ",";
    const header = COLUMNS.map((column) => words.t(`console.export.${column}`));
    const rows = entries.map((entry) => {
      const row = {
        ...entry,
        name: entry.label ?? entry.name,
        at: new Date(entry.at * 1000).toISOString(),
        sentence: entrySentence(words, entry),
      };
      return COLUMNS.map((column) => row[column]);
    });
    const lines = [header, ...rows].map((cells) => `${cells.map(cell).join(separator)}\r\n`);
    return BYTE_ORDER_MARK + lines.join("");
  },
  json: (_words, entries) => `[\n${entries.map((entry) => JSON.stringify(entry)).join(",\n")}\n]\n`,
};

/**
 * Saves every entry, oldest first. Meanwhile the count so far is remembered as "exported".
 * @type {(app: App, format: string, token?: string) => Promise<void>}
 */
export async function exportLog(app, format, token) {
  /** @type {Entry[]} */
  const entries = [];
  try {
    for (let before; before !== null;) {
      const page = await app.link.request("log", { token, before, limit: PAGE });
      before = page.next;
      app.remember("exported", entries.push(...page.entries));
    }
  } finally {
    app.forget("exported");
  }
  const name = `foulee-log-${new Date().toISOString().slice(0, 10)}.${format}`;
  saveFile(app, new File([FORMATS[format](app.words, entries.reverse())], name));
}
