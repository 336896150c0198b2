import { el } from "../../client/dom.js";
import { caption, empty, group } from "../kit/controls.js";
import { decisionCards, remarkCards } from "./notices.js";
import { bulkActions, promptCards } from "./prompts.js";
import { recentRollsView } from "./rolls.js";

/** @import {Prompt} from "../../client/protocol.js" */

/** @type {import("../kit/app.js").View} What only the GM can answer comes first. */
export function waitingView(app) {
  const { mirror, t } = app;
  const prompts = [...mirror.prompts.values()];
  const players = prompts.filter(({ token }) => mirror.tokens.get(token)?.owners.length);
  const own = prompts.filter((prompt) => !players.includes(prompt));
  const [ownCards, playersCards] = [promptCards(app, own), promptCards(app, players)];
  /** @type {(some: Prompt[], scope: "own" | "title") => HTMLElement} */
  const everyone = (some, scope) => {
    const title = t(`all.${scope}`, { count: some.length });
    return group("fc-everyone", title, scope, caption(title), bulkActions(app, some));
  };
  return el(
    "div",
    { class: "fc-waiting", role: "group", "aria-label": t("waiting.title"), tabindex: -1 },
    el("h2", {}, t("waiting.title")),
    !prompts.length && !mirror.notices.size && empty(t("waiting.none")),
    ownCards,
    ownCards.length > 1 && players.length > 0 && everyone(own, "own"),
    decisionCards(app),
    players.length > 0 && el("h2", { "data-key": "players" }, t("waiting.players")),
    playersCards,
    ownCards.length + playersCards.length > 1 && everyone(prompts, "title"),
    remarkCards(app),
    recentRollsView(app),
  );
}
