/** Rolls already made: their dice and outcome, and the GM's second thoughts. */

import { el } from "../../client/dom.js";
import { button, chip, div, hint, opener, row } from "../kit/controls.js";
import { overrideField, totalInput } from "../kit/forms.js";
import { recentRolls } from "./recent-rolls.js";

/** @import {SettledRoll, Thrown, Token} from "../../client/protocol.js" */
/** @import {App} from "../kit/app.js" */

/** The GM's three ways to settle a roll without dice. */
export const FORCED = ["pass", "fail", "waive"];

/** @type {(app: App, thrown: Thrown) => HTMLElement} */
export function facesView({ words }, thrown) {
  const note = words.thrownNote(thrown);
  const dice = Object.entries(thrown.faces).map(([role, faces]) =>
    faces.map((face) => el("span", { class: `fc-die fc-die-${role}`, title: words.value("die", role) }, face)),
  );
  return el("span", { class: "fc-faces" }, words.typedPart(thrown), dice, note && el("em", {}, note));
}

/** @type {(app: App, token: Token, roll: string) => HTMLElement} */
function amendControls(app, token, roll) {
  const amend = { action: "amend", roll };
  const rulings = FORCED.map((to) =>
    button(app.t(`ruling.${to}`), () => app.overrule(token, { ...amend, to })),
  );
  return div("fc-row fc-amend", row(rulings), overrideField(app, token, amend, totalInput(app, "to")));
}

/**
 * In its token's editor, a roll needs no name and is always open.
 * @type {(app: App, roll: SettledRoll, place: "token" | "recent") => HTMLElement}
 */
export function rollView(app, roll, place) {
  const { mirror, words, t } = app;
  const { id, prompt, outcome } = roll;
  const token = mirror.rollOf(prompt) && mirror.tokens.get(prompt.token);
  const isOpen = token && (place === "token" || app.memory.has(`roll ${id}`));
  return el(
    "li",
    { class: "fc-roll", "data-key": id, "data-guard": isOpen && id },
    row(
      el("strong", { class: "fc-name" }, place === "token" ? words.rollName(prompt) : prompt.label),
      place === "recent" && el("span", { class: "fc-hint" }, words.rollName(prompt)),
      place === "recent" && !token && el("span", { class: "fc-hint" }, words.t("chase.strip.round", prompt)),
      chip(words.outcome(outcome), mirror.catalogue?.tones[outcome] ?? "bad"),
      prompt.thrown && facesView(app, prompt.thrown),
      place === "recent" && token && opener(app, `roll ${id}`, t("roll.change")),
    ),
    hint(words.result(roll)),
    isOpen && amendControls(app, token, id),
  );
}

/** @type {(app: App, canFold: boolean) => HTMLElement | false} */
export function recentRollsView(app, canFold) {
  const title = app.t("roll.recent");
  const rolls = recentRolls(app);
  const isOpen = !canFold || app.memory.has("recent");
  const list = isOpen && el("ul", { tabindex: 0, "aria-label": title }, rolls.map((roll) => rollView(app, roll, "recent")));
  return (
    rolls.length > 0 && div("fc-recent", canFold ? opener(app, "recent", title) : el("h2", {}, title), list)
  );
}
