/** Runs the state machine for each token: turns what happens into its events, and executes its effects. */
import { newId } from "../../client/ids.js";
import { withoutLevelDialogs } from "../foundry/change-level.js";
import { tokenOf } from "../foundry/documents.js";
import { setDoors } from "../foundry/doors.js";
import { rootOf, tagOf, tagged } from "../foundry/movements.js";
import { Recent } from "../foundry/recent.js";
import { nextTask } from "../foundry/tasks.js";
import { codeOf } from "../foundry/text.js";
import { channel } from "../link/channel.js";
import { isOutage, link, onChange, VERDICT_MS } from "../link/link.js";
import { optionsOf, sameSpot, standing } from "../measure/path.js";
import { explainCut, explainOutage, explainRefusal } from "./explain.js";
import { showDrop } from "./held.js";
import { IDLE, step } from "./machine.js";
import { noteCarry } from "./riders.js";

/** @import { Goal } from "../../client/protocol.js" */
/** @import { Waypoint } from "../measure/legs.js" */
/** @import { Path } from "../measure/path.js" */
/** @import { Effect, Event, State } from "./machine.js" */
/** @typedef {{drag: string, clock: string, round: number, path: Path, metres: number, group?: string}} Drop */

/** Refusals that are the rules' answer. After any other, the player is not at fault, and the token goes. */
const FORBIDDING = ["cannot_move", "cannot_fly", "riding", "stale_round", "stale"];
/** How a token is moved that does not walk: a rider, or a token that is put back. */
const PLACING = { showRuler: false, constrainOptions: { ignoreWalls: true, ignoreCost: true } };
/** Foundry takes a few milliseconds to start each move, and a crowd's would hold the page up. */
const AT_ONCE = 10;

/** @type {Map<string, State>} By token, where it is not idle. */
const states = new Map();
/** @type {Map<string, string>} By token: the id of the last move that this tab sent. */
const lastSent = new Map();
/** The movements that this tab began, by their first legs' ids. */
export const begunHere = new Recent();

export function watchGoals() {
  onChange(link.mirror, (update) => lookAtAll(update ? Object.keys(update.tokens ?? {}) : undefined));
  Hooks.on("pauseGame", () => void lookAtAll());
  Hooks.on("stopToken", (token) => queueMicrotask(() => look(token)));
  Hooks.on("moveToken", (token, movement, operation) => {
    const move = tagOf(operation)?.move;
    if (move && move === lastSent.get(token.uuid)) {
      begunHere.add(rootOf(movement));
      dispatch(token, { type: "begun" });
    }
    queueMicrotask(() => look(token));
  });
  link.onRelay("ping", ({ token }) => link.mirror.tokens.has(token) && link.tell("pong", { token }));
}

/** @param {string[]} [uuids] By default, every token that this tab knows of. */
function lookAtAll(uuids = [...link.mirror.tokens.keys()]) {
  const concerned = uuids.filter((uuid) => states.has(uuid) || link.mirror.tokens.get(uuid)?.goal);
  const tokens = concerned.flatMap((uuid) => tokenOf(uuid) ?? []);
  const lookFrom = (/** @type {number} */ first) => tokens.slice(first, first + AT_ONCE).forEach(look);
  // The later tasks are all asked for now, so that they come before the drawing that this one calls for.
  for (let first = AT_ONCE; first < tokens.length; first += AT_ONCE) nextTask().then(() => lookFrom(first));
  lookFrom(0);
}

/** @param {TokenDocument} token */
function look(token) {
  if (!tokenOf(token.uuid)) return;
  const { goal = null, seen } = link.mirror.tokens.get(token.uuid) ?? {};
  dispatch(token, {
    type: "look",
    rev: goal?.rev ?? null,
    isOurs: link.status.state === "open" && (goal?.tab ? goal.tab === channel.tab : link.isRelay),
    isSeen: Boolean(seen && sameSpot(seen, standing(token))),
    isMoving: isMovingFromHere(token),
    // The GM's own moves go on through a pause, as they do in Foundry.
    isPaused: game.paused && (!game.user.isGM || Boolean(goal?.walks && !isTheGMs(token, goal))),
    isLocked: Boolean(goal?.walks && token.locked),
  });
}

/** @type {(token: TokenDocument, goal: Goal) => boolean} A move that nobody dragged, such as a runner's, is its owner's. */
const isTheGMs = ({ uuid }, { mover }) => (mover ? Boolean(game.users.get(mover)?.isGM) : !link.mirror.playersOf(uuid).length);

/** @param {TokenDocument} token */
const isMovingFromHere = ({ movement }) =>
  ["pending", "paused"].includes(movement.state) && begunHere.has(rootOf(movement));

/**
 * @param {TokenDocument} token
 * @param {Event} event
 * @param {Drop} [drop] The one that the event concerns.
 * @returns {Effect[]}
 */
export function dispatch(token, event, drop) {
  const [state, ...effects] = step(states.get(token.uuid) ?? IDLE, event);
  if (state === IDLE) states.delete(token.uuid);
  else states.set(token.uuid, state);
  const goal = link.mirror.tokens.get(token.uuid)?.goal;
  for (const effect of effects) {
    if (effect === "halt" && isMovingFromHere(token)) token.stopMovement();
    else if (effect === "ask" && drop) ask(token, drop);
    else if (effect === "goAnyway" && drop) goAnyway(token, drop);
    else if (effect === "move" && goal) moveToGoal(token, goal);
    else if (effect === "tellBlocked") tellBlocked(token, goal?.rev);
  }
  return effects;
}

/** @param {TokenDocument} token @param {Drop} drop Whatever the core grants comes back as a goal. */
async function ask(token, drop) {
  const { metres: dragged, ...fields } = drop;
  showDrop(token.uuid, drop.path);
  let isAnswered = true;
  try {
    const verdict = await link.request("move", { token: token.uuid, ...fields }, { deadline: VERDICT_MS });
    if (verdict.cut) explainCut({ ...verdict, name: token.name, group: drop.group, dragged });
  } catch (error) {
    isAnswered = FORBIDDING.includes(codeOf(error));
    if (isOutage(error)) explainOutage();
    else explainRefusal(token, error, isAnswered);
  }
  showDrop(token.uuid);
  dispatch(token, { type: isAnswered ? "answer" : "silence" }, drop);
  look(token);
}

/** @param {TokenDocument} token @param {Drop} drop The relay reports the move, as it does any free drag. */
function goAnyway(token, { path }) {
  const isStillThere = sameSpot(standing(token), path.origin);
  return send(token, isStillThere ? path.waypoints : [], path.options, { isOwnMotion: true });
}

/** @param {TokenDocument} token @param {Goal} goal */
async function moveToGoal(token, { waypoints, walks, mover, opens, options, tag }) {
  if (opens.length) await setDoors(token.parent, opens, true).catch(console.error);
  noteCarry(token);
  const path = /** @type {Waypoint[]} */ (waypoints);
  // Only whoever dragged the token is to be asked whether it takes the stairs.
  return send(token, walks && mover ? path : withoutLevelDialogs(token, path), walks ? options : PLACING, { goal: tag });
}

/**
 * v13's `move` resolves at the first checkpoint and v14's at the end, so the hook says when a move has begun.
 * @param {TokenDocument} token
 * @param {Waypoint[]} waypoints
 * @param {object} options
 * @param {Omit<import("../foundry/movements.js").Tag, "move">} purpose
 */
async function send(token, waypoints, options, purpose) {
  const move = newId();
  lastSent.set(token.uuid, move);
  const all = { autoRotate: false, ...optionsOf(options), ...tagged({ move, ...purpose }) };
  await (waypoints.length ? token.move(waypoints, all).catch(console.error) : null);
  if (lastSent.get(token.uuid) !== move) return;
  lastSent.delete(token.uuid);
  // Only a token that is still `sending` heeds this: one whose move has begun is `sent` by now.
  dispatch(token, { type: "refused", isPaused: game.paused && !game.user.isGM });
  look(token);
}

/** @param {TokenDocument} token @param {number} [rev] Should the core not hear this, the move is tried again. */
async function tellBlocked(token, rev) {
  await link.request("blocked", { token: token.uuid, rev }).catch(() => {});
  dispatch(token, { type: "answer" });
  look(token);
}
