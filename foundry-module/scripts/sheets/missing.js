/** Asks the GM for what sheets lack: each thing once, and all in one window. */

import { el } from "../../client/dom.js";
import { button, hint, row, savingForm } from "../foundry/widgets.js";
import { openWindow } from "../foundry/window.js";
import { controlFor, labelOf, valuesOf } from "./controls.js";
import { FIELDS } from "./fields.js";
import { openMapping } from "./mapping-form.js";
import { saveTypedValues, typedValues } from "./read.js";

/** @import {Services} from "../services.js" */
/** @import {Control} from "./controls.js" */

/** @typedef {{name: string, tokens: TokenDocument[], control: Control, node: HTMLElement}} Question */

const LOOK = {
  id: "foulee-missing",
  title: "FOULEE.sheet.missing.title",
  icon: "fa-solid fa-circle-question",
};

/** @type {Set<string>} */
const asked = new Set();
/**
 * Those in the open window.
 * @type {Map<string, Question>}
 */
const questions = new Map();
const list = el("div", { class: "foulee-questions" });

/**
 * "Guard 2" and "Guard (3)" are both "Guard".
 * @param {string} name
 */
const unnumbered = (name) => name.replace(/\s*[(#]?\d+\)?$/, "") || name;

/**
 * Tokens of one actor and one name share a question.
 * @param {Services} services
 * @param {TokenDocument} token
 * @param {import("./fields.js").Field} field
 */
function addQuestion({ words }, token, field) {
  const name = unnumbered(token.name);
  const key = JSON.stringify([token.actorId, name, field.key]);
  const question = questions.get(key) ?? {
    name,
    tokens: [],
    control: controlFor(words, field),
    node: el("div"),
  };
  question.tokens.push(token);
  const count = question.tokens.length;
  const data = { name: count === 1 ? token.name : name, field: labelOf(words, field) };
  const label = words.plural("sheet.missing.question", count, data);
  if (questions.has(key)) question.node.querySelector("label")?.replaceChildren(label);
  else list.append((question.node = row(label, question.control.box)));
  questions.set(key, question);
}

/** @param {Services} services */
async function saveAnswers({ words }) {
  const answers = [];
  for (const { tokens, control } of questions.values()) {
    const values = valuesOf(words, [control]);
    if (!values) return false;
    if (values[control.field.key] !== undefined) answers.push({ tokens, values });
  }
  for (const { tokens, values } of answers) {
    const onTheMap = tokens.filter((token) => token.id && token.parent?.tokens.has(token.id));
    await Promise.all(onTheMap.map((token) => saveTypedValues(token, { ...typedValues(token), ...values })));
  }
  return true;
}

/** @param {Services} services @param {import("../foundry/window.js").Frame} frame */
function missingForm(services, frame) {
  const { words } = services;
  frame.closed.addEventListener("abort", () => {
    questions.clear();
    list.replaceChildren();
  });
  const map = button("map", words.t("sheet.missing.map"), () => {
    frame.close();
    return openMapping(services);
  });
  return savingForm(frame, () => saveAnswers(services), hint(words.t("sheet.missing.why")), list, map);
}

/** @param {Services} services @param {TokenDocument} token @param {readonly string[]} missing */
export function ask(services, token, missing) {
  if (!game.user.isGM) return;
  const wasOpen = questions.size > 0;
  for (const field of FIELDS.filter(({ key }) => missing.includes(key))) {
    const what = `${token.uuid} ${field.key}`;
    if (!asked.has(what)) addQuestion(services, token, field);
    asked.add(what);
  }
  if (!wasOpen && questions.size > 0) openWindow(LOOK, (frame) => missingForm(services, frame));
}
