/** Decides, as a token is dropped, whether it goes at once or waits for a verdict. */
import { newId } from "../../client/ids.js";
import { channel } from "../link/channel.js";
import { isOutage, link, VERDICT_MS } from "../link/link.js";
import { legsOf } from "../measure/legs.js";
import { optionsOf, sameSpot, spotOf, standing, toWaypoints } from "../measure/path.js";
import { Recent } from "../foundry/recent.js";
import { lookUp } from "../ruler/lookup.js";
import { codeOf } from "../foundry/text.js";
import { flush, unacknowledged } from "../link/backlog.js";
import { explainCut, explainOutage, explainRefusal } from "./explain.js";
import { follow, go, halt, pointsOf, rootOf } from "./journeys.js";
import { book, fieldsOf, noteTrip, noteUndo } from "./booking.js";
import { enforcement, isChecked, isOwnMotion, placeInPlay } from "./policy.js";
import { TAG } from "../foundry/documents.js";
import { goneThrough, ordered } from "./travel.js";

/** @import { Leg } from "../../client/protocol.js" */
/** @import { Waypoint } from "../measure/legs.js" */
/** @import { Place } from "../foundry/documents.js" */
/** @import { Drag } from "./booking.js" */

/** Refusals that are the rules' answer. After any other, the fault is not the mover's, and the token goes. */
const FORBIDDING = ["cannot_move", "cannot_fly", "stale_round"];
const GROUP_MS = 250;

/** The movements that began in this tab. */
export const begunHere = new Recent();
/** @type {Set<string>} The tokens that wait for a verdict. */
const held = new Set();
const explained = new Recent();
let lastGroup = { id: "", until: 0, tokens: new Set() };

export function watchDrags() {
  Hooks.on("preMoveToken", judge);
}

/**
 * Must stay synchronous: only a literal `false` vetoes.
 * @param {TokenDocument} token
 * @param {TokenDocument.MovementOperation} movement
 * @param {Record<string, unknown>} operation
 */
function judge(token, movement, operation) {
  const root = rootOf(movement);
  // A plan that is started may come with a chain, though none of its legs has been judged.
  if (!begunHere.add(root) && movement.chain.length) return true;
  if (movement.method === "undo" || operation.isUndo) {
    follow(token, root, () => noteUndo(token, pointsOf(movement).at(-1) ?? movement.destination));
    return true;
  }
  if (operation[TAG]) return true;

  const place = isOwnMotion(movement, operation) && isChecked(token) ? placeInPlay(token) : null;
  const legs = place ? legsOf(token, pointsOf(movement)) : [];
  if (!place || !legs.length) {
    const origin = spotOf(movement.origin);
    follow(token, root).then((waypoints) => noteTrip(token, { origin, waypoints }));
    return true;
  }
  // A key that is held down would flood the bridge, and overtake its own verdict.
  if (held.has(token.uuid)) return false;

  const drag = { ...dragOf(movement, place), group: groupOf(token, operation) };
  const cause = causeToGo(token, place, legs);
  if (!cause) {
    ask(token, drag);
    return false;
  }
  if (cause === "outage") explainOutage();
  follow(token, root, () => book(token, drag, { cause })).then((passed) => {
    if (passed.length) conclude(token, drag, cause, passed);
  });
  return true;
}

/**
 * @param {TokenDocument.MovementOperation} movement Its first leg.
 * @param {Place} place
 * @returns {Drag}
 */
export function dragOf(movement, place) {
  const waypoints = toWaypoints(pointsOf(movement));
  const path = { waypoints, options: optionsOf(movement), tab: channel.tab, ...place };
  return { drag: rootOf(movement), origin: spotOf(movement.origin), path };
}

/**
 * Tokens dropped together come one hook call each, and Foundry may strike each vetoed one off its list.
 * @param {TokenDocument} token
 * @param {Record<string, unknown>} operation
 */
function groupOf(token, operation) {
  if (performance.now() > lastGroup.until || lastGroup.tokens.has(token.uuid)) {
    if (Object.keys(operation.movement ?? {}).length < 2) return undefined;
    lastGroup = { id: newId(), until: 0, tokens: new Set() };
  }
  lastGroup.until = performance.now() + GROUP_MS;
  lastGroup.tokens.add(token.uuid);
  return lastGroup.id;
}

/**
 * Why a drag need not wait, or null if it must.
 * @param {TokenDocument} token
 * @param {Place} place
 * @param {Leg[]} legs
 */
function causeToGo(token, place, legs) {
  if (!link.isAnswering) return "outage";
  const { tokens, bands, prompts } = link.mirror;
  const known = tokens.get(token.uuid);
  const isCurrent = known?.clock === place.clock && known.round === place.round;
  // Only a `move` replaces the drag that a prompt holds.
  const isHeld = [...prompts.values()].some((prompt) => prompt.token === token.uuid && prompt.leg !== null);
  const isFree =
    isCurrent && !isHeld && lookUp(bands.get(token.uuid), known, legs, unacknowledged(token)).free;
  if (isFree) return "free";
  return enforcement() === "advise" ? "advise" : null;
}

/**
 * Asks for the verdict on a vetoed drag. Whatever is granted comes back as an order.
 * @param {TokenDocument} token
 * @param {Drag} drag
 */
async function ask(token, drag) {
  held.add(token.uuid);
  halt(token);
  flush();
  const fields = fieldsOf(token, drag);
  try {
    const verdict = await link.request("move", fields, { deadline: VERDICT_MS });
    // The first of a squad that is cut speaks for the rest.
    if (verdict.cut && explained.add(drag.group ?? drag.drag)) explainCut(token, fields.legs, verdict);
  } catch (error) {
    if (isOutage(error)) goThrough(token, drag);
    else {
      const isForbidden = FORBIDDING.includes(codeOf(error));
      explainRefusal(token, error, isForbidden);
      if (!isForbidden) go(token, drag.path.waypoints, drag.path.options);
    }
  } finally {
    held.delete(token.uuid);
  }
}

/**
 * Lets a held drag go unanswered. Booked under its own id, it overrides any verdict that comes late.
 * @param {TokenDocument} token
 * @param {Drag} drag
 */
async function goThrough(token, drag) {
  if (ordered.has(drag.drag)) return;
  goneThrough.add(drag.drag);
  explainOutage();
  const waypoints = sameSpot(standing(token), drag.origin) ? drag.path.waypoints : [];
  book(token, drag, { cause: "outage", waypoints });
  if (waypoints.length) conclude(token, drag, "outage", await go(token, waypoints, drag.path.options));
}

/**
 * @param {TokenDocument} token
 * @param {Drag} drag
 * @param {string} cause
 * @param {Waypoint[]} passed
 */
function conclude(token, drag, cause, passed) {
  noteTrip(token, { origin: drag.origin, waypoints: passed, drag, cause });
  const [end = drag.origin] = passed.slice(-1);
  const [intended] = drag.path.waypoints.slice(-1);
  if (!sameSpot(end, intended)) book(token, drag, { cause, waypoints: passed });
}
