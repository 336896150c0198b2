/** Draws a prompt's chat card, in the reader's own language. */
import { el, paragraph } from "../../client/dom.js";
import { goalOf, toneOf } from "../../client/facts.js";
import { link, onChange } from "../link/link.js";
import { say, words } from "../foundry/text.js";
import { controls, tokenOf } from "../foundry/documents.js";
import { cardControls } from "./card-controls.js";

/** @import { Prompt, SettledRoll, Thrown } from "../../client/protocol.js" */
/** @typedef {Omit<SettledRoll, "id" | "prompt">} Result */
/** @typedef {{prompt: Prompt, blind: boolean, result: Result | "hidden" | null}} Card No result: open. */

/**
 * Only a GM's message can be a card.
 * @param {ChatMessage} message
 * @returns {Card | null}
 */
export function cardOf(message) {
  const text = message.flags.foulee?.card;
  return text && message.author?.isGM ? JSON.parse(text) : null;
}

/** @type {WeakMap<Element, Card>} */
const drawn = new WeakMap();

export function drawCards() {
  Hooks.on("renderChatMessageHTML", (message, html) => {
    const card = cardOf(message);
    if (card && message.visible) html.querySelector(".message-content")?.replaceChildren(draw(card));
  });
  // Pins and blind results come from the mirror, which arrives after the chat log.
  onChange(link.mirror, (update) => {
    for (const view of document.querySelectorAll(".foulee-card[data-token]")) {
      const card = drawn.get(view);
      const readsMirror = card && (card.blind || (!card.result && link.mirror.catalogue?.pins));
      if (readsMirror && (!update || update.tokens?.[card.prompt.token])) view.replaceWith(draw(card));
    }
  });
}

/** @param {Card} card */
function draw(card) {
  const view = cardView(revealed(card));
  drawn.set(view, card);
  return view;
}

/**
 * The message never holds a blind roll's result, but a GM's mirror does, until the round is over.
 * @param {Card} card
 * @returns {Card}
 */
function revealed(card) {
  const roll = card.blind && link.mirror.rollOf(card.prompt);
  return roll ? { ...card, prompt: roll.prompt, result: roll } : card;
}

/** @param {Card} card */
function cardView({ prompt, result }) {
  const state = result === "hidden" ? "hidden" : result ? toneOf(result.outcome) : "open";
  const isActive = !result && controls(game.user, tokenOf(prompt.token));
  const badge = say(prompt.target === undefined ? "card.difficulty" : "card.target");
  return el(
    "div",
    { class: "foulee-card", "data-state": state, "data-token": prompt.token, lang: words.lang },
    el(
      "div",
      { class: "foulee-head" },
      el(
        "div",
        { class: "foulee-goal", "aria-hidden": "true" },
        el("b", {}, words.number(goalOf(prompt))),
        el("small", {}, badge),
      ),
      el(
        "div",
        {},
        el(
          "strong",
          { class: "foulee-title" },
          say("card.title", { name: prompt.name, skill: words.rollName(prompt) }),
        ),
        paragraph({ class: "foulee-summary" }, words.summary(prompt)),
      ),
    ),
    el(
      "ul",
      { class: "foulee-reasons" },
      words.reasons(prompt).map((reason) => el("li", {}, reason)),
      prompt.cut && el("li", { class: "foulee-cut" }, say("card.cut")),
    ),
    prompt.thrown && thrownView(prompt, prompt.thrown),
    result &&
      paragraph(
        { class: "foulee-result" },
        result === "hidden" ? say("card.blind") : words.result({ ...result, prompt }),
      ),
    isActive && cardControls(prompt),
  );
}

/**
 * @param {Prompt} prompt
 * @param {Thrown} thrown
 */
function thrownView({ dice }, thrown) {
  const { faces, total } = thrown;
  const note = words.wildOne(thrown);
  const pips = dice?.add && Object.keys(faces).length ? words.signed(dice.add) : null;
  return el(
    "div",
    { class: "foulee-thrown" },
    Object.entries(faces).flatMap(([role, shown]) =>
      shown.map((face) =>
        el("span", { class: "foulee-die", "data-role": role, title: say(`card.die.${role}`) }, face),
      ),
    ),
    pips && el("span", {}, pips),
    el("b", {}, `→ ${words.number(total)}`),
    note && el("em", {}, note),
  );
}
