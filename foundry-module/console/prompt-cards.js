/** Open prompts: one card for a token, and one for a squad dragged together. */

import { el, paragraph } from "../client/dom.js";
import { goalOf } from "../client/facts.js";
import { oddsTone } from "../client/odds.js";
import { button, chip, hint, opener, row } from "./controls.js";
import { throwsFor } from "./dice.js";
import { promptEditor, totalField } from "./prompt-editor.js";
import { facesView, RULINGS } from "./rolls.js";

/** @import {Prompt} from "../client/protocol.js" */
/** @import {Desk} from "./desk.js" */

/** @param {Prompt} prompt */
const isThrowable = (prompt) => prompt.dice !== null && !prompt.thrown;
/** @param {Prompt[]} prompts */
const idsOf = (prompts) => prompts.map((prompt) => prompt.id).join(" ");

/**
 * @param {Desk} desk
 * @param {Prompt[]} prompts
 * @param {boolean} shared
 */
function roll(desk, prompts, shared) {
  const { throwDice } = desk.options;
  return throwDice
    ? desk.attempt(`throw ${idsOf(prompts)}`, () => throwDice(prompts, { shared }))
    : desk.send("throw", ...throwsFor(prompts, shared));
}

/**
 * @param {Desk} desk
 * @param {Prompt[]} prompts
 * @param {string} labels The group of texts that the buttons are named from.
 */
function rulingButtons(desk, prompts, labels) {
  return RULINGS.map((action) =>
    button(
      desk.t(`${labels}.${action}`),
      () => desk.override(...prompts.map(({ id, rev }) => ({ action, prompt: id, rev }))),
      { class: `fc-ruling fc-${action}` },
    ),
  );
}

/**
 * One click for many prompts.
 * @param {Desk} desk
 * @param {Prompt[]} prompts
 */
export function bulkActions(desk, prompts) {
  const throwable = prompts.filter(isThrowable);
  return el(
    "div",
    { class: "fc-row fc-bulk", "data-guard": idsOf(prompts) },
    throwable.length > 0 &&
      row(
        button(desk.t("all.roll"), () => roll(desk, throwable, false), { class: "fc-primary" }),
        throwable.length > 1 && button(desk.t("all.shared"), () => roll(desk, throwable, true)),
      ),
    row(rulingButtons(desk, prompts, "all")),
  );
}

/**
 * @param {Desk} desk
 * @param {Prompt} prompt
 */
function chanceChip({ words, t }, { chance, thrown }) {
  if (chance === null || thrown) return null;
  return chip(t("prompt.chance", { chance: words.percent(chance) }), oddsTone(chance));
}

/**
 * @param {Desk} desk
 * @param {Prompt} prompt
 */
function explanation(desk, prompt) {
  const { words, t } = desk;
  const { dice, thrown } = prompt;
  return [
    paragraph({ class: "fc-summary" }, words.summary(prompt)),
    el(
      "ul",
      { class: "fc-reasons" },
      words.reasons(prompt).map((reason) => el("li", {}, reason)),
      prompt.cut && el("li", {}, t("prompt.cut")),
    ),
    thrown && row(facesView(desk, thrown), hint(t("prompt.thrown", { total: words.number(thrown.total) }))),
    !dice && hint(t("prompt.no_dice")),
    !dice && totalField(desk, prompt),
  ];
}

/**
 * @param {Desk} desk
 * @param {Prompt} prompt
 */
function actions(desk, prompt) {
  const primary = { class: "fc-primary", "data-key": prompt.thrown ? "accept" : "roll" };
  const label = desk.t("prompt.roll", { dice: prompt.dice?.code ?? "" });
  return [
    isThrowable(prompt) && button(label, () => roll(desk, [prompt], false), primary),
    prompt.thrown &&
      button(desk.t("prompt.accept"), () => desk.send("settle", { prompt: prompt.id }), primary),
    ...rulingButtons(desk, [prompt], "ruling"),
  ];
}

/** @type {(prompt: Prompt) => import("../client/dom.js").Attributes} */
const promptAttributes = ({ id, name }) => ({
  role: "group",
  "aria-label": name,
  "data-key": id,
  "data-guard": id,
});

/**
 * @param {Desk} desk
 * @param {Prompt} prompt
 */
function singleCard(desk, prompt) {
  const key = `prompt ${prompt.id}`;
  return el(
    "div",
    { class: "fc-card fc-prompt", ...promptAttributes(prompt) },
    el(
      "div",
      { class: "fc-prompt-head" },
      el("span", { class: "fc-goal", "aria-hidden": "true" }, desk.words.number(goalOf(prompt))),
      el("div", {}, el("h3", {}, prompt.name), hint(desk.words.rollName(prompt))),
      chanceChip(desk, prompt),
    ),
    explanation(desk, prompt),
    row(actions(desk, prompt), opener(desk, key, desk.t("prompt.more"))),
    desk.memory.has(key) && promptEditor(desk, prompt),
  );
}

/**
 * @param {Desk} desk
 * @param {Prompt} prompt
 */
function member(desk, prompt) {
  const { words } = desk;
  const key = `prompt ${prompt.id}`;
  return el(
    "div",
    { class: "fc-member", ...promptAttributes(prompt) },
    el(
      "div",
      { class: "fc-member-head" },
      opener(desk, key, prompt.name),
      el("span", { class: "fc-hint" }, `${words.metres(prompt.metres)} · ${words.goal(prompt)}`),
      chanceChip(desk, prompt),
    ),
    desk.memory.has(key) && [
      ...explanation(desk, prompt),
      row(actions(desk, prompt)),
      promptEditor(desk, prompt),
    ],
  );
}

/**
 * @param {Desk} desk
 * @param {Prompt[]} prompts
 */
function squadCard(desk, prompts) {
  const { words, t } = desk;
  const goals = [...new Set(prompts.map(goalOf))].sort((a, b) => a - b);
  const tally = goals.map((goal) => {
    const count = words.spelled(prompts.filter((prompt) => goalOf(prompt) === goal).length);
    return t("squad.tally", { count, goal: words.number(goal) });
  });
  const skills = [...new Set(prompts.map(words.rollName))].join(", ");
  const title = t("squad.title", { count: prompts.length });
  return el(
    "div",
    { class: "fc-card fc-prompt fc-squad", role: "group", "aria-label": title, "data-key": prompts[0].group },
    el("h3", {}, title),
    paragraph({ class: "fc-summary" }, t("squad.summary", { skills, tally: tally.join(", ") })),
    bulkActions(desk, prompts),
    el(
      "div",
      { class: "fc-members" },
      prompts.map((prompt) => member(desk, prompt)),
    ),
  );
}

/**
 * @param {Desk} desk
 * @param {Prompt[]} prompts
 */
export function promptCards(desk, prompts) {
  /** @type {Map<string, Prompt[]>} */
  const groups = new Map();
  for (const prompt of prompts) {
    const group = prompt.group ?? prompt.id;
    groups.set(group, [...(groups.get(group) ?? []), prompt]);
  }
  return Array.from(groups.values(), (group) =>
    group.length > 1 ? squadCard(desk, group) : singleCard(desk, group[0]),
  );
}
