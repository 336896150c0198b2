/** Who is how far behind, and who is gaining. */

import { el } from "../../client/dom.js";
import { chip, hint } from "../kit/controls.js";

/** @import {Child} from "../../client/dom.js" */
/** @import {Chase, Chaser} from "../../client/protocol.js" */
/** @import {App} from "../kit/app.js" */

const GAPS_SHOWN = 12;

/** @type {(app: App, gained: number | null, texts: string) => HTMLElement} */
export function trend({ words, t }, gained, texts) {
  if (!gained) return el("span", { class: "fc-trend" });
  const [way, arrow] = gained > 0 ? ["gaining", "▲"] : ["losing", "▼"];
  const title = t(`${texts}.${way}`, { metres: Math.abs(gained) });
  const look = { class: `fc-trend fc-${way}`, role: "img", "aria-label": title, title };
  return el("span", look, `${arrow} ${words.number(Math.abs(gained))}`);
}

/** @type {(app: App, chaser: Chaser) => HTMLElement} */
export const gainOf = (app, { gained, last_round: isLast }) =>
  trend(app, gained, isLast ? "pursuit.last_round" : "pursuit");

/** @type {(app: App, chase: Chase) => Child} Says so, while every arrow is last round's. */
function periodOf({ t }, { tokens }) {
  const shown = Object.values(tokens).filter(({ gained }) => gained);
  return shown.length > 0 && shown.every((each) => each.last_round) && hint(t("pursuit.last_round.key"));
}

/** @type {(app: App, chase: Chase, token: string) => HTMLElement} Its place in the pursuit, in a word. */
export function gapOf(app, chase, token) {
  const { quarry, gap, caught, after } = chase.tokens[token];
  if (quarry) return chip(app.t("pursuit.quarry"), "accent");
  const title = after && app.t("pursuit.behind", { gap, name: app.labelOf(after) });
  return el("strong", { class: caught ? "fc-gap fc-bad" : "fc-gap", title }, app.words.value("metres", gap));
}

/** @type {(chase?: Chase) => string[]} */
export const pursuersOf = (chase) =>
  Object.entries(chase?.tokens ?? {}).flatMap(([token, { gap }]) => (gap === null ? [] : [token]));

/** @type {(app: App, chase: Chase) => Child} Every gap, in little room. A rider has its carrier's. */
export function gapList(app, chase) {
  const pursuers = pursuersOf(chase).filter((token) => !chase.tokens[token].carrier);
  const items = pursuers.slice(0, GAPS_SHOWN).map((token) => {
    const gap = [gapOf(app, chase, token), gainOf(app, chase.tokens[token])];
    return el("li", { "data-key": token }, el("span", { class: "fc-name" }, app.labelOf(token)), gap);
  });
  const count = pursuers.length - items.length;
  const list = el("ul", { class: "fc-gaps", "aria-label": app.t("pursuit.gaps") }, items);
  const others = count > 0 && hint(app.t("pursuit.others", { count }));
  return items.length > 0 && [list, others, periodOf(app, chase)];
}
