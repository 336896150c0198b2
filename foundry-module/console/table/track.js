/** In a game whose rounds are cut into parts: when each token's move ends, the first to arrive on top. */

import { el } from "../../client/dom.js";
import { div, hint } from "../kit/controls.js";

/** @import {Child} from "../../client/dom.js" */
/** @import {Token} from "../../client/protocol.js" */
/** @import {App} from "../kit/app.js" */

const MARKS = 5;

/** @type {(app: App, tokens: Token[]) => Child} */
export function trackView({ mirror, words, t }, tokens) {
  const track = mirror.catalogue?.track;
  if (!track || !tokens.length) return null;
  /** @type {(token: Token) => number} */
  const endOf = (token) => Reflect.get(token, track.field) ?? 0;
  const length = Math.max(...tokens.map((token) => Math.max(Reflect.get(token, track.length), endOf(token))));
  const moved = tokens.filter(endOf).sort((a, b) => endOf(a) - endOf(b));
  /** @type {(part: number) => string} */
  const share = (part) => `${(100 * part) / length}%`;
  const lanes = moved.map((token) => {
    const rank = moved.findIndex((other) => endOf(other) === endOf(token)) + 1;
    const bar = el("span", { class: "fc-lane" }, el("span", { style: `width: ${share(endOf(token))}` }));
    const name = el("span", { class: "fc-name" }, `${rank}. ${token.label}`);
    return el("li", { "data-key": token.token }, name, bar, el("strong", {}, words.number(endOf(token))));
  });
  const marks = new Set(Array.from({ length: MARKS + 1 }, (_, at) => Math.round((at * length) / MARKS)));
  const numbers = [...marks].map((mark) => el("span", { style: `left: ${share(mark)}` }, words.number(mark)));
  const title = t("track.title", { unit: t(`column.${track.field}`).toLowerCase() });
  const still = tokens.filter((token) => !endOf(token)).map(({ label }) => label);
  const scale = el("li", { "aria-hidden": "true" }, el("span"), el("span", { class: "fc-scale" }, numbers));
  return div(
    "fc-track",
    el("h3", {}, title),
    lanes.length > 0 && el("ol", { "aria-label": title }, lanes, scale),
    still.length > 0 && hint(t("track.still", { names: still.join(", ") })),
  );
}
