/** All that happens on the map: drops, orders, held moves, riders and journeys. */
import { watchGround } from "./booking.js";
import { watchDrops } from "./drags.js";
import { watchOutages } from "./explain.js";
import { watchHeldMoves } from "./held.js";
import { addRidingButtons } from "./hud.js";
import { watchJourneys } from "./journeys.js";
import { watchMarches } from "./march.js";
import { registerInvertKey, rememberPolicy } from "./policy.js";
import { watchRiders } from "./riders.js";
import { awaitOrders } from "./travel.js";

/** Call in `init`. */
export function registerDrags() {
  registerInvertKey();
  addRidingButtons();
}

/** Call in `ready`, before the link opens. */
export function watchDrags() {
  rememberPolicy();
  watchJourneys();
  watchDrops();
  watchGround();
  watchOutages();
  watchHeldMoves();
  watchRiders();
  watchMarches();
  awaitOrders();
}
