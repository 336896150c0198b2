/** Carries out the bridge's orders on the map, each once. */
import { link } from "../link/link.js";
import { onwards, partPath, sameSpot, standing, toWaypoints } from "../measure/path.js";
import { Recent } from "../foundry/recent.js";
import { notify, say } from "../foundry/text.js";
import { tokenOf } from "../foundry/documents.js";
import { backlog, report } from "../link/backlog.js";
import { displace, go } from "./journeys.js";
import { book, noteTrip } from "./booking.js";

/** @import { Order } from "../../client/protocol.js" */
/** @import { Waypoint } from "../measure/legs.js" */
/** @import { Spot } from "../measure/path.js" */

/** Drags that went through unanswered: their orders come too late. */
export const goneThrough = new Recent();
/** Drags that an order has reached this tab for: they can no longer go through. */
export const ordered = new Recent();
/** @type {Set<string>} */
const underWay = new Set();
const done = new Recent();

export function awaitOrders() {
  link.onHost("order", async ({ token: uuid, order }) => {
    const token = tokenOf(uuid);
    if (!token) return;
    link.tell("accept", { order: order.id });
    const isReported = backlog().some(({ type, fields }) => type === "arrive" && fields.order === order.id);
    if (isReported || underWay.has(order.id)) return;
    underWay.add(order.id);
    if (!done.has(order.id)) await carryOut(token, order).catch(console.error);
    underWay.delete(order.id);
    done.add(order.id);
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
  const path = [/** @type {Spot} */ (order.origin), ...(order.path?.waypoints ?? [])];
  if (order.kind === "travel") return travel(token, order, path);
  if (order.kind === "carry") {
    await go(token, toWaypoints(onwards(token, path, order.to)), {});
    return;
  }
  const [target] = partPath(token, path, 0, order.whole ? Infinity : order.to).between.slice(-1);
  if (!sameSpot(standing(token), target)) await displace(token, target);
}

/**
 * @param {TokenDocument} token
 * @param {Order & {kind: "travel"}} order
 * @param {Waypoint[]} path
 */
async function travel(token, order, path) {
  if (goneThrough.has(order.drag)) return;
  ordered.add(order.drag);
  const drag = { drag: order.drag, origin: /** @type {Spot} */ (order.origin), path: order.path };
  const { before, between } = partPath(token, path, order.start, order.whole ? Infinity : order.to);
  const reached = indexOn(between, token);
  const passed = await goAlong(token, between, order.path.options);
  const waypoints = [...toWaypoints([...before, ...between.slice(1, reached + 1)]), ...passed];
  noteTrip(token, { origin: drag.origin, waypoints, drag });

  const [end = drag.origin] = waypoints.slice(-1);
  if (reached >= 0 && sameSpot(end, between[between.length - 1])) return;
  if (link.mirror.tokens.get(token.uuid)?.drags.includes(order.drag)) book(token, drag, { waypoints });
  notify("info", say(reached < 0 ? "travel.moved" : "travel.blocked", { name: token.name }));
}

/** @type {(route: Waypoint[], token: TokenDocument) => number} */
const indexOn = (route, token) => route.findIndex((point) => sameSpot(point, standing(token)));

/**
 * Takes a token to the end of a route from wherever it stands on it, as a reload may have left it halfway.
 * Pausing the game stops a token too, and it then goes on afterwards.
 * @param {TokenDocument} token
 * @param {Waypoint[]} route
 * @param {object} options
 * @returns {Promise<Waypoint[]>} The waypoints really passed.
 */
async function goAlong(token, route, options) {
  const reached = indexOn(route, token);
  if (reached < 0) return [];
  const rest = route.slice(reached);
  const passed = await go(token, toWaypoints(rest), options);
  if (!game.paused || sameSpot(standing(token), rest[rest.length - 1])) return passed;
  await new Promise((resolve) => Hooks.once("pauseGame", resolve));
  return [...passed, ...(await goAlong(token, rest, options))];
}

/**
 * @param {TokenDocument} token
 * @param {string} status
 * @param {boolean} active
 */
async function setStatus(token, status, active) {
  // In v14, some game systems make it an object by id.
  const exists = Object.values(CONFIG.statusEffects).some(({ id }) => id === status);
  if (exists && token.actor) await token.actor.toggleStatusEffect(status, { active });
  else if (active) notify("warn", say("travel.noStatus", { name: token.name }));
}
