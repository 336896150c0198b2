/** A chase at a glance: distance against round, beside the standings. The core lays it out, in percent. */

import { el, svg } from "../../client/dom.js";
import { div, hint } from "../kit/controls.js";
import { lazy } from "../kit/patch.js";

/** @import {Child} from "../../client/dom.js" */
/** @import {Clock, Plot, PlotLine} from "../../client/protocol.js" */
/** @import {App} from "../kit/app.js" */

/** @param {PlotLine} line */
const inkOf = ({ ink }) => (ink === null ? "fc-crowd" : `fc-ink-${ink}`);

/** @type {(app: App, plot: Plot) => SVGElement} It fills any width, while its text keeps its size. */
function drawing({ words, t }, { grid, labels, lines }) {
  const rules = grid.map(([metres, y]) => [
    svg("line", { x2: "100%", y1: `${y}%`, y2: `${y}%` }),
    svg("text", { x: -8, y: `${y}%`, dy: 4, "text-anchor": "end" }, words.metres(metres)),
  ]);
  const rounds = labels.map(([round, x]) =>
    svg("text", { x: `${x}%`, y: "100%", dy: 18, "text-anchor": "middle" }, t("chart.round", { round })),
  );
  const crowdFirst = lines.toSorted((a, b) => +(a.ink !== null) - +(b.ink !== null));
  const curves = crowdFirst.map((line) =>
    svg("polyline", { class: `fc-curve ${inkOf(line)}`, points: line.points.join(" ") }),
  );
  const heads = lines.map((line) => {
    const [x, y] = line.points.at(-1) ?? [];
    const dot = { class: `fc-head ${inkOf(line)}`, cx: `${x}%`, cy: `${y}%`, r: 4 };
    return line.ink !== null && svg("circle", dot, svg("title", {}, line.name));
  });
  const stretched = svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, curves);
  return svg("svg", { role: "img", "aria-label": t("chart.title") }, rules, rounds, stretched, heads);
}

/** @type {(app: App, line: PlotLine) => HTMLElement} */
function standing({ words, t }, line) {
  const { token, name, position, gained } = line;
  const [trend, arrow] = gained > 0 ? ["gaining", "▲"] : ["losing", "▼"];
  const title = t(`chart.${trend}`, { metres: Math.abs(gained) });
  const look = { class: `fc-trend fc-${trend}`, ...(gained && { role: "img", "aria-label": title, title }) };
  const sample = svg("line", { class: `fc-curve ${inkOf(line)}`, x2: "100%", y1: 4, y2: 4 });
  return el(
    "li",
    { "data-key": token },
    svg("svg", { "aria-hidden": "true" }, sample),
    el("span", { class: "fc-name" }, name),
    el("span", {}, words.metres(position)),
    el("span", look, gained !== 0 && `${arrow} ${words.number(Math.abs(gained))}`),
  );
}

/** @type {(app: App, clock: Clock) => Child} */
export function chartView(app, { clock }) {
  const { t } = app;
  /** @type {Plot | undefined} */
  const plot = app.ask(`chart ${clock}`, "plot", { clock }).result;
  if (!plot?.lines.length) return null;
  return lazy(div("fc-chart"), [plot], () => {
    const listed = plot.lines.filter(({ ink }, rank) => ink !== null || rank === 0);
    const count = plot.lines.length - listed.length;
    const items = listed.map((line) => standing(app, line));
    const list = el("ol", { class: "fc-standings", "aria-label": t("chart.standings") }, items);
    const notes = [count > 0 && hint(t("chart.others", { count })), hint(t("chart.key"))];
    return [div("fc-plot", drawing(app, plot)), el("div", {}, list, notes)];
  });
}
