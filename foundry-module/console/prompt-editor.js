/** An opened prompt: prepare its dice, type its total, or overrule what it asks. */

import { el } from "../client/dom.js";
import { goalOf } from "../client/facts.js";
import { button, labelled, labelledSegments, numberField, row, toggle } from "./controls.js";

/** @import {Prompt} from "../client/protocol.js" */
/** @import {Desk} from "./desk.js" */

const STEPS_OFFERED = 6;

/**
 * @param {Desk} desk
 * @param {Prompt} prompt
 */
export function totalField(desk, prompt) {
  return numberField(desk, {
    key: `prompt ${prompt.id} total`,
    label: desk.t("prompt.total"),
    submit: desk.t("prompt.settle"),
    whole: true,
    subject: prompt,
    onSubmit: (total, rev) => desk.override({ action: "total", prompt: prompt.id, total, rev }),
  });
}

/**
 * @param {Desk} desk
 * @param {Prompt} prompt
 */
function preparation(desk, prompt) {
  const { words, t } = desk;
  const { prepared, spends, steps } = prompt;
  /** @param {object} change */
  const prepare = (change) => desk.send("prepare", { prompt: prompt.id, ...change });
  /** @type {(field: "dice" | "points", least: number) => HTMLElement} */
  const stepper = (field, least) =>
    labelled(
      t(`prepare.${field}`),
      el(
        "div",
        { class: "fc-stepper" },
        button("−", () => prepare({ [field]: prepared[field] - 1 }), {
          "aria-label": t(`prepare.${field}_less`),
          disabled: prepared[field] <= least,
        }),
        el("span", {}, words.signed(prepared[field])),
        button("+", () => prepare({ [field]: prepared[field] + 1 }), {
          "aria-label": t(`prepare.${field}_more`),
        }),
      ),
    );
  return [
    steps.length > 1 &&
      labelledSegments({
        label: t("prepare.aim"),
        values: steps.slice(0, STEPS_OFFERED),
        current: steps.find((step) => step.metres === prepared.aim) ?? steps[0],
        name: (step) => `${words.metres(step.metres)} (${words.number(step.difficulty)})`,
        onPick: (step) => prepare({ aim: step.metres }),
      }),
    spends.length > 0 &&
      row(
        spends.includes("dice") && stepper("dice", -Infinity),
        spends.includes("points") && stepper("points", 0),
        spends.includes("fate") && toggle(t("prepare.fate"), prepared.fate, (fate) => prepare({ fate })),
      ),
  ];
}

/**
 * @param {Desk} desk
 * @param {Prompt} prompt
 */
export function promptEditor(desk, prompt) {
  const { words, t } = desk;
  const { actions = [], modes = [], terrains = [] } = desk.mirror.catalogue ?? {};
  /** @type {(action: string, fields: object, rev?: number) => Promise<boolean>} */
  const overrule = (action, fields, rev = prompt.rev) =>
    desk.override({ action, prompt: prompt.id, rev, ...fields });
  /** @param {string} action */
  const changesLeg = (action) => prompt.leg !== null && actions.includes(action);

  return el(
    "div",
    { class: "fc-editor" },
    row(
      prompt.dice && totalField(desk, prompt),
      numberField(desk, {
        key: `prompt ${prompt.id} difficulty`,
        label: t(prompt.target === undefined ? "column.difficulty" : "column.target"),
        value: goalOf(prompt),
        whole: true,
        signed: true,
        subject: prompt,
        onSubmit: (value, rev) => overrule("set_difficulty", { value }, rev),
      }),
      changesLeg("set_distance") &&
        numberField(desk, {
          key: `prompt ${prompt.id} distance`,
          label: t(prompt.mode === "jump" ? "prompt.gap" : "prompt.distance"),
          value: prompt.leg,
          subject: prompt,
          onSubmit: (metres, rev) => overrule("set_distance", { metres }, rev),
        }),
    ),
    changesLeg("set_mode") &&
      labelledSegments({
        label: t("column.mode"),
        values: modes,
        current: prompt.mode,
        name: words.mode,
        onPick: (mode) => overrule("set_mode", { mode }),
      }),
    changesLeg("set_terrain") &&
      labelledSegments({
        label: t("prompt.terrain"),
        values: terrains,
        current: prompt.terrain,
        name: words.terrain,
        onPick: (terrain) => overrule("set_terrain", { terrain }),
      }),
    !prompt.thrown && preparation(desk, prompt),
    !prompt.thrown &&
      prompt.leg !== null &&
      row(button(t("prompt.cancel"), () => desk.send("cancel", { prompt: prompt.id }))),
  );
}
