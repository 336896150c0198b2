/** Changes to the house rules that are not saved yet. A table's cells hold numbers, or whatever was typed. */

/** @import {HouseTableSpec} from "../../client/protocol.js" */
/** @import {Words} from "../../client/words.js" */
/** @typedef {Record<string, any>} Row */
/** @typedef {Record<string, any>} Draft By the name of a setting. Null is the book's table. */

/** @type {(words: Words, table: HouseTableSpec, row: Row, number: number) => Row} */
function readRow(words, { name: table, columns }, row, number) {
  const cells = columns.map(({ name, kind, optional, min, max }) => {
    const typed = row[name];
    if (kind !== "integer" || typeof typed !== "string") return [name, typed];
    if (optional && !typed.trim()) return [name, null];
    const place = { table: words.t(`console.setting.${table}.name`), row: number, column: name };
    return [name, words.readNumber(typed, { label: words.t("console.house.cell", place), kind, min, max })];
  });
  return Object.fromEntries(cells);
}

/** @type {(words: Words, tables: HouseTableSpec[], draft: Draft) => Draft} Throws, naming the row. */
export function settingsOf(words, tables, draft) {
  const read = tables
    .filter(({ name }) => draft[name])
    .map((table) => [
      table.name,
      draft[table.name].map((/** @type {Row} */ row, /** @type {number} */ at) =>
        readRow(words, table, row, at + 1),
      ),
    ]);
  return { ...draft, ...Object.fromEntries(read) };
}
