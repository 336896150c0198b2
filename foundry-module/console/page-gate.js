/** What the bridge's page shows until it has a world: pairing, the choice of world, or how to install. */

import { el } from "../client/dom.js";
import { button, chip, form, hint, row, textInput } from "./controls.js";
import { outageBanner } from "./status.js";

/** @import {World} from "../client/protocol.js" */
/** @import {Desk} from "./desk.js" */

/**
 * @typedef {object} Gate
 * @property {boolean} isPaired
 * @property {World[] | null} worlds Null until the bridge has listed them.
 * @property {(code: string) => void} pair
 * @property {(world: string) => void} enter
 */

/** @param {string} text */
const command = (text) => el("code", {}, text);

/**
 * @param {Desk} desk
 * @param {Gate} gate
 */
function pairing(desk, { pair }) {
  const { t, link } = desk;
  const code = desk.memory.get("code")?.trim();
  return [
    el("h2", {}, t("gate.pair")),
    el("p", {}, t("gate.pair_help"), command("foulee pair")),
    form(
      () => code && pair(code),
      { class: "fc-row" },
      el(
        "label",
        {},
        el("span", { class: "fc-label" }, t("gate.code")),
        textInput(desk, "code", { autocapitalize: "characters", spellcheck: "false", required: true }),
      ),
      el("button", { type: "submit", class: "fc-primary" }, t("gate.submit")),
    ),
    el("p", { class: "fc-problem", role: "alert" }, link.status.state === "refused" && t("gate.refused")),
  ];
}

/** @param {Desk} desk */
function installation({ t }) {
  return el(
    "ol",
    {},
    el("li", {}, t("gate.install"), command("foulee install-module")),
    el("li", {}, t("gate.enable")),
    el("li", {}, t("gate.connect"), command("foulee pair")),
  );
}

/**
 * @param {Desk} desk
 * @param {World[]} worlds
 * @param {Gate} gate
 */
function worldChoice({ t }, worlds, { enter }) {
  return [
    el("h2", {}, t("gate.worlds")),
    ...worlds.map(({ world, title, connected }) =>
      row(
        button(title || world, () => enter(world), { "data-key": world }),
        connected && chip(t("status.foundry"), "good"),
      ),
    ),
  ];
}

/**
 * @param {Desk} desk
 * @param {Gate} gate
 */
export function gateView(desk, gate) {
  const { t } = desk;
  const { state, code } = desk.link.status;
  let content;
  if (!gate.isPaired)
    content = [...pairing(desk, gate), el("h3", {}, t("gate.first_time")), installation(desk)];
  else if (!gate.worlds) content = [hint(t("status.connecting"))];
  else if (gate.worlds.length) content = worldChoice(desk, gate.worlds, gate);
  else content = [el("h2", {}, t("gate.no_world")), installation(desk), hint(t("gate.waiting"))];
  const isUnreachable = code && code !== "no_world" && state !== "refused";
  return [isUnreachable && outageBanner(desk), el("div", { class: "fc-card fc-gate" }, content)];
}
