/** Draws a dragged token's ruler from the four methods of whichever ruler class is configured. */
import { rulerWaypoints } from "../api/ruler.js";
import { css } from "../api/pixi.js";
import { canvas, game } from "../api/session.js";
import { anchorOf } from "../api/paths.js";
import { byId, html, svg } from "../common/dom.js";
import { pointList } from "./board.js";
import { toBoard } from "./view.js";

/**
 * What the core template shows: the cost rather than the distance, and nothing of any extra field. It is
 * laid out in the scene's pixels, and so grows and shrinks with the map.
 * @param {Data} context
 */
function drawLabel({ cssClass, position, cost, elevation, units, uiScale }) {
  const { x, y } = toBoard(position);
  const label = html(
    "div",
    { class: `waypoint-label ${cssClass}` },
    html("span", { class: "total-measurement" }, `${cost.total} ${cost.units}`),
    cost.delta && html("span", { class: "delta-measurement" }, ` (${cost.delta})`),
    !elevation.hidden && html("span", { class: "total-elevation" }, ` ↕ ${elevation.total} ${units}`),
  );
  byId("measurement").append(label);
  label.style.scale = `${uiScale * canvas.stage.scale.x}`;
  const { width, height } = label.getBoundingClientRect();
  const left = Math.max(0, Math.min(x - width / 2, byId("board").clientWidth - width));
  const above = y - height - 16;
  Object.assign(label.style, { left: `${left}px`, top: `${above < 0 ? y + 16 : above}px` });
}

export function clearRulers() {
  byId("rulers").replaceChildren();
  byId("measurement").replaceChildren();
}

/** @param {Data} token the placeable @param {Data[]} path */
export function drawRuler({ ruler, document }, path) {
  if (!ruler) return;
  const { grid } = document.parent;
  const state = {};
  const [spaces, lines] = [svg("g"), svg("g")];
  byId("rulers").append(spaces, lines);
  let turn = null;
  for (const waypoint of rulerWaypoints(document, path, game.userId)) {
    if (!grid.isGridless) {
      const offset = { ...grid.getOffset(anchorOf(grid, /** @type {Waypoint} */ (waypoint))), k: 0 };
      const { color, alpha = 0.5 } = ruler._getGridHighlightStyle(waypoint, offset);
      spaces.append(
        svg("polygon", { points: pointList(grid.getVertices(offset)), fill: css(color), opacity: alpha }),
      );
    }
    if (waypoint.intermediate) continue;
    if (turn) {
      const { width, color, alpha = 1 } = ruler._getSegmentStyle(waypoint);
      const points = pointList([turn.center, waypoint.center]);
      const dashes = waypoint.unreachable ? "4 8" : null;
      const style = { stroke: css(color), "stroke-width": width, opacity: alpha, "stroke-dasharray": dashes };
      lines.append(svg("polyline", { points, ...style }));
    }
    turn = waypoint;
    const { radius, color, alpha = 1 } = ruler._getWaypointStyle(waypoint);
    const { x: cx, y: cy } = waypoint.center;
    if (radius)
      lines.append(svg("circle", { cx, cy, r: (radius * grid.size) / 20, fill: css(color), opacity: alpha }));
    const context = ruler._getWaypointLabelContext(waypoint, state);
    if (context) drawLabel(context);
  }
}
