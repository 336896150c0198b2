import { el } from "../client/dom.js";
import { Desk } from "./desk.js";
import { noticeCards } from "./notices.js";
import { bulkActions, promptCards } from "./prompt-cards.js";
import { recentRollsView } from "./rolls.js";
import { messageView, outageBanner } from "./status.js";

/**
 * All that waits for the GM, then the last rolls.
 * @param {Desk} desk
 */
export function waitingView(desk) {
  const { mirror, t } = desk;
  const prompts = [...mirror.prompts.values()];
  const cards = promptCards(desk, prompts);
  return el(
    "div",
    { class: "fc-waiting", role: "group", "aria-label": t("waiting.title"), tabindex: -1 },
    el("h2", {}, t("waiting.title")),
    !prompts.length && !mirror.notices.size && el("p", { class: "fc-empty" }, t("waiting.none")),
    cards,
    cards.length > 1 &&
      el(
        "div",
        { class: "fc-everyone", role: "group", "aria-label": t("all.title", { count: prompts.length }) },
        el("span", { class: "fc-label" }, t("all.title", { count: prompts.length })),
        bulkActions(desk, prompts),
      ),
    noticeCards(desk),
    recentRollsView(desk),
  );
}

/**
 * Shows the open prompts and notices alone, inside `element`.
 * @param {HTMLElement} element
 * @param {import("./desk.js").Options} options
 * @returns {{destroy: () => void}}
 */
export function mountPrompts(element, options) {
  return new Desk(element, options, (desk) => [
    outageBanner(desk),
    waitingView(desk),
    el("div", { class: "fc-foot fc-quiet" }, messageView(desk)),
  ]);
}
