/** Carries out the core's orders on the map, each once. */
import { tokenOf } from "../foundry/documents.js";
import { Recent } from "../foundry/recent.js";
import { notify, say } from "../foundry/text.js";
import { hasStatus } from "../foundry/versions.js";
import { backlog, report } from "../link/backlog.js";
import { link, onChange } from "../link/link.js";
import { legsOf, metresOf } from "../measure/legs.js";
import { HALF_CENTIMETRE, onwards, partPath, sameSpot, spotOf, standing, toWaypoints } from "../measure/path.js";
import { metresPerUnit } from "../terrain/index.js";
import { book, fieldsOf, wakeLeft } from "./booking.js";
import { explainCut } from "./explain.js";
import { corrected, cutShort, go, putBack } from "./journeys.js";
import { begin, drags } from "./record.js";

/** @import { Order } from "../../client/protocol.js" */
/** @import { Waypoint } from "../measure/legs.js" */
/** @import { Spot } from "../measure/path.js" */
/** @import { Drag } from "./record.js" */

/** @type {Map<string, {id: string, isDone: boolean}>} By token: the last order that this tab took. */
const taken = new Map();
/** The ids of the orders that this tab's mirror has held. */
const seen = new Recent();

export function awaitOrders() {
  onChange(link.mirror, (update) => {
    for (const known of update ? Object.values(update.tokens ?? {}) : link.mirror.tokens.values()) {
      const fresh = known?.orders.filter(({ id }) => seen.add(id));
      const order = update && fresh?.find((each) => each.kind === "place");
      const token = order && tokenOf(known?.token);
      if (token) cutShort(token, () => placeOf(token, order));
    }
  });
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
    report("arrive", { token: uuid, order: order.id, ...(order.kind === "travel" && endOf(order)) });
  });
}

/**
 * How a drag was left. A change of mode, as at a river's bank, may lie inside a space, and the token is then
 * `short` of it.
 * @param {Order & {kind: "travel"}} order
 */
function endOf({ drag: id, to, whole }) {
  const drag = drags.get(id);
  if (!drag) return {};
  const legs = whole ? [] : fieldsOf(drag).legs;
  const isAtAChange = legs.some(
    ({ mode }, at) => at && mode !== legs[at - 1].mode && Math.abs(metresOf(legs.slice(0, at)) - to) < HALF_CENTIMETRE,
  );
  const short = isAtAChange ? Math.round((to - metresOf(fieldsOf(drag, drag.passed).legs)) * 1e9) / 1e9 : 0;
  return { wake: wakeLeft(drag, drag.passed), found: drag.found, ...(short > 0 && { short }) };
}

/**
 * @param {TokenDocument} token
 * @param {Order} order
 */
async function carryOut(token, order) {
  if (order.kind === "effect") return setStatus(token, order);
  if (!order.origin) return;
  const origin = /** @type {Spot} */ (order.origin);
  const path = [origin, ...(order.path?.waypoints ?? [])];
  if (order.kind === "travel")
    return travel(drags.get(order.drag) ?? begin({ id: order.drag, token, origin, path: order.path }), order);
  if (order.kind === "carry")
    return go(begin({ id: order.id, token, origin: standing(token) }), toWaypoints(onwards(token, path, order)));
  await putBack(token, [placeOf(token, order)], order.id);
}

/** @param {TokenDocument} token @param {Order & {kind: "place"}} order */
function placeOf(token, order) {
  const path = [order.origin, ...(order.path?.waypoints ?? [])];
  return partPath(token, path, order, order.path?.wake).between.slice(-1)[0];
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
  // An order is sent ahead of the update that lists it.
  const stands = () =>
    !seen.has(order.id) || link.mirror.tokens.get(token.uuid)?.orders.some(({ id }) => id === order.id);
  if (drag.ahead || drag.overtaken) {
    drag.offered = order;
    if ((await drag.ahead) === order.id) return;
    await corrected(drag);
    if (!stands()) return;
  }
  // The GM's own moves go on through a pause, as they do in Foundry.
  while (game.paused && !game.users.get(order.mover ?? "")?.isGM) {
    await new Promise((resolve) => Hooks.once("pauseGame", resolve));
    if (!stands()) return;
  }
  if (order.cut) explainCut(drag, order.cut);
  const path = [origin, ...order.path.waypoints];
  const { before, between } = partPath(token, path, order, order.path.wake);
  /** @param {Waypoint} point */
  const isHere = (point) => sameSpot(point, standing(token));
  const isBeyond = () => partPath(token, path, { ...order, whole: true }, order.path.wake).between.some(isHere);
  // It went ahead on its card's word, and its tab was reloaded or fell silent before it heard of less.
  if (order.mover && !between.some(isHere) && isBeyond()) await putBack(token, between);
  const reached = between.findIndex(isHere);
  // Another tab took it that far, and may yet report having done so in an outage.
  const stretch = drag.passed.length ? [] : between.slice(0, reached + 1);
  const metres = stretch.length > 1 ? metresOf(legsOf(token, stretch)) : 0;
  drag.found = metres ? { origin: spotOf(between[0]), metres } : undefined;
  drag.passed = toWaypoints([...before, ...between.slice(1, reached + 1)]);
  await go(drag, reached < 0 ? [] : toWaypoints(between.slice(reached)));

  if (reached >= 0 && isHere(between[between.length - 1])) return;
  if (drag.state === "asked") return travel(drag, { ...order, mover: null, cut: undefined });
  // Stairs on the way delete the token, and what it covered up to them goes to its successor.
  const isGone = !tokenOf(token.uuid);
  // A ruling that calls the order off says itself where the token goes.
  if (!isGone && drag.overtaken && !stands()) return;
  book(drag, drag.passed);
  if (!isGone && !drag.overtaken) notify("info", say(reached < 0 ? "travel.moved" : "travel.blocked", { name: token.name }));
}

/**
 * Takes a token down from where it stands, no farther than the ground, or back up. The height to reach is
 * first noted on the token, so that an order which comes twice does not lower it twice.
 * @param {TokenDocument} token
 * @param {import("../../client/protocol.js").LowerOrder} order
 */
export async function lower(token, { id, metres }) {
  const origin = standing(token);
  const last = token.getFlag("foulee", "lowered");
  if (last?.order !== id) {
    const drop = metres / ((token.parent && metresPerUnit(token.parent)) ?? 1);
    // The ground may have stopped its last fall short, and it rises only by what it fell.
    const lowered = origin.elevation - drop - (drop < 0 ? (last?.spared ?? 0) : 0);
    const elevation = Math.max(Math.min(0, origin.elevation), Math.round(lowered * 1e6) / 1e6);
    await token.setFlag("foulee", "lowered", { order: id, elevation, spared: elevation - lowered });
  }
  const { elevation = origin.elevation } = token.getFlag("foulee", "lowered") ?? {};
  await go(begin({ id, token, origin }), [{ ...standing(token), elevation, action: "displace" }]);
}

/**
 * One who was prone already stays so when a later fall is undone. So the token notes how many times it has
 * the status, and for which order, since an order may come twice.
 * @param {TokenDocument} token
 * @param {Order & {kind: "effect"}} order
 */
async function setStatus(token, { id, effect, active }) {
  if (!hasStatus(effect) || !token.actor) {
    if (active) notify("warn", say("travel.noStatus", { name: token.name }));
    return;
  }
  let noted = token.getFlag("foulee", "statuses")?.[effect];
  if (noted?.order !== id) {
    const had = token.actor.statuses.has(effect) ? noted?.times || 1 : 0;
    noted = { order: id, times: Math.max(0, had + (active ? 1 : -1)) };
    await token.setFlag("foulee", "statuses", { [effect]: noted });
  }
  await token.actor.toggleStatusEffect(effect, { active: noted.times > 0 });
}
