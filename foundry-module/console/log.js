import { el, paragraph } from "../client/dom.js";
import { button, chip, hint, row } from "./controls.js";
import { exportLog, FORMATS } from "./log-export.js";
import { entrySentence } from "./log-words.js";
import { lazy } from "./patch.js";
import { revert } from "./status.js";
import { byName } from "./tokens.js";

/** @import {Entry, LogPage} from "../client/protocol.js" */
/** @import {Desk} from "./desk.js" */

/**
 * @param {Desk} desk
 * @param {Entry} entry
 * @param {(at: Date) => string} when
 */
function entryView(desk, entry, when) {
  const { t } = desk;
  const { seq, round, by, reason } = entry;
  const isUndone = desk.undone.has(seq);
  const at = new Date(entry.at * 1000);
  const facts = [t("log.number", { seq }), round && t("clock.round", { round }), by && t("log.by", { by })];
  return el(
    "li",
    { class: `fc-entry fc-entry-${entry.code}`, "data-key": `${seq} ${entry.code} ${entry.token}` },
    el("time", { datetime: at.toISOString() }, when(at)),
    el(
      "div",
      {},
      paragraph({}, entrySentence(desk.words, entry)),
      hint(facts.filter(Boolean).join(" · "), reason && [" · ", el("q", {}, reason)]),
    ),
    entry.revertible && isUndone && chip(t("log.undone")),
    entry.revertible && !isUndone && button(t("log.undo"), () => revert(desk, entry), { "data-guard": seq }),
  );
}

/** @param {string} lang Today's entries need no date. */
function timeWriter(lang) {
  const time = new Intl.DateTimeFormat(lang, { timeStyle: "medium", hourCycle: "h23" });
  const dated = new Intl.DateTimeFormat(lang, { dateStyle: "medium", timeStyle: "short", hourCycle: "h23" });
  const today = new Date().toDateString();
  return (/** @type {Date} */ at) => (at.toDateString() === today ? time : dated).format(at);
}

/**
 * @param {Desk} desk
 * @param {string | undefined} token
 */
function toolbar(desk, token) {
  const { memory, words, t } = desk;
  /** @param {{target: HTMLSelectElement}} event */
  const onchange = ({ target }) => {
    memory.delete("log pages");
    desk.remember("log token", target.value || undefined);
  };
  const options = byName(desk, desk.mirror.tokens.values()).map((each) =>
    el("option", { value: each.token, selected: each.token === token, "data-key": each.token }, each.name),
  );
  return el(
    "div",
    { class: "fc-row fc-toolbar" },
    el(
      "select",
      { onchange, "aria-label": t("log.filter") },
      el("option", { value: "" }, t("log.everyone")),
      options,
    ),
    row(
      memory.has("exported") && hint(t("log.exporting", { count: words.number(memory.get("exported")) })),
      Object.keys(FORMATS).map((format) =>
        button(t("log.export", { format: format.toUpperCase() }), () =>
          desk.attempt("export", () => exportLog(desk, format, token)),
        ),
      ),
    ),
  );
}

/** @param {Desk} desk */
export function logView(desk) {
  const { memory, t } = desk;
  const token = desk.mirror.tokens.get(memory.get("log token"))?.token;
  /** @type {number[]} Where each page that the GM has turned to begins. */
  const pages = memory.get("log pages") ?? [];
  const { result, error } = desk.ask("log", "log", { token, before: pages.at(-1) });
  const { entries = [], next = null } = /** @type {Partial<LogPage>} */ (result ?? {});
  // Pages are turned newest first, so an undoing is always met before the entry that it undid.
  desk.noteUndoings(entries);
  /** @param {unknown[]} turned */
  const turn = (turned) => {
    desk.remember("log pages", turned);
    desk.root.querySelector(".fc-toolbar")?.scrollIntoView({ block: "nearest" });
  };
  return [
    toolbar(desk, token),
    (error || (result && !entries.length)) && el("p", { class: "fc-empty" }, error ?? t("log.empty")),
    lazy(el("ol", { class: "fc-log" }), [result, desk.undone.size], () => {
      const when = timeWriter(desk.words.lang);
      return entries.map((entry) => entryView(desk, entry, when));
    }),
    el(
      "div",
      { class: "fc-row fc-pager" },
      button(t("log.newer"), () => turn(pages.slice(0, -1)), { disabled: !pages.length }),
      hint(t("log.page", { page: pages.length + 1 })),
      button(t("log.older"), () => next !== pages.at(-1) && turn([...pages, next]), {
        disabled: next === null,
      }),
    ),
  ];
}
