/** The one record that this tab keeps of each movement, and the states that it goes through. Pure. */

/** @import { Order } from "../../client/protocol.js" */
/** @import { Waypoint } from "../measure/legs.js" */
/** @import { Path, Spot } from "../measure/path.js" */

/** Where each event leads. One that its row lacks has come too late, and changes nothing. */
const STATES = /** @type {const} */ ({
  // Dropped, and kept back until the core answers.
  held: { answer: "asked", leave: "travelling", refuse: "stopped" },
  // The core has it. Whatever it grants comes as an order, which waits while the game is paused.
  asked: { leave: "travelling" },
  // Foundry is moving the token, leg by leg.
  travelling: { arrive: "done", stop: "stopped", pause: "asked" },
  // Refused, or ended early by a wall or another module. Nothing but a new order takes it farther.
  stopped: { leave: "travelling" },
  // Where it was sent. A roll may still grant it a further leg.
  done: { leave: "travelling" },
});

/**
 * @typedef {object} Drag
 * @property {string} id
 * @property {TokenDocument} token
 * @property {Spot} origin
 * @property {keyof typeof STATES} state
 * @property {Waypoint[]} passed What the token has really covered of it, without the origin.
 * @property {Path} [path] Absent from a movement that is not booked.
 * @property {string} [group] Shared by tokens that were dropped together.
 * @property {"free" | "advise" | "outage"} [cause] Why it went without a verdict.
 * @property {boolean} [isCut]
 * @property {{origin: Spot, metres: number}} [found] How far along its last order the token already stood.
 * @property {Promise<string | undefined>} [ahead] While it goes ahead of its order: the id of one that it makes needless.
 * @property {{root: string | null, at: Waypoint}} [overtaken] Its movement, and where another then took the token.
 * @property {Order & {kind: "travel"}} [offered] The last order that had to wait for its walk or its correction.
 * @property {boolean} [isOverruled] A ruling placed the token while it was going ahead.
 * @property {Promise<unknown>} [correction] Resolves once this tab has put the token back where it was overtaken.
 * @property {Spot[]} [refused] Of a correction: the places that it took the token back from.
 * @property {import("./journeys.js").Journey} [journey] While it is travelling.
 */

const REMEMBERED = 2000;

/** @type {Map<string, Drag>} By id, in the order in which they last moved. */
export const drags = new Map();

/** @type {WeakMap<Drag, string>} Each one's token. Foundry builds a `uuid` anew whenever it is asked. */
const uuids = new WeakMap();

/** @param {{uuid: string}} token */
export const dragsOf = ({ uuid }) => [...drags.values()].filter((drag) => uuids.get(drag) === uuid);

/** @param {Omit<Drag, "state" | "passed">} facts */
export function begin(facts) {
  /** @type {Drag} */
  const drag = { ...facts, state: "held", passed: [] };
  drags.set(drag.id, drag);
  uuids.set(drag, drag.token.uuid);
  if (drags.size > REMEMBERED) drags.delete(drags.keys().next().value ?? "");
  return drag;
}

/**
 * @param {Drag} drag
 * @param {"answer" | "refuse" | "leave" | "arrive" | "stop" | "pause"} event
 */
export function step(drag, event) {
  drag.state = Reflect.get(STATES[drag.state], event) ?? drag.state;
  if (event === "leave" && drags.delete(drag.id)) drags.set(drag.id, drag);
}
