import { el, paragraph } from "../../client/dom.js";
import { entrySentence } from "../../client/entries.js";
import { button, chip, div, empty, guarded, hint, row } from "../kit/controls.js";
import { lazy } from "../kit/patch.js";
import { undoButton } from "../kit/status.js";
import { exportLog, FORMATS } from "./export.js";

/** @import {Entry, LogPage} from "../../client/protocol.js" */
/** @import {App, View} from "../kit/app.js" */

/** @type {(app: App, entry: Entry) => HTMLElement} */
function entryView(app, entry) {
  const { words, t } = app;
  const { seq, round, by, reason } = entry;
  const at = new Date(entry.at * 1000);
  /** @type {Intl.DateTimeFormatOptions} Today's entries need no date. */
  const style =
    at.toDateString() === new Date().toDateString()
      ? { timeStyle: "medium" }
      : { dateStyle: "medium", timeStyle: "short" };
  const facts = [t("log.number", entry), round && t("clock.round", entry), by && t("log.by", entry)];
  const note = hint(facts.filter(Boolean).join(" · "), reason && [" · ", el("q", {}, reason)]);
  return el(
    "li",
    { class: `fc-entry fc-entry-${entry.code}`, "data-key": `${seq} ${entry.code} ${entry.token}` },
    el("time", { datetime: at.toISOString() }, at.toLocaleString(words.lang, { ...style, hourCycle: "h23" })),
    el("div", {}, paragraph({}, entrySentence(words, entry)), note),
    entry.revertible && app.undone.has(seq) && chip(t("log.undone")),
    entry.revertible && app.mirror.revertible.includes(seq) && guarded(seq, undoButton(app, entry)),
  );
}

/** @type {(app: App, token: string | undefined, logged: Record<string, string>) => HTMLElement} */
function toolbar(app, token, logged) {
  const { memory, t } = app;
  /** @param {{target: HTMLSelectElement}} event */
  const onchange = ({ target }) => {
    memory.delete("log pages");
    app.remember("log token", target.value);
  };
  const deleted = Object.entries(logged)
    .filter(([id]) => !app.mirror.tokens.has(id))
    .map(([id, name]) => ({ token: id, label: t("log.deleted", { name }) }));
  const choices = [
    { token: "", label: t("log.everyone") },
    ...app.byName(app.mirror.tokens.values()),
    ...app.byName(deleted),
  ];
  const options = choices.map(({ token: value, label }) =>
    el("option", { value, selected: value === token, "data-key": value }, label),
  );
  const exports = Object.keys(FORMATS).map((format) => {
    const save = () => app.attempt("export", () => exportLog(app, format, token));
    return button(t("log.export", { format: format.toUpperCase() }), save);
  });
  const progress = memory.has("exported") && hint(t("log.exporting", { count: memory.get("exported") }));
  const filter = el("select", { onchange, "aria-label": t("log.filter") }, options);
  return div("fc-row fc-toolbar", filter, row(progress, exports));
}

/** @type {View} */
export function logView(app) {
  const { memory, t } = app;
  const token = memory.get("log token") || undefined;
  /** @type {number[]} Where each page that the GM has turned to begins. */
  const pages = memory.get("log pages") ?? [];
  const { result, error } = app.ask("log", "log", { token, before: pages.at(-1), labels: true });
  const { entries = [], next = null, tokens = {} } = /** @type {Partial<LogPage>} */ (result ?? {});
  // Pages are turned newest first, so an undoing is always met before the entry that it undid.
  app.noteUndoings(entries);
  /** @param {unknown[]} turned */
  const turn = (turned) => {
    app.remember("log pages", turned);
    app.root.querySelector(".fc-toolbar")?.scrollIntoView({ block: "nearest" });
  };
  const build = () => entries.map((entry) => entryView(app, entry));
  return [
    toolbar(app, token, tokens),
    (error || (result && !entries.length)) && empty(error ?? t("log.empty")),
    lazy(el("ol", { class: "fc-log" }), [result, app.undone.size, app.mirror.revertible], build),
    div(
      "fc-row fc-pager",
      button(t("log.newer"), () => turn(pages.slice(0, -1)), { disabled: !pages.length }),
      hint(t("log.page", { page: pages.length + 1 })),
      button(t("log.older"), () => next !== pages.at(-1) && turn([...pages, next]), {
        disabled: next === null,
      }),
    ),
  ];
}
