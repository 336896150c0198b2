/** What has already happened on the map, kept in order until the core has it. */
import { newId } from "../../client/ids.js";
import { isOutage, link } from "./link.js";
import { recall, remember } from "../foundry/memory.js";

/** @import { Leg } from "../../client/protocol.js" */
/** @import { Request } from "./channel.js" */

const LONGEST = 500;
const RETRY_MS = 2000;

/** @type {Request[]} */
let waiting = [];
/** @type {Set<string>} */
const sent = new Set();

export const backlog = () => waiting;

export function openBacklog() {
  waiting = recall().backlog;
  link.addEventListener("status", flush);
}

/**
 * @param {"book" | "undo" | "arrive" | "displaced"} type
 * @param {Record<string, unknown>} fields
 */
export function report(type, fields, id = newId()) {
  const request = { id, type, fields };
  edit((requests) => [...requests, request].slice(-LONGEST));
  flush();
}

export function flush() {
  if (link.status.state === "open") waiting.filter(({ id }) => !sent.has(id)).forEach(send);
}

/**
 * The legs that a token has been booked for this round, and that the mirror does not hold yet.
 * @param {string} token
 * @returns {Leg[]}
 */
export function unacknowledged(token) {
  const known = link.mirror.tokens.get(token);
  /** @type {Map<string, Leg[]>} A correction replaces the legs of its drag. */
  const drags = new Map();
  for (const { type, fields } of waiting) {
    const isNew = fields.round === known?.round && !known?.drags.includes(fields.drag);
    if (type === "book" && fields.token === token && isNew) drags.set(fields.drag, fields.legs);
  }
  return [...drags.values()].flat();
}

/** @param {Request} request */
async function send({ id, type, fields }) {
  sent.add(id);
  const isAnswered = await link.request(type, fields, { id }).then(
    () => true,
    (error) => !isOutage(error),
  );
  sent.delete(id);
  if (isAnswered) edit((requests) => requests.filter((request) => request.id !== id));
  else window.setTimeout(flush, RETRY_MS);
}

/**
 * Other tabs of this user share the stored list, so it is edited and never replaced.
 * @param {(requests: Request[]) => Request[]} change
 */
function edit(change) {
  waiting = change(waiting);
  remember({ backlog: change(recall().backlog) });
}
