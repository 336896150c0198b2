/** A chase at a glance: distance against round, beside the standings. */

import { el, svg } from "../client/dom.js";
import { hint } from "./controls.js";
import { lazy } from "./patch.js";

/** @import {Chart, Clock} from "../client/protocol.js" */
/** @import {Desk} from "./desk.js" */

/**
 * @typedef {object} Runner
 * @property {string} id
 * @property {string} name
 * @property {[column: number, metres: number][]} points
 * @property {number} total
 * @property {number} before Its total at the end of the round before.
 * @property {string | null} ink The class of its colour; null for one of the crowd.
 */

const INKS = 10;
/** Past this many rounds, the start of the chase is off the chart. */
const ROUNDS_KEPT = 50;
const MOST_ROUND_LABELS = 8;

/**
 * @param {Desk} desk
 * @param {Chart} chart
 * @returns {Runner[]}
 */
function runnersOf({ mirror }, chart) {
  const tokens = Object.keys(chart.tokens).flatMap((id) => mirror.tokens.get(id) ?? []);
  // Colours go to players' tokens first, and never depend on the standings, so that they do not change.
  tokens.sort((a, b) => +!a.owners.length - +!b.owners.length || a.token.localeCompare(b.token));
  return tokens.map(({ token: id, name }, index) => {
    /** @type {Runner["points"]} */
    const points = chart.tokens[id].flatMap((metres, at) => (metres === null ? [] : [[at + 1, metres]]));
    if (points.length && chart.rounds.length <= ROUNDS_KEPT) points.unshift([points[0][0] - 1, 0]);
    const total = points.at(-1)?.[1] ?? 0;
    const before = points.findLast(([column]) => column < chart.rounds.length)?.[1] ?? 0;
    return { id, name, points, total, before, ink: index < INKS ? `fc-ink-${index}` : null };
  });
}

/** @param {number} farthest A round distance between grid lines, for about four of them. */
function gridStep(farthest) {
  const magnitude = 10 ** Math.floor(Math.log10(farthest / 4));
  return magnitude * ([1, 2, 5].find((factor) => factor * magnitude * 4 >= farthest) ?? 10);
}

/**
 * Positions are percentages, so that the plot fills any width while its text keeps its size.
 * @param {Desk} desk
 * @param {number[]} rounds
 * @param {Runner[]} runners
 */
function plot({ words, t }, rounds, runners) {
  const farthest = Math.max(4, ...runners.map((runner) => runner.total));
  const step = gridStep(farthest);
  const lines = Math.ceil(farthest / step);
  /** @param {number} column */
  const x = (column) => (100 * column) / rounds.length;
  /** @param {number} metres */
  const y = (metres) => 100 - (100 * metres) / (lines * step);

  const grid = Array.from({ length: lines + 1 }, (_, index) => {
    const height = `${y(index * step)}%`;
    return [
      svg("line", { x2: "100%", y1: height, y2: height }),
      svg("text", { x: -8, y: height, dy: 4, "text-anchor": "end" }, words.metres(index * step)),
    ];
  });
  const every = Math.ceil(rounds.length / MOST_ROUND_LABELS);
  const labels = rounds.map(
    (round, index) =>
      (rounds.length - 1 - index) % every === 0 &&
      svg(
        "text",
        { x: `${x(index + 1)}%`, y: "100%", dy: 18, "text-anchor": "middle" },
        t("chart.round", { round }),
      ),
  );
  const crowdFirst = runners.toReversed();
  const curves = crowdFirst.map(({ points, ink }) =>
    svg("polyline", {
      class: `fc-curve ${ink ?? "fc-crowd"}`,
      points: points.map(([column, metres]) => `${x(column)},${y(metres)}`).join(" "),
    }),
  );
  const heads = crowdFirst.map(
    ({ name, points, total, ink }) =>
      ink &&
      svg(
        "circle",
        { class: `fc-head ${ink}`, cx: `${x(points.at(-1)?.[0] ?? 0)}%`, cy: `${y(total)}%`, r: 4 },
        svg("title", {}, name),
      ),
  );
  return svg(
    "svg",
    { role: "img", "aria-label": t("chart.title") },
    grid,
    labels,
    svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, curves),
    heads,
  );
}

/**
 * @param {Desk} desk
 * @param {Runner[]} runners
 */
function standings({ words, t }, runners) {
  const ranked = runners.toSorted((a, b) => b.total - a.total);
  const [leader] = ranked;
  const leadBefore = Math.max(...runners.map((runner) => runner.before));
  const shown = ranked.filter((runner) => runner.ink || runner === leader);
  /** @param {Runner} runner */
  const line = ({ id, name, total, before, ink }) => {
    const behind = leader.total - total;
    const gained = Math.round((leadBefore - before - behind) * 100) / 100;
    const trend = gained > 0 ? "gaining" : "losing";
    const meaning = t(`chart.${trend}`, { metres: words.metres(Math.abs(gained)) });
    return el(
      "li",
      { "data-key": id },
      svg(
        "svg",
        { "aria-hidden": "true" },
        svg("line", { class: `fc-curve ${ink ?? "fc-crowd"}`, x2: "100%", y1: 4, y2: 4 }),
      ),
      el("span", { class: "fc-name" }, name),
      el("span", {}, words.metres(total)),
      el(
        "span",
        {
          class: `fc-trend fc-${trend}`,
          ...(gained && { role: "img", "aria-label": meaning, title: meaning }),
        },
        gained !== 0 && `${gained > 0 ? "▲" : "▼"} ${words.number(Math.abs(gained))}`,
      ),
    );
  };
  return el(
    "div",
    {},
    el("ol", { class: "fc-standings", "aria-label": t("chart.standings") }, shown.map(line)),
    shown.length < ranked.length &&
      hint(t("chart.others", { count: ranked.length - shown.length })),
    hint(t("chart.key")),
  );
}

/**
 * @param {Desk} desk
 * @param {Clock} clock
 */
export function chartView(desk, { clock }) {
  /** @type {Chart | undefined} */
  const chart = desk.ask(`chart ${clock}`, "chart", { clock }).result;
  if (!chart) return null;
  return lazy(el("div", { class: "fc-chart" }), [chart], () => {
    const runners = runnersOf(desk, chart);
    if (!runners.length) return null;
    return [el("div", { class: "fc-plot" }, plot(desk, chart.rounds, runners)), standings(desk, runners)];
  });
}
