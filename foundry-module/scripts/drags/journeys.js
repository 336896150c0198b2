/** Follows this tab's movements leg by leg, since walls, regions and other modules can end one early. */
import { newId } from "../../client/ids.js";
import { TAG } from "../foundry/documents.js";
import { nextTask } from "../foundry/tasks.js";
import { link } from "../link/link.js";
import { optionsOf, sameSpot, standing, toWaypoints } from "../measure/path.js";
import { begin, dragsOf, step } from "./record.js";

/** @import { Waypoint } from "../measure/legs.js" */
/** @import { Drag } from "./record.js" */
/**
 * @typedef {object} Journey
 * @property {string | null} root Its movement's id; null for this user's next movement of that token.
 * @property {boolean} hasLeft
 * @property {boolean} [isSent] Its next leg has left this tab, and has yet to happen.
 * @property {boolean} [mustStop] As soon as that leg has.
 * @property {boolean} [isInHook] One of its legs is being announced to every module.
 * @property {() => void} [onStart] Called once its first leg has happened.
 * @property {(event: "arrive" | "stop" | "pause") => void} end
 */

/** Another module may veto a movement after we have let it go, and no hook says so. */
const START_MS = 30_000;

/** @param {TokenDocument.MovementOperation} movement The id that all its legs share. */
export const rootOf = (movement) => movement.chain[0] ?? movement.id;

/** @param {TokenDocument.MovementOperation} movement Its origin, this leg, and all the legs to come. */
export const pointsOf = ({ origin, passed, pending }) => [origin, ...passed.waypoints, ...pending.waypoints];

/** @param {TokenDocument} token */
const underWay = (token) => dragsOf(token).flatMap(({ journey }) => (journey?.hasLeft ? [journey] : []));

/** Pausing the game ends a player's movement between two legs, and refuses a new one. */
const stopOrPause = () => (game.paused && !game.user.isGM ? "pause" : "stop");

export function watchJourneys() {
  Hooks.on("preMoveToken", (token) => underWay(token).forEach((journey) => (journey.isSent = true)));
  Hooks.on("moveToken", (token, movement, _operation, user) => {
    const root = rootOf(movement);
    for (const drag of dragsOf(token)) {
      const { journey, passed, overtaken } = drag;
      if (journey && user.isSelf) journey.root ??= root;
      if (overtaken && (overtaken.root ?? journey?.root) === root) giveWay(drag, overtaken.at, root);
      else if (journey?.root === root) {
        if (!journey.hasLeft) journey.onStart?.();
        Object.assign(journey, { hasLeft: true, isInHook: true, isSent: false });
        queueMicrotask(() => (journey.isInHook = false));
        passed.push(...toWaypoints([movement.origin, ...movement.passed.waypoints]));
        if (!movement.pending.waypoints.length) journey.end("arrive");
        else if (journey.mustStop) halt(token);
        // A listener that came before this one has stopped it.
        else if (token.movement.state === "stopped") journey.end("stop");
      } else if (journey && (journey.hasLeft || journey.root === null)) {
        if (drag.path) drag.overtaken = { root: journey.root, at: movement.destination };
        if (journey.hasLeft) journey.end("stop");
      }
    }
  });
  Hooks.on("stopToken", (token) => {
    for (const { end, isInHook } of underWay(token)) end(isInHook ? "stop" : stopOrPause());
  });
  Hooks.on("deleteToken", (token) => dragsOf(token).forEach(({ journey }) => journey?.end("stop")));
}

/**
 * A leg that was already on its way has landed after someone else moved the token. Their move stands.
 * @param {Drag} drag
 * @param {Waypoint} at
 * @param {string} root
 */
function giveWay(drag, at, root) {
  drag.overtaken = { root, at };
  drag.token.stopMovement();
  drag.journey?.end("stop");
  drag.correction = Promise.all([drag.correction, nextTask().then(() => putBack(drag.token, [at]))]);
}

/**
 * Ends this tab's drags of a token that a ruling puts somewhere. The relay does that too, but as it sees the
 * token a little late, it may think it there already.
 * @param {TokenDocument} token
 * @param {() => Waypoint} place
 */
export function cutShort(token, place) {
  const own = dragsOf(token);
  for (const drag of own) if (drag.ahead) drag.isOverruled = true;
  const walking = own.filter(({ journey, path }) => journey && path);
  if (!walking.length) return;
  const at = place();
  for (const drag of walking) drag.overtaken = { root: drag.journey?.root ?? null, at };
  halt(token);
  if (!link.isRelay && walking.every(({ journey }) => !journey)) walking[0].correction = putBack(token, [at]);
}

/** @param {Drag} drag A leg that lands during one correction brings another. */
export async function corrected(drag) {
  for (let last; last !== drag.correction; ) await (last = drag.correction);
}

/**
 * Follows a movement that Foundry is about to make, and resolves when it is over.
 * @param {Drag} drag
 * @param {Pick<Journey, "root" | "onStart">} movement
 * @returns {Promise<void>}
 */
export function follow(drag, movement) {
  step(drag, "leave");
  delete drag.overtaken;
  delete drag.isOverruled;
  delete drag.offered;
  return new Promise((resolve) => {
    const timer = window.setTimeout(() => drag.journey?.hasLeft || end("stop"), START_MS);
    /** @type {Journey["end"]} */
    function end(event) {
      window.clearTimeout(timer);
      delete drag.journey;
      step(drag, event);
      resolve();
    }
    drag.journey = { ...movement, hasLeft: false, end };
  });
}

/** @param {TokenDocument} token Stops what is left of its movement, as a new drag that was not held would. */
export function halt(token) {
  for (const { end } of underWay(token)) {
    token.stopMovement();
    end("stop");
  }
}

/** @param {Drag} drag Stops it now or, where a leg is on its way, as that lands. */
export function stopSoon({ token, journey }) {
  if (journey?.hasLeft && !journey.isSent) halt(token);
  else if (journey) journey.mustStop = true;
}

/**
 * Moves a token unjudged. v13's `move` resolves at the first checkpoint, so the hooks say when it is over.
 * @param {Drag} drag
 * @param {Waypoint[]} waypoints
 * @param {object} [options]
 */
export async function go(drag, waypoints, options = drag.path?.options ?? {}) {
  const ended = follow(drag, { root: null });
  const tagged = { autoRotate: false, ...optionsOf(options), [TAG]: true };
  const moving = waypoints.length ? drag.token.move(waypoints, tagged).catch(console.error) : null;
  // v14's `move` stays unresolved while a Region holds the token, which stairs may then delete.
  await Promise.race([moving, ended.then(() => drag.state === "stopped" || moving)]);
  if (!drag.journey?.hasLeft) drag.journey?.end(waypoints.length ? stopOrPause() : "stop");
  await ended;
}

/**
 * Puts a token on the last of some places, unless it stands on one of them.
 * @param {TokenDocument} token
 * @param {Waypoint[]} places
 * @param {string} [order] The id of the one that asks for it. With none, this corrects a walk that went too far.
 * @returns {Promise<boolean>} False where Foundry would not move it.
 */
export async function putBack(token, places, order) {
  const isGranted = (/** @type {Waypoint} */ point) => places.some((place) => sameSpot(place, point));
  const isThere = () => isGranted(standing(token));
  const [origin, { x, y, elevation, level }] = [standing(token), places[places.length - 1]];
  const target = { ...origin, x, y, elevation, ...(level && { level }), action: "displace" };
  const [id, walk] = [order ?? newId(), dragsOf(token).findLast(({ path }) => path)];
  const walked = () => walk?.passed.filter((point) => !sameSpot(point, walk.origin)) ?? [];
  // Foundry sends only the coordinates that differ, and a leg that lands meanwhile may change another.
  for (let tries = 0; tries < 2 && !isThere(); tries++) {
    const refused = order ? undefined : [origin, standing(token), ...walked()].filter((point) => !isGranted(point));
    await go(begin({ id, token, origin, refused }), [target]);
  }
  return isThere();
}
