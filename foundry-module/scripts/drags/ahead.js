/** Sets a held token off on its card's word while its roll is on its way, as a free move goes on the bands'. */
import { notify, say } from "../foundry/text.js";
import { isOutage, link } from "../link/link.js";
import { HALF_CENTIMETRE, partPath, sameSpot, standing, toWaypoints } from "../measure/path.js";
import { book } from "./booking.js";
import { go, putBack, stopSoon } from "./journeys.js";
import { drags } from "./record.js";

/** @import { Prompt } from "../../client/protocol.js" */
/** @import { Waypoint } from "../measure/legs.js" */
/** @import { Path } from "../measure/path.js" */
/** @import { Drag } from "./record.js" */

/**
 * The token's move is sent first, since that is what its player waits for.
 * @param {Prompt} prompt
 * @param {number} total
 * @param {() => Promise<unknown>} ask Sends the request that settles the prompt on that total.
 */
export function goAhead(prompt, total, ask) {
  const drag = drags.get(`${prompt.drag}`);
  const end = link.mirror.cards.get(prompt.id)?.goes?.ends.find((each) => total >= each.least);
  if (!end?.to || drag?.state !== "asked" || !drag.path || game.paused || !link.isAnswering) return ask();
  // Walls stop only a token that is drawn.
  if (drag.ahead || !drag.token.object || !sameSpot(standing(drag.token), drag.origin)) return ask();
  const waypoints = end.whole ? drag.path.waypoints : toWaypoints(stepsUpTo(drag, end));
  if (!waypoints.length) return ask();
  const [going, answer] = [go(drag, waypoints), ask()];
  drag.ahead = reconcile(drag, { to: end.to, waypoints, going }, answer).finally(() => delete drag.ahead);
  return answer;
}

/** @type {(drag: Drag, end: {to: number}) => Waypoint[]} */
function stepsUpTo({ token, origin, path }, end) {
  const { waypoints, wake } = /** @type {Path} */ (path);
  return partPath(token, [origin, ...waypoints], end, wake).between;
}

/** @param {Drag} drag Whoever settled its roll, the order is in the mirror before the answer comes. */
function orderFor({ id, token }) {
  const orders = link.mirror.tokens.get(token.uuid)?.orders ?? [];
  return orders.flatMap((each) => (each.kind === "travel" && each.drag === id ? [each] : [])).at(0);
}

/**
 * Should the core grant less, as after a ruling of the GM's, the token is put back. Should it not answer, what
 * the token covered is booked as unchecked.
 * @param {Drag} drag
 * @param {{to: number, waypoints: Waypoint[], going: Promise<void>}} ahead Its metres, its way and its walk.
 * @param {Promise<unknown>} answer
 * @returns {Promise<string | undefined>} The order that there is no more need to carry out.
 */
async function reconcile(drag, { to, waypoints, going }, answer) {
  const { token } = drag;
  const hasAnswer = await answer.then(
    () => true,
    (error) => !isOutage(error),
  );
  // While this tab was silent, another may have carried its order out.
  const order = orderFor(drag) ?? (drag.isOverruled ? undefined : drag.offered);
  const isGranted = Number(order?.to) > to - HALF_CENTIMETRE;
  if (hasAnswer && !isGranted) stopSoon(drag);
  await going;
  // The roll came after a ruling that had placed the token, so its order starts from there.
  if (isGranted && drag.isOverruled) return undefined;

  const last = drag.passed.at(-1);
  // Anywhere else, it is where a ruling has put it.
  const goBack = () => !last || !sameSpot(last, standing(token)) || putBack(token, stepsUpTo(drag, order ?? { to: 0 }));
  if (hasAnswer && !isGranted && (await goBack())) {
    if (!order) drag.passed = [];
    return undefined;
  }
  // Its order is done with, or a ruling has called it off on the way and says itself where the token goes.
  if (isGranted && orderFor(drag)?.id !== order?.id) return order?.id;
  // Its line stalled before the first leg, and the tab that took the order over books what it walks.
  if (isGranted && drag.overtaken && !last) return order?.id;
  const isThere = sameSpot(last ?? drag.origin, waypoints[waypoints.length - 1]);
  // A pause has stopped it, or it may go farther: its order takes it on.
  const goesOn = drag.state === "asked" || (isThere && Number(order?.to) > to + HALF_CENTIMETRE);
  if (isGranted && goesOn) return undefined;
  if (!isGranted || !isThere) book({ ...drag, cause: isGranted ? undefined : "advise" }, drag.passed);
  if (!isThere && !drag.overtaken) notify("info", say("travel.blocked", { name: token.name }));
  return order?.id;
}
