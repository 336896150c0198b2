/** A calculator for any ruleset. Its fields follow that ruleset's catalogue, and it changes nothing. */

import { el } from "../client/dom.js";
import { hint, labelledSegments, row, textInput, toggle } from "./controls.js";
import { settingName, settingValue } from "./log-words.js";
import { pinControls } from "./token-editor.js";
import { answerView } from "./what-if-answer.js";

/** @import {Catalogue, Leg} from "../client/protocol.js" */
/** @import {Desk} from "./desk.js" */

/** @type {Record<string, number | null>} An ordinary character, for the sheet fields that are numbers. */
const SAMPLE_SHEET = { move: 10, fly: null, souplesse: 60, movement_score: null };
const SAMPLE_DICE = "3D";
const SAMPLE_METRES = 25;

/** Builds the form's controls, and reads them as it goes. */
class Fields {
  /** @type {string | null} The label of a field that holds no number. */
  unreadable = null;

  /** @param {Desk} desk */
  constructor(desk) {
    this.desk = desk;
  }

  /**
   * @template T
   * @param {string} name
   * @param {T} initial
   * @returns {[T, (value: T) => void]}
   */
  state(name, initial) {
    const key = `what if ${name}`;
    return [this.desk.memory.get(key) ?? initial, (value) => this.desk.remember(key, value)];
  }

  /** @type {(name: string, label: string, initial: string) => {value: string, view: HTMLElement}} */
  text(name, label, initial) {
    const input = textInput(this.desk, `what if ${name}`, { value: initial });
    const view = el("label", { "data-key": name }, el("span", { class: "fc-label" }, label), input);
    return { value: input.value.trim(), view };
  }

  /** @type {(name: string, label: string, initial?: number | null) => {value?: number, view: HTMLElement}} */
  number(name, label, initial) {
    const { value: typed, view } = this.text(name, label, `${initial ?? ""}`);
    const value = this.desk.words.parseNumber(typed) ?? undefined;
    if (value === undefined && (typed || initial != null)) this.unreadable ??= label;
    return { value, view };
  }

  /** @type {(name: string, label: string) => {value: boolean, view: HTMLElement}} */
  flag(name, label) {
    const [value, set] = this.state(name, false);
    return { value, view: toggle(label, value, set) };
  }

  /**
   * @template T
   * @param {string} name
   * @param {string} label
   * @param {T[]} values
   * @param {(value: T) => string} naming
   * @param {T} [initial]
   */
  choice(name, label, values, naming, initial = values[0]) {
    const [current, onPick] = this.state(name, initial);
    return { value: current, view: labelledSegments({ label, values, current, name: naming, onPick }) };
  }
}

/**
 * @param {Fields} fields
 * @param {Catalogue} catalogue
 * @param {string} mode
 */
function sheetFields(fields, { reads }, mode) {
  const { words } = fields.desk;
  const numbers = Object.entries(SAMPLE_SHEET)
    .filter(([name]) => reads.includes(name) && (name !== "fly" || mode === "fly"))
    .map(([name, initial]) => ({ name, ...fields.number(name, words.sheetField(name), initial) }));
  const dice = reads.includes("dice") ? fields.text("dice", words.sheetField("dice"), SAMPLE_DICE) : null;
  const trained =
    reads.includes("trained") && mode === "climb"
      ? fields.flag("trained", words.sheetField("trained"))
      : null;
  return {
    sheet: {
      ...Object.fromEntries(numbers.map(({ name, value }) => [name, value])),
      ...(dice?.value && { dice: { [mode]: dice.value } }),
      ...(trained?.value && { trained: [mode] }),
    },
    view: row(...numbers.map(({ view }) => view), dice?.view, trained?.view),
  };
}

/**
 * @param {Fields} fields
 * @param {Catalogue} catalogue
 */
function question(fields, catalogue) {
  const { words, t } = fields.desk;
  const { actions, modes, terrains, pins } = catalogue;
  const mode = actions.includes("set_mode")
    ? fields.choice("mode", t("column.mode"), modes, words.mode)
    : null;
  const terrain = actions.includes("set_terrain")
    ? fields.choice("terrain", t("prompt.terrain"), terrains, words.terrain)
    : null;
  const metres = fields.number("metres", t("prompt.distance"), SAMPLE_METRES);
  /** @type {Leg} */
  const leg = { mode: mode?.value ?? modes[0], metres: metres.value ?? 0, terrain: terrain?.value };
  const { sheet, view: sheetView } = sheetFields(fields, catalogue, leg.mode);
  const hasPace = actions.includes("set_pace") && leg.mode !== "jump";
  const chase = hasPace ? fields.flag("chase", t("what_if.chase")) : null;
  const pace = chase?.value ? fields.number("pace", t("token.pace"), 0) : null;
  const modifier = fields.number("modifier", t("what_if.modifier"));
  const total = fields.number("total", t("what_if.total"));
  const [pin, setPin] = fields.state("pin", {});

  const given = [
    pace?.value && { type: "override", action: "set_pace", mode: leg.mode, metres: pace.value },
    modifier.value && { type: "override", action: "set_modifier", value: modifier.value },
    pins && Object.values(pin).some(Boolean) && { type: "pin", ...pin },
  ].filter(Boolean);
  return {
    leg,
    request: { sheet, legs: [leg], chase: chase?.value, given, total: total.value },
    view: [
      sheetView,
      mode?.view,
      terrain?.view,
      ...pinControls(fields.desk, pins, pin, setPin),
      row(metres.view, modifier.view, total.view),
      chase && row(chase.view, pace?.view),
    ],
  };
}

/** @param {Desk} desk */
export function whatIfView(desk) {
  const { mirror, words, t } = desk;
  const fields = new Fields(desk);
  const game = fields.choice(
    "ruleset",
    settingName(words, "ruleset"),
    mirror.catalogue?.settings.find(({ name }) => name === "ruleset")?.choices ?? [],
    (value) => settingValue(words, "ruleset", value),
    mirror.settings?.ruleset,
  );
  const settings = { ruleset: game.value };
  const sample = { settings, sheet: SAMPLE_SHEET, legs: [{ mode: "run", metres: 1 }] };
  const probe = desk.ask(`catalogue ${game.value}`, "what_if", sample, 0);
  const asked = probe.result && question(fields, probe.result.catalogue);
  const answer =
    asked &&
    !fields.unreadable &&
    desk.ask(`what if ${game.value}`, "what_if", { settings, ...asked.request });
  const problem = fields.unreadable
    ? t("field.number", { label: fields.unreadable })
    : (answer?.error ?? probe.error);
  return [
    hint(t("what_if.help")),
    el(
      "div",
      { class: "fc-halves fc-what-if" },
      el("div", { class: "fc-card" }, game.view, asked?.view),
      el(
        "div",
        { class: "fc-card fc-answer", role: "status" },
        problem
          ? el("p", { class: "fc-problem" }, problem)
          : answer?.result && answerView(desk, answer.result, asked.leg),
      ),
    ),
  ];
}
