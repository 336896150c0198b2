/** Passes a tab's request on to the core, saying who asked. The core decides whether they may. */
import { IMPORT_MS } from "../../client/transfer.js";
import { RequestError } from "../../engine/connection.js";
import { controls, placeOf, tokenOf } from "../foundry/documents.js";
import { Recent } from "../foundry/recent.js";
import { channel } from "../link/channel.js";
import { VERDICT_MS } from "../link/link.js";
import { legsOf } from "../measure/legs.js";
import { spotOf, waypointOf } from "../measure/path.js";
import { lookUp } from "../ruler/lookup.js";
import { askForMissing } from "../sheets/index.js";
import { engine } from "./engine.js";
import { postAhead } from "./orders.js";
import { forSuccessor } from "./stairs.js";

/** @import { Peer, Request } from "../link/channel.js" */

/** The requests whose senders do not wait the usual time. */
const DEADLINES = new Map([
  ["move", VERDICT_MS],
  ["import", IMPORT_MS],
]);

/** The drags that their movers have reported. */
export const reported = new Recent();

/** @param {Peer} peer */
export function askerOf(peer) {
  return { user: peer.user.id, name: peer.user.name, gm: peer.user.isGM, overheard: !channel.isPrivate(peer) };
}

/** @param {Peer} peer @param {Request} request Is on its way before this returns, so keeps its turn. */
export async function forward(peer, { id, type, fields }) {
  const passedOn = (type === "book" || type === "undo") && forSuccessor(fields);
  if (passedOn) reported.add(fields.drag);
  const isDrag = (type === "move" || type === "book") && controls(peer.user, tokenOf(fields.token));
  const sent = { ...(passedOn || (isDrag ? measured(type, fields) : fields)), asker: askerOf(peer) };
  // An undo names its round only for the catch-up.
  if (type === "undo") Object.assign(sent, { clock: undefined, round: undefined });
  // Ids are per user, so that nobody can claim the stored reply to another's request.
  const options = { id: `${peer.user.id}.${id}`, deadline: DEADLINES.get(type) };
  if (type !== "move") return engine.request(type, sent, options);
  // The message is this tab's to name, or a player could have any other written over.
  const readers = isDrag ? readersOf(sent) : [];
  const message = readers.length ? foundry.utils.randomID() : undefined;
  const verdict = engine.request(type, { ...sent, message }, options);
  if (message) postAhead(message, readers, verdict);
  return verdict;
}

/** @param {Request["fields"]} drag Who will read its card, where the bands say that it gets one of its own. */
function readersOf({ token, group, legs }) {
  const { mirror } = engine;
  const hasPrompt = [...mirror.prompts.values()].some((prompt) => prompt.token === token);
  if (group || hasPrompt || mirror.settings?.skip_sure_rolls) return [];
  const [first] = lookUp(mirror.bands.get(token), mirror.tokens.get(token), legs).rolls;
  return first?.band?.roll ? mirror.playersOf(token) : [];
}

/**
 * A drag with the legs that this tab measures along its path, whatever the sender counted.
 * @param {string} type
 * @param {Request["fields"]} drag
 */
function measured(type, drag) {
  const token = tokenOf(drag.token);
  if (!token) throw new RequestError("unknown_token");
  if (!drag.origin || !Array.isArray(drag.path?.waypoints))
    throw new RequestError("bad_request", "A drag needs a path.");
  reported.add(drag.drag);
  const place = placeOf(token, engine.mirror);
  if (type === "move" && !place) throw new RequestError("unknown_clock");
  if (type === "move" && place?.clock !== drag.clock) throw new RequestError("stale_round");
  const missing = engine.mirror.tokens.get(token.uuid)?.missing ?? [];
  if (missing.length) askForMissing(token, missing);

  const origin = spotOf(drag.origin);
  const waypoints = drag.path.waypoints.map(waypointOf);
  const legs = legsOf(token, [origin, ...waypoints], drag.path.wake);
  return { ...drag, origin, legs, path: { ...drag.path, waypoints } };
}
