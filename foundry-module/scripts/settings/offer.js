/** Offers the GM, once, the game that the world looks like. Only a click changes the game. */
import { el } from "../../client/dom.js";
import { gmIds } from "../foundry/documents.js";
import { words } from "../foundry/text.js";
import { button } from "../foundry/widgets.js";
import { link } from "../link/link.js";
import { engine } from "../relay/engine.js";

/** @param {string} ruleset */
const nameOf = (ruleset) => words.lookUp(`console.setting.ruleset.${ruleset}`) ?? ruleset;

/** Call in `init`. */
export function registerOffer() {
  game.settings.register("foulee", "offered", { scope: "world", config: false, type: String, default: "" });
  Hooks.on("renderChatMessageHTML", (message, html) => {
    const ruleset = message.author?.isGM && game.user.isGM && message.flags.foulee?.offer;
    if (ruleset) html.querySelector(".message-content")?.replaceChildren(card(message, ruleset));
  });
}

/** @param {ChatMessage} message @param {string} ruleset */
function card(message, ruleset) {
  const data = { game: nameOf(ruleset) };
  const accept = () => link.request("configure", { settings: { ruleset } }).then(() => message.delete());
  return el(
    "div",
    { class: "foulee-card" },
    el("p", {}, words.t("offer.text", data)),
    button("offer-accept", words.t("offer.accept", data), accept),
    button("offer-decline", words.t("offer.decline"), () => message.delete()),
  );
}

/** Call in the relay's tab, once it is connected. */
export async function offerSuitedGame() {
  if (game.settings.get("foulee", "offered")) return;
  const modules = game.modules.filter(({ active }) => active).flatMap(({ id, title }) => [id, title]);
  const source = { system: game.system.id, packages: [game.system.title, ...modules] };
  const { suits } = await engine.request("read_sheet", { source });
  if (!suits) return;
  await game.settings.set("foulee", "offered", suits);
  const flags = { foulee: { offer: suits } };
  await ChatMessage.create({ content: "Foulée", speaker: { alias: "Foulée" }, whisper: gmIds(), flags });
}
