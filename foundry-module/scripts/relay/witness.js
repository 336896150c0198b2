/** Notes what players drag during an outage, in case they have left by the time that it is over. */
import { bookingId, bookingOf } from "../drags/booking.js";
import { factsOf } from "../drags/drags.js";
import { pointsOf, rootOf } from "../drags/journeys.js";
import { isOwnMotion, placeInPlay } from "../drags/policy.js";
import { ownersOf, tokenOf } from "../foundry/documents.js";
import { recall, remember } from "../foundry/memory.js";
import { notify, words } from "../foundry/text.js";
import { link } from "../link/link.js";
import { sameSpot, standing, toWaypoints } from "../measure/path.js";
import { metresPerUnit } from "../terrain/index.js";

/** @import { Mirror } from "../../client/mirror.js" */
/** @import { Token } from "../../client/protocol.js" */
/** @import { Request } from "../link/channel.js" */
/** @import { Waypoint } from "../measure/legs.js" */

/** @type {{user: string, request: Request}[]} Kept through a reload. */
let witnessed = [];

export function watchAbsences() {
  witnessed = recall().witnessed ?? [];
  link.addEventListener("status", () => {
    if (link.status.state === "open") remember({ witnessed: (witnessed = []), left: {} });
  });
  window.addEventListener("pagehide", noteWhereTheyStand);
  Hooks.on("moveToken", (token, movement, operation, user) => {
    if (link.status.state === "open" || !token.parent || !metresPerUnit(token.parent)) return;
    const isNew = !movement.chain.length && !user.isGM && isOwnMotion(token, movement, operation);
    const place = isNew && placeInPlay(token);
    if (place) {
      const drag = { ...factsOf(token, movement, place), cause: /** @type {const} */ ("outage") };
      witnessed.push({ user: `${user.id}`, request: { id: bookingId(drag), type: "book", fields: bookingOf(drag, []) } });
    }
    const own = witnessed.map(({ request }) => request).filter(({ fields }) => fields.token === token.uuid);
    const going = own.findLast(({ fields }) => fields.drag === rootOf(movement));
    const leg = toWaypoints([movement.origin, ...movement.passed.waypoints]);
    if (going) rebook(token, going, [...going.fields.path.waypoints, ...leg]);
    else if (operation.isUndo) takeBack(token, own, pointsOf(movement).at(-1) ?? movement.destination);
    remember({ witnessed });
  });
}

/** @param {TokenDocument} token @param {Request} request @param {Waypoint[]} waypoints */
function rebook(token, request, waypoints) {
  const { drag: id, origin, path, cause } = request.fields;
  request.fields = bookingOf({ id, token, origin, path, cause }, waypoints);
}

/**
 * An undo that leads to none of these drags' waypoints has gone back past them all.
 * @param {TokenDocument} token @param {Request[]} own @param {Waypoint} destination
 */
function takeBack(token, own, destination) {
  for (const request of own.toReversed()) {
    const { origin, path } = request.fields;
    const kept = [origin, ...path.waypoints].findLastIndex((point) => sameSpot(point, destination));
    rebook(token, request, path.waypoints.slice(0, Math.max(0, kept)));
    if (kept >= 0) return;
  }
}

/**
 * The requests that their movers have waiting, under the same ids, so that each counts once.
 * @param {User[]} present Those who speak for themselves.
 */
export function toldForAbsent(present) {
  return witnessed.flatMap(({ user: id, request }) => {
    const user = game.users.get(id);
    const isOurs = user && request.fields.legs.length && !present.some((each) => each.id === id);
    return isOurs ? [{ peer: { user, tab: "" }, request }] : [];
  });
}

/** @param {Token} token */
const ledgerOf = ({ clock, round, drags }) => [clock, round, ...drags].join();

function noteWhereTheyStand() {
  const left = [...link.mirror.tokens.values()].flatMap((known) => {
    const token = known.clock && known.owners.length ? tokenOf(known.token) : null;
    return token ? [[token.uuid, { spot: standing(token), ledger: ledgerOf(known) }]] : [];
  });
  remember({ left: { ...recall().left, ...Object.fromEntries(left) } });
}

/**
 * A drag made with no GM's tab open is known to its mover's browser alone. If that is away, the GM is told.
 * @param {Mirror} mirror As the outage left it.
 * @param {User[]} present
 * @param {{request: Request}[]} missed
 */
export function warnOfUnseen(mirror, present, missed) {
  for (const [uuid, { spot, ledger }] of Object.entries(recall().left ?? {})) {
    const [token, known] = [tokenOf(uuid), mirror.tokens.get(uuid)];
    if (!token || !known || ledgerOf(known) !== ledger || sameSpot(spot, standing(token))) continue;
    const isTold = missed.some(({ request: { fields } }) => fields.token === uuid && fields.end && sameSpot(fields.end, standing(token)));
    const isAway = ownersOf(token).some((owner) => !present.some(({ id }) => id === owner));
    if (isAway && !isTold && !known.carrier) notify("warn", words.t("map.unseen", { name: token.name }));
  }
}
