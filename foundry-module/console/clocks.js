/** Chases and combats, each with its tokens, and the form that starts a chase. */

import { el } from "../client/dom.js";
import { stepRequest, unchanged } from "../client/facts.js";
import { newId } from "../client/ids.js";
import { chartView } from "./chart.js";
import { button, chip, form, hint, labelled, opener, row, textInput, toggle } from "./controls.js";
import { byName, tokenTable } from "./tokens.js";

/** @import {Clock, Token} from "../client/protocol.js" */
/** @import {Desk} from "./desk.js" */
/** @typedef {"next" | "previous" | "end"} ClockStep */

const TOKENS_WORTH_A_SEARCH = 12;

/**
 * @param {Desk} desk
 * @param {Clock} clock
 * @param {ClockStep} step
 */
function stepClock(desk, clock, step) {
  if (clock.tracker) return desk.attempt(`step ${clock.clock}`, () => desk.options.stepClock?.(clock, step));
  return desk.send(...stepRequest(clock, step));
}

/**
 * Going back and ending cannot be undone, so they ask first. The question lapses with its round.
 * @param {Desk} desk
 * @param {Clock} clock
 */
function clockControls(desk, clock) {
  const { t } = desk;
  const key = `confirm ${clock.clock} ${clock.round}`;
  /** @type {ClockStep | undefined} */
  const asked = desk.memory.get(key);
  const confirm = () => {
    desk.remember(key, undefined);
    if (asked) stepClock(desk, clock, asked);
  };
  return [
    el(
      "div",
      { class: "fc-row fc-steps", "data-guard": clock.round },
      button(t("clock.previous"), () => desk.remember(key, "previous"), { disabled: clock.round <= 1 }),
      button(t("clock.next"), () => stepClock(desk, clock, "next"), { class: "fc-primary" }),
      button(t("clock.end"), () => desk.remember(key, "end")),
    ),
    asked &&
      el(
        "div",
        { class: "fc-row fc-confirm" },
        el("p", { role: "alert" }, t(`clock.${asked}_question`, { round: clock.round })),
        button(t(`clock.${asked}_yes`), confirm, { class: "fc-primary" }),
        button(t("clock.no"), () => desk.remember(key, undefined)),
      ),
  ];
}

/**
 * @param {Desk} desk
 * @param {Clock} clock
 * @param {Token[]} tokens
 */
function clockCard(desk, clock, tokens) {
  const { t } = desk;
  const name = clock.name || t(clock.tracker ? "clock.combat" : "clock.chase");
  return el(
    "div",
    { class: "fc-card fc-clock", role: "group", "aria-label": name, "data-key": clock.clock },
    el(
      "div",
      { class: "fc-row fc-clock-head" },
      row(
        el("h2", {}, name),
        chip(t("clock.round", { round: clock.round }), "accent"),
        toggle(t("clock.chase"), clock.chase, (chase) => desk.send("round", { ...unchanged(clock), chase }), {
          title: t("clock.chase_help"),
        }),
      ),
      clock.tracker && !desk.options.stepClock ? hint(t("clock.in_tracker")) : clockControls(desk, clock),
    ),
    clock.chase && chartView(desk, clock),
    tokenTable(desk, tokens),
  );
}

/** @param {Desk} desk */
function newChaseForm(desk) {
  const { memory, t } = desk;
  const tokens = byName(desk, desk.mirror.tokens.values());
  const everyone = tokens.map(({ token }) => token);
  /** @type {string[]} */
  const chosen = memory.get("chase tokens") ?? [...(desk.options.sceneTokens?.() ?? everyone)];
  /** @param {string[]} ids */
  const choose = (ids) => desk.remember("chase tokens", ids);
  // Remembered, so that a second click or a retry starts the same chase and not another.
  if (!memory.has("chase id")) memory.set("chase id", `chase-${newId()}`);

  async function start() {
    const name = memory.get("chase name")?.trim() || t("clock.chase");
    const roster = chosen.filter((id) => everyone.includes(id));
    if (!(await desk.send("round", { clock: memory.get("chase id"), round: 1, name, tokens: roster })))
      return;
    for (const key of ["chase id", "chase name", "chase tokens"]) memory.delete(key);
    desk.remember("new chase", undefined);
  }

  return form(
    start,
    { class: "fc-card fc-new-chase" },
    el(
      "label",
      {},
      el("span", { class: "fc-label" }, t("chase.name")),
      textInput(desk, "chase name", { placeholder: t("clock.chase"), maxlength: 100 }),
    ),
    labelled(
      t("chase.runners"),
      row(
        tokens.map(({ token, name }) =>
          toggle(
            name,
            chosen.includes(token),
            (isIn) => choose(isIn ? [...chosen, token] : chosen.filter((id) => id !== token)),
            { "data-key": token },
          ),
        ),
      ),
    ),
    row(
      el("button", { type: "submit", class: "fc-primary" }, t("chase.start")),
      button(t("chase.all"), () => choose(everyone)),
      button(t("chase.nobody"), () => choose([])),
    ),
  );
}

/** @param {Desk} desk */
export function tableView(desk) {
  const { mirror, memory, t } = desk;
  const tokens = [...mirror.tokens.values()];
  /** @param {string | null} clock */
  const on = (clock) => tokens.filter((token) => token.clock === clock);
  const chasesFirst = [...mirror.clocks.values()].sort((a, b) => +a.tracker - +b.tracker);
  const idle = on(null);
  const isSearchable = tokens.length > TOKENS_WORTH_A_SEARCH || Boolean(memory.get("find"));
  return [
    el(
      "div",
      { class: "fc-row fc-toolbar" },
      opener(desk, "new chase", t("chase.new"), { class: "fc-opener fc-boxed" }),
      isSearchable &&
        textInput(desk, "find", {
          type: "search",
          placeholder: t("token.find"),
          "aria-label": t("token.find"),
        }),
    ),
    memory.has("new chase") && newChaseForm(desk),
    !chasesFirst.length && el("p", { class: "fc-empty" }, t(tokens.length ? "clock.none" : "token.none_yet")),
    ...chasesFirst.map((clock) => clockCard(desk, clock, on(clock.clock))),
    idle.length > 0 &&
      el("div", { class: "fc-card fc-idle" }, el("h2", {}, t("token.idle")), tokenTable(desk, idle)),
  ];
}
