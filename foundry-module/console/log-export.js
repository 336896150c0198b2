/** The whole log as a file. */

import { el } from "../client/dom.js";
import { entrySentence } from "./log-words.js";

/** @import {Entry, LogPage} from "../client/protocol.js" */
/** @import {Words} from "../client/words.js" */
/** @import {Desk} from "./desk.js" */

const PAGE = 1000;
const COLUMNS = ["seq", "at", "round", "name", "code", "sentence", "by", "reason"];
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

/**
 * @param {Words} words
 * @param {Entry[]} entries
 */
function csv(words, entries) {
  // Where the comma is the decimal mark, spreadsheets expect semicolons.
  const separator = words.number(0.5).includes(",") ? ";" : ",";
  const header = COLUMNS.map((column) => words.t(`console.export.${column}`));
  const rows = entries.map((entry) => {
    const { seq, at, round, name, code, by, reason } = entry;
    return [
      seq,
      new Date(at * 1000).toISOString(),
      round,
      name,
      code,
      entrySentence(words, entry),
      by,
      reason,
    ];
  });
  return (
    BYTE_ORDER_MARK + [header, ...rows].map((cells) => `${cells.map(cell).join(separator)}\r\n`).join("")
  );
}

/** @type {Record<string, {type: string, write: (words: Words, entries: Entry[]) => string}>} */
export const FORMATS = {
  csv: { type: "text/csv", write: csv },
  json: {
    type: "application/json",
    write: (_words, entries) => `[\n${entries.map((entry) => JSON.stringify(entry)).join(",\n")}\n]\n`,
  },
};

/**
 * Saves every entry, oldest first. Meanwhile the count so far is remembered as "exported".
 * @param {Desk} desk
 * @param {string} format
 * @param {string} [token]
 */
export async function exportLog(desk, format, token) {
  /** @type {Entry[]} */
  const entries = [];
  try {
    /** @type {number | undefined} */
    let before;
    do {
      /** @type {LogPage} */
      const page = await desk.link.request("log", { token, before, limit: PAGE });
      entries.push(...page.entries);
      before = page.next ?? undefined;
      desk.remember("exported", entries.length);
    } while (before !== undefined);
  } finally {
    desk.remember("exported", undefined);
  }
  const { type, write } = FORMATS[format];
  const href = URL.createObjectURL(new Blob([write(desk.words, entries.reverse())], { type }));
  el("a", { href, download: `foulee-log-${new Date().toISOString().slice(0, 10)}.${format}` }).click();
  window.setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
