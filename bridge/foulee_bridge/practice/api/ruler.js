/** The base class of token rulers, and the waypoints that its four methods are given. */
import { actionOf, completePath, costFunction, measure } from "./paths.js";
import { game, quirks } from "./session.js";
import { Strict } from "./strict.js";

/** @param {number} value @param {Intl.NumberFormatOptions} [options] */
const show = (value, options) =>
  value.toLocaleString(game.i18n.lang, { maximumFractionDigits: 2, ...options });
/** @param {number} value */
const signed = (value) => show(value, { signDisplay: "always" });

export class TokenRuler extends Strict {
  static WAYPOINT_LABEL_TEMPLATE = "templates/hud/waypoint-label.hbs";
  #token;

  /** @param {Data} token the placeable */
  constructor(token) {
    super();
    this.#token = token;
  }

  get token() {
    return this.#token;
  }

  /** @param {Data} waypoint @returns {Data} */
  _getSegmentStyle(waypoint) {
    if (!waypoint.actionConfig.visualize) return { width: 0 };
    return { width: 4, color: game.users.get(waypoint.userId)?.color ?? 0, alpha: 1 };
  }

  /** @param {Data} waypoint @param {Data} _offset @returns {Data} */
  _getGridHighlightStyle(waypoint, _offset) {
    if (waypoint.unreachable || !waypoint.actionConfig.visualize) return { alpha: 0 };
    return { color: game.users.get(waypoint.userId)?.color ?? 0, alpha: 0.5 };
  }

  /** @param {Data} waypoint @returns {Data} */
  _getWaypointStyle(waypoint) {
    if (!waypoint.explicit && waypoint.next && waypoint.previous) return { radius: 0 };
    return { radius: 6, color: game.users.get(waypoint.userId)?.color ?? 0, alpha: 1 };
  }

  /** @param {Data} waypoint @param {Data} state @returns {Data | undefined} */
  _getWaypointLabelContext(waypoint, state) {
    const { previous, next, measurement, elevation, action } = waypoint;
    state.hasElevation ||= elevation !== 0;
    if (!previous) state.previousElevation = elevation;
    if (!previous || !waypoint.actionConfig.visualize) return undefined;
    const isAtAWall = next?.unreachable && !waypoint.unreachable;
    if (!waypoint.explicit && next?.action === action && !isAtAWall) return undefined;
    const { units, size } = this.token.document.parent.grid;
    const climbed = elevation - state.previousElevation;
    state.previousElevation = elevation;
    /** @param {string} key */
    const delta = (key) => (waypoint.index >= 2 ? signed(measurement.backward[key]) : undefined);
    return {
      action: waypoint.actionConfig,
      cssClass: [waypoint.hidden && "secret", waypoint.unreachable && "unreachable", !next && "last"]
        .filter(Boolean)
        .join(" "),
      secret: waypoint.hidden,
      units,
      uiScale: size / 100,
      position: { ...waypoint.center },
      distance: { total: show(measurement.distance), delta: delta("distance") },
      cost: {
        total: Number.isFinite(measurement.cost) ? show(measurement.cost) : "∞",
        units,
        delta: delta("cost"),
      },
      elevation: {
        total: signed(elevation),
        delta: climbed ? signed(climbed) : undefined,
        icon: "fa-solid fa-arrows-up-down",
        hidden: !state.hasElevation,
      },
    };
  }
}

/**
 * Recorded history comes first and counts in the totals. Intermediate steps are met only by the grid
 * highlight, and a quirk says whether the chain of `previous` and `next` runs through them.
 * @param {Data} token the document @param {Data[]} planned from the token's position @param {string} userId
 * @returns {Data[]}
 */
export function rulerWaypoints(token, planned, userId) {
  /** @type {Data[]} */
  const history = token.movementHistory;
  const start = history.length ? { ...planned[0], action: "displace" } : planned[0];
  const stages = [
    ...history.filter((point) => !point.intermediate).map((point) => ({ ...point, stage: "passed" })),
    ...[start, ...planned.slice(1)].map((point) => ({
      ...point,
      stage: "planned",
      movementId: null,
      userId,
    })),
  ];
  const path = completePath(token, stages);
  const measured = measure(token, path, costFunction(token)).waypoints;
  /** @type {Data | null} */
  let previous = null;
  let index = 0;
  return path.map((point, step) => {
    const { stage, movementId, userId, unreachable = false } = /** @type {Data} */ (stages[index]);
    const { x, y } = token.getCenterPoint(point);
    const since = (/** @type {string} */ key) => measured[step][key] - (previous?.measurement[key] ?? 0);
    const backward = previous && {
      distance: since("distance"),
      cost: since("cost"),
      spaces: since("spaces"),
    };
    /** @type {Data} */
    const waypoint = {
      ...point,
      stage,
      movementId,
      userId,
      unreachable,
      index,
      previous,
      next: null,
      hidden: token.hidden,
      actionConfig: actionOf(point),
      center: { x, y },
      size: token.getSize(point),
      cost: since("cost"),
      ray: previous && { A: previous.center, B: { x, y } },
      measurement: { ...measured[step], backward },
    };
    if (point.intermediate && !quirks.rulerLinksSteps) return waypoint;
    if (previous) previous.next = waypoint;
    previous = waypoint;
    if (!point.intermediate) index++;
    return waypoint;
  });
}
