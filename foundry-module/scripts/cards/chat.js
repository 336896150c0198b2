/**
 * Brings the chat forward for a player who has to roll. Foundry's sidebar starts collapsed, and a message that
 * arrives while the chat is out of sight shows for five seconds at most: the token would seem to be stuck.
 */
import { Recent } from "../foundry/recent.js";
import { controls, tokenOf } from "../foundry/documents.js";
import { cardOf } from "./card.js";

/** For players only: a GM has the panel. */
export function popUpChat() {
  const seen = new Recent();
  /** @param {ChatMessage} message */
  function review(message) {
    const card = cardOf(message);
    if (!card || card.result || !controls(game.user, tokenOf(card.prompt.token))) return;
    // A new drag rewrites the card of the one that it replaces.
    if (!seen.add(`${card.prompt.id} ${card.prompt.drag}`) || ui.chat?.popout?.rendered) return;
    if (ui.sidebar?.tabGroups.primary !== "chat") ui.sidebar?.changeTab("chat", "primary");
    if (!ui.sidebar?.expanded) ui.sidebar?.expand();
  }
  Hooks.on("createChatMessage", review);
  Hooks.on("updateChatMessage", review);
}
