/** What the bridge says of an imaginary move. */

import { el, paragraph } from "../client/dom.js";
import { chip, hint } from "./controls.js";

/** @import {Child} from "../client/dom.js" */
/** @import {Lane, Leg, WhatIf} from "../client/protocol.js" */
/** @import {Desk} from "./desk.js" */

const BANDS_SHOWN = 12;

/**
 * @param {Desk} desk
 * @param {Lane} lane
 */
function bandTable({ words, t }, lane) {
  /** @type {[name: string, cells: string[] | undefined][]} */
  const offered = [
    ["up_to", lane.to.map(words.metres)],
    ["difficulty", lane.difficulty?.map(words.number)],
    ["gait", lane.gait?.map(words.gait)],
    ["stance", lane.stance?.map(words.stance)],
    ["target", lane.target?.map(words.number)],
    ["chance", lane.chance.map((chance) => (chance === null ? "–" : words.percent(chance)))],
  ];
  const columns = offered.filter(([, cells]) => cells);
  const headings = columns.map(([name]) => el("th", { scope: "col" }, t(`column.${name}`)));
  /** @type {(metres: number, band: number) => HTMLElement} */
  const line = (_metres, band) => el("tr", {}, ...columns.map(([, cells]) => el("td", {}, cells?.[band])));
  return el(
    "table",
    { class: "fc-bands" },
    el("thead", {}, el("tr", {}, headings)),
    el("tbody", {}, lane.to.slice(0, BANDS_SHOWN).map(line)),
  );
}

/**
 * @param {Desk} desk
 * @param {WhatIf} answer
 * @param {Leg} leg
 * @returns {Child}
 */
export function answerView(desk, { verdict, token, bands }, leg) {
  const { words, t } = desk;
  const { prompt } = verdict;
  const { travel } = bands;
  const lanes = bands.modes[bands.pooled ? "all" : leg.mode]?.lanes ?? {};
  const lane = lanes[leg.terrain ?? 0] ?? lanes[0];
  const roll = token.rolls.at(-1);
  return [
    paragraph(
      { class: "fc-verdict" },
      prompt ? words.summary(prompt) : t("what_if.free", { metres: words.metres(verdict.granted) }),
    ),
    prompt &&
      el("ul", { class: "fc-reasons" }, ...words.reasons(prompt).map((reason) => el("li", {}, reason))),
    verdict.cut && hint(t("prompt.cut")),
    prompt?.chance != null && chip(t("prompt.chance", { chance: words.percent(prompt.chance) }), "accent"),
    roll && paragraph({ class: "fc-summary" }, words.result(roll)),
    lane?.to.length > 0 && bandTable(desk, lane),
    travel &&
      hint(
        t("what_if.travel", {
          metres: words.metres(leg.metres),
          time: words.duration(leg.metres / travel.m_per_s),
          gait: words.gait(travel.gait),
        }),
      ),
  ];
}
