/** Passes requests on to the bridge, once it is sure that the sender may make them. */
import { BridgeError } from "../../engine/connection.js";
import { VERDICT_MS } from "../link/link.js";
import { legsOf } from "../measure/legs.js";
import { pick, spotOf, waypointOf } from "../measure/path.js";
import { cast, showHere } from "../cards/dice.js";
import { Recent } from "../foundry/recent.js";
import { askForMissing } from "../sheets/index.js";
import { controls, placeOf, tokenOf } from "../foundry/documents.js";
import { seesAll } from "./audience.js";
import { bridge } from "./bridge.js";
import { isBlind, makeBlind } from "./cards.js";

/** @import { Peer, Request } from "../link/channel.js" */

const DRAG = ["token", "clock", "round", "drag", "origin", "path", "group"];
/** @type {Map<string, string[]>} What a player may ask about a token that they own, and with which fields. */
const PLAYERS = new Map([
  ["move", DRAG],
  ["book", [...DRAG, "cause"]],
  ["arrive", ["token", "order"]],
  ["undo", ["token", "to"]],
  ["pin", ["token", "gait", "stance"]],
  ["prepare", ["prompt", "aim", "dice", "fate", "points"]],
  ["cancel", ["prompt"]],
  ["roll", ["prompt", "total"]],
  ["throw", ["prompt", "faces", "hold"]],
  ["throw_blind", ["prompt"]],
  ["boost", ["prompt", "faces"]],
  ["settle", ["prompt"]],
]);
/** Their replies tell of every token. */
const TABLE_WIDE = ["state", "log", "chart"];

/** The drags that their movers have reported. */
export const reported = new Recent();

/**
 * Requests that need no dice reach the bridge before this returns, and so keep their order.
 * @param {Peer} peer
 * @param {Request} request
 */
export async function relay(peer, { id, type, fields: asked }) {
  const fields = { ...permitted(peer, type, asked), by: peer.user.name };
  // Ids are per user, so that nobody can claim the stored reply to another's request.
  const options = { id: `${peer.user.id}.${id}`, deadline: type === "move" ? VERDICT_MS : undefined };
  if (type === "move" || type === "book") return bridge.request(type, measured(peer, type, fields), options);
  if (type === "undo")
    return bridge.request(type, pick(fields, ["token", "to", "forget_roll", "by"]), options);

  const prompt = bridge.mirror.prompts.get(asked.prompt);
  const { blind, ...rest } = /** @type {Request["fields"]} */ (fields);
  if (prompt && !prompt.thrown && (blind || type === "throw_blind")) await makeBlind(prompt);
  if (prompt && type === "throw_blind") {
    const { roll, faces } = await cast(prompt.dice);
    await bridge.request("throw", { ...rest, faces }, options);
    showHere(roll);
    return null;
  }
  if (!prompt || !isBlind(prompt)) return bridge.request(type, rest, options);
  // Its player could not be shown a throw that is held.
  const result = await bridge.request(type, { ...rest, hold: undefined }, options);
  return seesAll(peer) ? result : null;
}

/**
 * @param {Peer} peer
 * @param {string} type
 * @param {Request["fields"]} fields
 */
function permitted(peer, type, fields) {
  if (peer.user.isGM) {
    if (TABLE_WIDE.includes(type) && !seesAll(peer)) throw new BridgeError("not_private");
    return fields;
  }
  const names = PLAYERS.get(type);
  if (!names || fields.forget_roll || (type === "undo" && !fields.to)) throw new BridgeError("forbidden");
  const isAboutPrompt = names.includes("prompt");
  const token = isAboutPrompt ? bridge.mirror.prompts.get(fields.prompt)?.token : fields.token;
  // The same answer whether or not it exists, which is itself a secret.
  if (!controls(peer.user, tokenOf(token)))
    throw new BridgeError(isAboutPrompt ? "unknown_prompt" : "forbidden");
  return Object.fromEntries(Object.entries(fields).filter(([name]) => names.includes(name)));
}

/**
 * A drag with the legs that this tab measures along its path, whatever the sender counted.
 * @param {Peer} peer
 * @param {string} type
 * @param {Request["fields"]} drag
 */
function measured(peer, type, drag) {
  const token = tokenOf(drag.token);
  if (!token) throw new BridgeError("unknown_token");
  if (!drag.origin || !Array.isArray(drag.path?.waypoints))
    throw new BridgeError("bad_request", "A drag needs a path.");
  reported.add(drag.drag);
  const place = placeOf(token, bridge.mirror);
  if (type === "move" && !place) throw new BridgeError("unknown_clock");
  if (type === "move" && place?.clock !== drag.clock) throw new BridgeError("stale_round");
  const missing = bridge.mirror.tokens.get(token.uuid)?.missing ?? [];
  if (missing.length) askForMissing(token, missing);

  const origin = spotOf(drag.origin);
  const waypoints = drag.path.waypoints.map(waypointOf);
  const legs = legsOf(token, [origin, ...waypoints]);
  return { ...drag, origin, legs, path: { ...drag.path, waypoints }, mover: peer.user.id };
}
