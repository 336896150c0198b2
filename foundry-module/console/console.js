import { el } from "../client/dom.js";
import { tableView } from "./clocks.js";
import { button, textInput } from "./controls.js";
import { Desk } from "./desk.js";
import { logView } from "./log.js";
import { waitingView } from "./prompts.js";
import { settingsView } from "./settings.js";
import { messageView, outageBanner, presenceView } from "./status.js";
import { whatIfView } from "./what-if.js";

/** @type {Record<string, (desk: Desk) => import("../client/dom.js").Child>} */
const TABS = { table: tableView, log: logView, what_if: whatIfView, settings: settingsView };

/**
 * @param {Desk} desk
 * @param {string} current
 */
function tabBar(desk, current) {
  const waiting = desk.mirror.prompts.size + desk.mirror.notices.size;
  const badge = waiting > 0 && el("span", { class: "fc-badge", "aria-hidden": "true" }, waiting);
  return el(
    "nav",
    { class: "fc-tabs", "aria-label": desk.t("tab.title") },
    Object.keys(TABS).map((tab) =>
      button([desk.t(`tab.${tab}`), tab === "table" && badge], () => desk.remember("tab", tab), {
        "aria-current": tab === current && "page",
      }),
    ),
  );
}

/** @param {Desk} desk */
function consoleView(desk) {
  const { t } = desk;
  const tab = desk.memory.get("tab") ?? "table";
  const reason = { placeholder: t("reason"), "aria-label": t("reason"), maxlength: 200, class: "fc-reason" };
  return [
    el("div", { class: "fc-bar" }, tabBar(desk, tab), presenceView(desk)),
    outageBanner(desk),
    el(
      "div",
      { class: `fc-body fc-on-${tab}` },
      desk.mirror.settings
        ? [waitingView(desk), el("div", { class: "fc-main", "data-key": tab, tabindex: -1 }, TABS[tab](desk))]
        : el("p", { class: "fc-empty" }, t("status.connecting")),
    ),
    el("div", { class: "fc-foot" }, textInput(desk, "reason", reason), messageView(desk)),
  ];
}

/**
 * Shows the GM console inside `element`, which it fills.
 * @param {HTMLElement} element
 * @param {import("./desk.js").Options} options
 * @returns {{destroy: () => void}}
 */
export function mountConsole(element, options) {
  return new Desk(element, options, consoleView);
}
