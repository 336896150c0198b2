/** Works out the movement object of a token's next leg: the part of its path up to the first checkpoint. */
import { randomID } from "../common/utils.js";
import {
  applyRegions,
  completePath,
  costFunction,
  fillIn,
  measure,
  positionOf,
  samePosition,
  stopAtWalls,
} from "./paths.js";
import { game, isV14, quirks } from "./session.js";

/** @param {Data} token @param {Waypoint[]} before @param {Waypoint[]} waypoints @param {Data} stamp */
function section(token, before, waypoints, stamp) {
  const result = measure(token, [...before, ...waypoints], costFunction(token));
  const start = result.waypoints[Math.max(before.length - 1, 0)];
  const totals = ["distance", "cost", "spaces", "diagonals"].map((key) => [key, result[key] - start[key]]);
  const costAt = (/** @type {number} */ index) => result.waypoints[before.length + index].backward?.cost ?? 0;
  return {
    waypoints: waypoints.map((waypoint, index) => ({ ...waypoint, ...stamp, cost: costAt(index) })),
    ...Object.fromEntries(totals),
  };
}

/** @param {Data} token */
function isRecorded(token) {
  /** @param {Data} combat */
  const counts = (combat) => combat.active && combat.started && combat.getCombatantsByToken(token).length > 0;
  return game.combats.some(counts);
}

/**
 * The path from where the token stands, after walls and regions.
 * @param {Data} token @param {Data[]} waypoints @param {Data} constrainOptions
 */
export function resolvePath(token, waypoints, { ignoreWalls }) {
  const asked = fillIn(token, [{}, ...waypoints.filter((waypoint) => !waypoint.intermediate)]);
  // Only a token that is drawn knows about walls.
  const [path, constrained] = token.rendered && !ignoreWalls ? stopAtWalls(token, asked) : [asked, false];
  return { asked, path: applyRegions(token, path), constrained };
}

/**
 * @param {Data} token @param {Data[]} waypoints @param {Data} options
 * @param {Data | null} previous the leg that this one continues
 * @returns {Data | null} null where the token would not move
 */
export function planLeg(token, waypoints, options, previous) {
  const constrainOptions = { ignoreWalls: false, ignoreCost: false, ...options.constrainOptions };
  const { path, constrained } = resolvePath(token, waypoints, constrainOptions);
  const [origin] = path;
  if (path.every((waypoint) => samePosition(waypoint, origin))) return null;
  if (isV14 && !path.every(({ level }) => token.parent.levels.has(level))) return null;
  path[path.length - 1].checkpoint = true;
  const end = path.findIndex((waypoint, index) => index > 0 && waypoint.checkpoint);
  /** @type {(part: Waypoint[], expand: boolean) => Waypoint[]} */
  const after = (part, expand) => (expand ? completePath(token, part) : part).slice(1);

  const id = (isV14 && !previous && options.id) || randomID();
  const subpath = isV14 ? { subpathId: previous?.subpathId ?? id } : {};
  const stamp = { userId: game.userId, movementId: id, ...subpath };
  const recorded = section(token, [], token.movementHistory, {});
  const earlier = previous && !previous.recorded ? [previous.history.unrecorded, previous.passed] : [];
  const unrecorded = section(
    token,
    [],
    earlier.flatMap((part) => part.waypoints),
    {},
  );
  const before = [...recorded.waypoints, ...unrecorded.waypoints, { ...origin, action: "displace" }];
  const passed = section(token, before, after(path.slice(0, end + 1), quirks.passedHasIntermediates), stamp);
  const rest = after(path.slice(end), quirks.pendingHasIntermediates);
  const { waypoints: _, ...history } = section(token, [], before, {});
  const { method = "api", autoRotate = false, showRuler = method === "dragging" } = options;
  const { split = false, terrainOptions = {}, measureOptions = {} } = options;
  return {
    id,
    chain: previous ? [...previous.chain, previous.id] : (options.chain ?? []),
    origin: positionOf(origin),
    destination: positionOf(path[end]),
    passed,
    pending: section(token, [...before, ...passed.waypoints], rest, quirks.pendingHasIds ? stamp : {}),
    history: { recorded, unrecorded, ...history },
    recorded: !options.isUndo && isRecorded(token),
    constrained,
    constrainOptions,
    method,
    autoRotate,
    showRuler,
    ...(isV14 ? { ...subpath, split, terrainOptions, measureOptions } : {}),
  };
}

/**
 * The token's recorded history once this leg is over.
 * @param {Data} token @param {Data} leg @returns {Waypoint[]}
 */
export function historyAfter(token, leg) {
  const history = token.movementHistory;
  if (!leg.recorded) return history;
  const start = {
    ...leg.passed.waypoints[0],
    ...leg.origin,
    action: "displace",
    cost: 0,
    intermediate: false,
  };
  const joined = history.length > 0 && samePosition(history.at(-1), leg.origin);
  return [...history, ...(joined ? [] : [start]), ...leg.passed.waypoints];
}
