/** Carries out the core's orders on the map, each once. */
import { tokenOf } from "../foundry/documents.js";
import { notify, say } from "../foundry/text.js";
import { hasStatus } from "../foundry/versions.js";
import { backlog, report } from "../link/backlog.js";
import { link } from "../link/link.js";
import { onwards, partPath, sameSpot, standing, toWaypoints } from "../measure/path.js";
import { book } from "./booking.js";
import { go } from "./journeys.js";
import { begin, drags } from "./record.js";

/** @import { Order } from "../../client/protocol.js" */
/** @import { Waypoint } from "../measure/legs.js" */
/** @import { Spot } from "../measure/path.js" */
/** @import { Drag } from "./record.js" */

/** @type {Map<string, {id: string, isDone: boolean}>} By token: the last order that this tab took. */
const taken = new Map();

export function awaitOrders() {
  link.onRelay("order", async ({ token: uuid, order }) => {
    const token = tokenOf(uuid);
    if (!token) return;
    link.tell("accept", { order: order.id });
    if (backlog().some(({ type, fields }) => type === "arrive" && fields.order === order.id)) return;
    const last = taken.get(uuid);
    if (last?.id !== order.id) {
      const task = { id: order.id, isDone: false };
      taken.set(uuid, task);
      await carryOut(token, order).catch(console.error);
      task.isDone = true;
    } else if (!last.isDone) return;
    report("arrive", { token: uuid, order: order.id });
  });
}

/**
 * @param {TokenDocument} token
 * @param {Order} order
 */
async function carryOut(token, order) {
  if (order.kind === "effect") return setStatus(token, order.effect, order.active);
  if (!order.origin) return;
  const origin = /** @type {Spot} */ (order.origin);
  const path = [origin, ...(order.path?.waypoints ?? [])];
  if (order.kind === "travel")
    return travel(drags.get(order.drag) ?? begin({ id: order.drag, token, origin, path: order.path }), order);
  const drag = begin({ id: order.id, token, origin: standing(token) });
  if (order.kind === "carry") return go(drag, toWaypoints(onwards(token, path, order.to)));
  const [{ x, y, elevation, level }] = partPath(token, path, order).between.slice(-1);
  const target = { ...drag.origin, x, y, elevation, ...(level && { level }), action: "displace" };
  return go(drag, sameSpot(drag.origin, target) ? [] : [target]);
}

/**
 * Takes a token to the end of a route from wherever it stands on it, as a reload may have left it halfway.
 * Pausing the game stops a token too, and it then goes on afterwards.
 * @param {Drag} drag
 * @param {Order & {kind: "travel"}} order
 * @returns {Promise<void>}
 */
async function travel(drag, order) {
  // It went through unanswered, so its orders come too late.
  if (drag.cause === "outage") return;
  const { token, origin } = drag;
  const { before, between } = partPath(token, [origin, ...order.path.waypoints], order);
  /** @param {Waypoint} point */
  const isHere = (point) => sameSpot(point, standing(token));
  const reached = between.findIndex(isHere);
  drag.passed = toWaypoints([...before, ...between.slice(1, reached + 1)]);
  await go(drag, reached < 0 ? [] : toWaypoints(between.slice(reached)));

  if (reached >= 0 && isHere(between[between.length - 1])) return;
  if (reached >= 0 && game.paused) {
    await new Promise((resolve) => Hooks.once("pauseGame", resolve));
    return travel(drag, order);
  }
  if (link.mirror.tokens.get(token.uuid)?.drags.includes(drag.id)) book(drag, drag.passed);
  notify("info", say(reached < 0 ? "travel.moved" : "travel.blocked", { name: token.name }));
}

/**
 * @param {TokenDocument} token
 * @param {string} status
 * @param {boolean} active
 */
async function setStatus(token, status, active) {
  if (hasStatus(status) && token.actor) await token.actor.toggleStatusEffect(status, { active });
  else if (active) notify("warn", say("travel.noStatus", { name: token.name }));
}
