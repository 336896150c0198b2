/** An opened token: every override that the catalogue offers for it. */

import { el } from "../client/dom.js";
import { unchanged } from "../client/facts.js";
import { button, hint, labelled, labelledSegments, numberField, row, textInput, toggle } from "./controls.js";
import { rollView } from "./rolls.js";

/** @import {Token} from "../client/protocol.js" */
/** @import {Desk} from "./desk.js" */
/** @typedef {(action: string, fields?: object, rev?: number) => Promise<boolean>} Overrule */

/**
 * A row of choices for each thing that can be pinned, null being "automatic".
 * @param {Desk} desk
 * @param {Record<string, string[]> | null | undefined} pins
 * @param {Record<string, string | null>} current
 * @param {(pin: Record<string, string | null>) => unknown} onPin
 */
export function pinControls({ words, t }, pins, current, onPin) {
  const free = Object.fromEntries(Object.keys(pins ?? {}).map((field) => [field, null]));
  return Object.entries(pins ?? {}).map(([field, choices]) =>
    labelledSegments({
      label: t(`column.${field}`),
      values: [null, ...choices],
      current: current[field] ?? null,
      name: (choice) =>
        choice ? (words.lookUp(`terms.${field}.${choice}`) ?? choice) : t("token.automatic"),
      onPick: (choice) => onPin({ ...free, ...current, [field]: choice }),
    }),
  );
}

/**
 * @param {Desk} desk
 * @param {Token} token
 * @param {Overrule} overrule
 */
function speeds(desk, token, overrule) {
  const { words, t } = desk;
  /** @type {(mode: string, kind: "pace" | "rate", value: number | undefined) => HTMLElement} */
  const field = (mode, kind, value) =>
    numberField(desk, {
      key: `token ${token.token} ${kind} ${mode}`,
      label: t(`token.${kind}_of`, { mode: words.mode(mode) }),
      bare: true,
      value,
      optional: kind === "rate",
      subject: token,
      onSubmit: (metres, rev) => overrule(`set_${kind}`, { mode, metres }, rev),
    });
  return el(
    "div",
    { class: "fc-speeds" },
    el("span"),
    el("span", { class: "fc-label" }, t("token.pace")),
    el("span", { class: "fc-label" }, t("token.rate")),
    desk.mirror.catalogue?.modes.map((mode) => [
      el("span", {}, words.mode(mode)),
      mode === "jump" ? el("span") : field(mode, "pace", token.pace?.[mode] ?? 0),
      field(mode, "rate", token.rates?.[mode]),
    ]),
    hint(t("token.speeds_help")),
  );
}

/**
 * @param {Desk} desk
 * @param {Token} token
 * @param {Overrule} overrule
 */
function breath(desk, token, overrule) {
  const { memory, words, t } = desk;
  const key = `token ${token.token} breath`;
  const stamina = memory.get(`${key} stamina`) ?? false;
  return labelled(
    t("breath.title"),
    numberField(desk, {
      key,
      label: t("breath.total"),
      submit: t("breath.start"),
      whole: true,
      subject: token,
      extra: [
        el(
          "label",
          {},
          el("span", { class: "fc-label" }, t("breath.bonus")),
          textInput(desk, `${key} bonus`, { inputmode: "decimal", placeholder: "0" }),
        ),
        toggle(t("breath.stamina"), stamina, (pressed) => desk.remember(`${key} stamina`, pressed)),
      ],
      async onSubmit(total, rev) {
        const bonus = words.parseNumber(memory.get(`${key} bonus`)?.trim() || "0");
        if (bonus !== null) return overrule("start_breath", { total, bonus, stamina }, rev);
        desk.say({ error: t("field.number", { label: t("breath.bonus") }) });
        return false;
      },
    }),
  );
}

/**
 * Foundry's tracker keeps the roster of a combat; that of a chase is the console's.
 * @param {Desk} desk
 * @param {Token} token
 */
function rosterButtons(desk, { token }) {
  return [...desk.mirror.clocks.values()]
    .filter((clock) => !clock.tracker)
    .map((clock) => {
      const others = clock.tokens.filter((id) => id !== token);
      const isIn = others.length < clock.tokens.length;
      const label = desk.t(isIn ? "token.leave" : "token.join", {
        clock: clock.name || desk.t("clock.chase"),
      });
      const tokens = isIn ? others : [...others, token];
      return button(label, () => desk.send("round", { ...unchanged(clock), tokens }), {
        "data-key": clock.clock,
      });
    });
}

/**
 * @param {Desk} desk
 * @param {Token} token
 */
export function tokenEditor(desk, token) {
  const { t } = desk;
  const { actions = [], pins } = desk.mirror.catalogue ?? {};
  /** @type {Overrule} */
  const overrule = (action, fields = {}, rev = token.rev) =>
    desk.override({ action, token: token.token, rev, ...fields });
  /** @type {(action: string, applies: unknown) => HTMLElement | null} */
  const act = (action, applies) =>
    applies && actions.includes(action) ? button(t(`token.${action}`), () => overrule(action)) : null;
  const isOnClock = token.clock !== null;

  return el(
    "div",
    { class: "fc-editor", role: "group", "aria-label": token.name, "data-guard": token.token },
    row(
      toggle(t("token.exempt"), token.exempt, (exempt) => overrule("exempt", { exempt })),
      act("take_back", token.drags.length),
      act("restart", isOnClock),
      act("trip", isOnClock && !token.tripped),
      act("end_drowning", token.drowning),
      act("end_fatigue", token.fatigue),
      act("end_breath", token.breath != null),
      rosterButtons(desk, token),
    ),
    token.rolls.length > 0 &&
      labelled(
        t("token.rolls"),
        el(
          "ul",
          {},
          token.rolls.map((roll) => rollView(desk, roll, "token")),
        ),
      ),
    el(
      "div",
      { class: "fc-halves" },
      actions.includes("set_pace") && speeds(desk, token, overrule),
      el(
        "div",
        { class: "fc-stack" },
        numberField(desk, {
          key: `token ${token.token} modifier`,
          label: t("token.modifier"),
          value: token.modifier,
          whole: true,
          signed: true,
          optional: true,
          subject: token,
          onSubmit: (value, rev) => overrule("set_modifier", { value: value ?? 0 }, rev),
        }),
        actions.includes("start_breath") && breath(desk, token, overrule),
        pinControls(desk, pins, token.pin ?? {}, (pin) => desk.send("pin", { token: token.token, ...pin })),
      ),
    ),
  );
}
