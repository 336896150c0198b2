/** Sets a held token off on its card's word while its roll is on its way, as a free move goes on the bands'. */
import { notify, say } from "../foundry/text.js";
import { link } from "../link/link.js";
import { HALF_CENTIMETRE, partPath, sameSpot, standing, toWaypoints } from "../measure/path.js";
import { book } from "./booking.js";
import { go } from "./journeys.js";
import { drags } from "./record.js";

/**
 * Should the core grant less, as after a ruling of the GM's, what the token covered is booked as unchecked.
 * @param {import("../../client/protocol.js").Prompt} prompt
 * @param {number} total
 * @param {Promise<unknown>} answer To the request that settles the prompt on that total.
 */
export function goAhead(prompt, total, answer) {
  const drag = drags.get(`${prompt.drag}`);
  const end = link.mirror.cards.get(prompt.id)?.goes?.ends.find((each) => total >= each.least);
  if (!end?.to || drag?.state !== "asked" || !drag.path || game.paused || !link.isAnswering) return;
  const { id, token, origin, path } = drag;
  if (!sameSpot(standing(token), origin)) return;
  const whole = [origin, ...path.waypoints];
  const waypoints = end.whole ? path.waypoints : toWaypoints(partPath(token, whole, end, path.wake).between);
  const goal = waypoints.at(-1);
  if (!goal) return;

  // Whoever settled the roll, its order is in the mirror before the answer comes.
  function granted() {
    const order = link.mirror.tokens.get(token.uuid)?.orders.find((each) => "drag" in each && each.drag === id);
    return order?.kind === "travel" ? order.to : 0;
  }
  drag.ahead = Promise.all([answer.then(granted, granted), go(drag, waypoints)]).then(([metres]) => {
    delete drag.ahead;
    const isGranted = metres > end.to - HALF_CENTIMETRE;
    const isThere = sameSpot(drag.passed.at(-1) ?? origin, goal);
    // A pause has stopped it, or it may go farther: its order takes it on.
    if (isGranted && (drag.state === "asked" || (isThere && metres > end.to + HALF_CENTIMETRE))) return false;
    if (!isGranted || !isThere) book({ ...drag, cause: isGranted ? undefined : "advise" }, drag.passed);
    if (!isThere) notify("info", say("travel.blocked", { name: token.name }));
    return true;
  });
}
