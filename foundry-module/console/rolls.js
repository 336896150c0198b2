/** Rolls already made: their dice and outcome, and the GM's second thoughts. */

import { el } from "../client/dom.js";
import { toneOf } from "../client/facts.js";
import { button, chip, hint, numberField, opener, row } from "./controls.js";

/** @import {SettledRoll, Thrown, Token} from "../client/protocol.js" */
/** @import {Desk} from "./desk.js" */

export const RULINGS = ["pass", "fail", "waive"];

/**
 * @param {Desk} desk
 * @param {Thrown} thrown
 */
export function facesView({ words, t }, thrown) {
  const note = words.wildOne(thrown);
  return el(
    "span",
    { class: "fc-faces" },
    Object.entries(thrown.faces).flatMap(([role, values]) =>
      values.map((face) => el("span", { class: `fc-die fc-die-${role}`, title: t(`die.${role}`) }, face)),
    ),
    note && el("em", {}, note),
  );
}

/**
 * @param {Desk} desk
 * @param {Token} token
 * @param {SettledRoll} roll
 * @param {string} key
 */
function amendControls(desk, token, roll, key) {
  /** @type {(to: unknown, rev: unknown) => Promise<boolean>} */
  const amend = (to, rev) => desk.override({ action: "amend", token: token.token, roll: roll.id, to, rev });
  return el(
    "div",
    { class: "fc-row fc-amend" },
    row(RULINGS.map((ruling) => button(desk.t(`ruling.${ruling}`), () => amend(ruling, token.rev)))),
    numberField(desk, {
      key: `${key} total`,
      label: desk.t("prompt.total"),
      whole: true,
      subject: token,
      onSubmit: amend,
    }),
  );
}

/**
 * @param {Desk} desk
 * @param {SettledRoll} roll
 * @param {"token" | "recent"} place In its token's editor, a roll needs no name and is always open.
 */
export function rollView(desk, roll, place) {
  const { words, t } = desk;
  const { prompt, outcome } = roll;
  const key = `${place} roll ${roll.id}`;
  const token = desk.mirror.tokens.get(prompt.token);
  const isAmendable = Boolean(desk.mirror.rollOf(prompt));
  const isOpen = isAmendable && (place === "token" || desk.memory.has(key));
  return el(
    "li",
    { class: "fc-roll", "data-key": roll.id, "data-guard": isOpen && roll.id },
    row(
      el("strong", { class: "fc-name" }, place === "token" ? words.rollName(prompt) : prompt.name),
      chip(words.outcome(outcome), toneOf(outcome)),
      prompt.thrown && facesView(desk, prompt.thrown),
      place === "recent" && isAmendable && opener(desk, key, t("roll.change")),
    ),
    hint(words.result(roll)),
    token && isOpen && amendControls(desk, token, roll, key),
  );
}

/** @param {Desk} desk */
export function recentRollsView(desk) {
  const rolls = desk.recentRolls.latest();
  return (
    rolls.length > 0 &&
    el(
      "div",
      { class: "fc-recent" },
      el("h2", {}, desk.t("roll.recent")),
      el(
        "ul",
        { tabindex: 0, "aria-label": desk.t("roll.recent") },
        rolls.map((roll) => rollView(desk, roll, "recent")),
      ),
    )
  );
}
