/** Decides, as a token is dropped, whether it goes at once or waits for a verdict. */
import { newId } from "../../client/ids.js";
import { TAG } from "../foundry/documents.js";
import { codeOf, notify, say } from "../foundry/text.js";
import { flush } from "../link/backlog.js";
import { channel } from "../link/channel.js";
import { isOutage, link, VERDICT_MS } from "../link/link.js";
import { metresOf } from "../measure/legs.js";
import { optionsOf, sameSpot, spotOf, standing, toWaypoints } from "../measure/path.js";
import { wakeOf } from "../measure/wake.js";
import { readerFor } from "../ruler/drag.js";
import { book, bookAsItLeaves, fieldsOf, noteDisplaced, noteUndo, undoesACorrection } from "./booking.js";
import { explainCut, explainOutage, explainRefusal } from "./explain.js";
import { drawHeldMoves } from "./held.js";
import { follow, go, halt, pointsOf, rootOf } from "./journeys.js";
import { enforcement, isChecked, isLevelChange, isOwnMotion, placeInPlay } from "./policy.js";
import { begin, drags, dragsOf, step } from "./record.js";
import { leavesToCarrier } from "./riders.js";

/** @import { Leg } from "../../client/protocol.js" */
/** @import { Place } from "../foundry/documents.js" */
/** @import { Drag } from "./record.js" */

/** Refusals that are the rules' answer. After any other, the fault is not the mover's, and the token goes. */
const FORBIDDING = ["cannot_move", "cannot_fly", "riding", "stale_round"];
const GROUP_MS = 250;

let lastGroup = { id: "", until: 0 };

export const watchDrops = () => Hooks.on("preMoveToken", judge);

/**
 * Must stay synchronous: only a literal `false` vetoes.
 * @param {TokenDocument} token
 * @param {TokenDocument.MovementOperation} movement
 * @param {Record<string, unknown>} operation
 */
function judge(token, movement, operation) {
  const root = rootOf(movement);
  // A plan that is started may come with a chain, though none of its legs has been judged.
  const isBegun = dragsOf(token).some(({ id, journey }) => id === root || journey?.root === root);
  const isOrdered = operation[TAG] && dragsOf(token).some(({ journey }) => journey?.root === null);
  if ((isBegun && movement.chain.length) || isOrdered) return true;
  if (!operation[TAG] && leavesToCarrier(token, movement, operation)) return false;

  const place = isOwnMotion(token, movement, operation) && isChecked(token) ? placeInPlay(token) : null;
  const facts = factsOf(token, movement, place);
  const legs = place ? fieldsOf(facts).legs : [];
  if (!place || !legs.length) {
    const isUndo = movement.method === "undo" || operation.isUndo;
    const end = pointsOf(movement).at(-1) ?? movement.destination;
    if (isUndo && undoesACorrection(token, end)) {
      notify("info", say("travel.refusedStep", { name: token.name }));
      return false;
    }
    const drag = begin({ ...facts, path: undefined });
    const onStart = () => (isUndo ? noteUndo(token, end) : noteDisplaced(drag, end));
    follow(drag, { root, onStart }).then(() => isUndo && drags.delete(root));
    return true;
  }
  const mustGo = isLevelChange(token, movement);
  // A key that is held down would flood the core, and overtake its own verdict.
  if (!mustGo && dragsOf(token).some(({ state }) => state === "held")) return false;

  const cause = causeToGo(token, place, legs) ?? (mustGo ? "free" : undefined);
  const drag = begin({ ...facts, group: groupOf(token, operation), cause });
  if (drag.cause === "outage") explainOutage();
  if (drag.cause) follow(drag, { root, onStart: () => bookAsItLeaves(drag) }).then(() => correct(drag));
  else ask(drag).finally(drawHeldMoves);
  return Boolean(drag.cause);
}

/**
 * @param {TokenDocument} token
 * @param {TokenDocument.MovementOperation} movement Its first leg.
 * @param {Place | null} place
 */
export function factsOf(token, movement, place) {
  const waypoints = toWaypoints(pointsOf(movement));
  const how = { options: optionsOf(movement), tab: channel.tab, wake: wakeOf(token, place?.round) };
  const path = place ? { waypoints, ...how, ...place } : undefined;
  return { id: rootOf(movement), token, origin: spotOf(movement.origin), path };
}

/**
 * Tokens dropped together come one hook call each, and Foundry may strike each vetoed one off its list.
 * @param {TokenDocument} token
 * @param {Record<string, unknown>} operation
 */
function groupOf(token, operation) {
  const isOver = performance.now() > lastGroup.until || dragsOf(token).at(-1)?.group === lastGroup.id;
  if (isOver && Object.keys(operation.movement ?? {}).length < 2) return undefined;
  lastGroup = { id: isOver ? newId() : lastGroup.id, until: performance.now() + GROUP_MS };
  return lastGroup.id;
}

/**
 * Why a drag need not wait, if it need not.
 * @param {TokenDocument} token
 * @param {Place} place
 * @param {Leg[]} legs
 * @returns {Drag["cause"]}
 */
function causeToGo(token, place, legs) {
  if (!link.isAnswering) return "outage";
  const { tokens, prompts } = link.mirror;
  const known = tokens.get(token.uuid);
  const isCurrent = known?.clock === place.clock && known.round === place.round;
  // Only a `move` replaces the drag that a prompt holds.
  const isHeld = [...prompts.values()].some((prompt) => prompt.token === token.uuid && prompt.leg !== null);
  if (isCurrent && !isHeld && readerFor(token)(legs).free) return "free";
  return enforcement() === "advise" ? "advise" : undefined;
}

/** @param {Drag} drag Asks for the verdict on it. Whatever is granted comes back as an order. */
async function ask(drag) {
  halt(drag.token);
  flush();
  const fields = fieldsOf(drag);
  const asking = link.request("move", { ...fields, wades: true }, { deadline: VERDICT_MS });
  drawHeldMoves();
  try {
    const verdict = await asking;
    step(drag, "answer");
    if (verdict.cut) explainCut(drag, { ...verdict, dragged: metresOf(fields.legs) });
  } catch (error) {
    if (isOutage(error)) return goThrough(drag);
    const isForbidden = FORBIDDING.includes(codeOf(error));
    explainRefusal(drag.token, error, isForbidden);
    if (isForbidden) step(drag, "refuse");
    else go(drag, fields.path.waypoints);
  }
}

/** @param {Drag} drag Lets it go unanswered. Booked under its own id, it overrides a late verdict. */
async function goThrough(drag) {
  if (drag.state !== "held") return;
  drag.cause = "outage";
  explainOutage();
  const waypoints = sameSpot(standing(drag.token), drag.origin) ? (drag.path?.waypoints ?? []) : [];
  book(drag, waypoints);
  const going = go(drag, waypoints);
  drawHeldMoves();
  await going;
  if (waypoints.length && !drag.passed.length) book(drag, []);
  else correct(drag);
}

/** @param {Drag} drag Booked whole as it left, it may have ended short. */
function correct(drag) {
  const [end, intended] = [drag.passed.at(-1), drag.path?.waypoints.at(-1)];
  if (end && intended && !sameSpot(end, intended)) book(drag, drag.passed);
}
