import { el } from "../client/dom.js";
import { Desk } from "./desk.js";
import { decisionCards, remarkCards } from "./notices.js";
import { bulkActions, promptCards } from "./prompt-cards.js";
import { recentRollsView } from "./rolls.js";
import { messageView, outageBanner } from "./status.js";

/** @import {Prompt} from "../client/protocol.js" */

/**
 * The buttons that act on every one of these prompts.
 * @param {Desk} desk
 * @param {Prompt[]} prompts
 * @param {"own" | "title"} scope The text that names them.
 */
function everyone(desk, prompts, scope) {
  const title = desk.t(`all.${scope}`, { count: prompts.length });
  return el(
    "div",
    { class: "fc-everyone", role: "group", "aria-label": title, "data-key": scope },
    el("span", { class: "fc-label" }, title),
    bulkActions(desk, prompts),
  );
}

/**
 * What only the GM can answer, then the players' prompts, the remarks and the last rolls.
 * @param {Desk} desk
 */
export function waitingView(desk) {
  const { mirror, t } = desk;
  const prompts = [...mirror.prompts.values()];
  const players = prompts.filter(({ token }) => mirror.tokens.get(token)?.owners.length);
  const own = prompts.filter((prompt) => !players.includes(prompt));
  const [ownCards, playersCards] = [promptCards(desk, own), promptCards(desk, players)];
  return el(
    "div",
    { class: "fc-waiting", role: "group", "aria-label": t("waiting.title"), tabindex: -1 },
    el("h2", {}, t("waiting.title")),
    !prompts.length && !mirror.notices.size && el("p", { class: "fc-empty" }, t("waiting.none")),
    ownCards,
    ownCards.length > 1 && players.length > 0 && everyone(desk, own, "own"),
    decisionCards(desk),
    players.length > 0 && el("h2", { "data-key": "players" }, t("waiting.players")),
    playersCards,
    ownCards.length + playersCards.length > 1 && everyone(desk, prompts, "title"),
    remarkCards(desk),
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
