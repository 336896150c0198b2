/** Follows this tab's movements leg by leg, since walls, regions and other modules can end one early. */
import { optionsOf, standing, toWaypoints } from "../measure/path.js";
import { TAG } from "../foundry/documents.js";

/** @import { Waypoint } from "../measure/legs.js" */

/** Another module may veto a movement after we have let it go, and no hook says so. */
const START_MS = 30_000;

/** @type {Set<Journey>} */
const journeys = new Set();

/** @param {TokenDocument.MovementOperation} movement The id that all its legs share. */
export const rootOf = (movement) => movement.chain[0] ?? movement.id;

/** @param {TokenDocument.MovementOperation} movement Its origin, this leg, and all the legs to come. */
export const pointsOf = ({ origin, passed, pending }) => [origin, ...passed.waypoints, ...pending.waypoints];

class Journey {
  /** @type {Waypoint[]} The waypoints really passed. */
  passed = [];
  /** @type {(passed: Waypoint[]) => void} */
  #resolve = () => {};
  /** @type {Promise<Waypoint[]>} */
  ended = new Promise((resolve) => (this.#resolve = resolve));

  /**
   * @param {TokenDocument} token
   * @param {string | null} root Null for this user's next movement of that token.
   * @param {() => void} [onStart]
   */
  constructor(token, root, onStart) {
    this.token = token;
    this.root = root;
    this.onStart = onStart;
    journeys.add(this);
    window.setTimeout(() => this.passed.length || this.end(), START_MS);
  }

  /**
   * @param {TokenDocument.MovementOperation} movement
   * @param {User} user
   */
  advance(movement, user) {
    if (user.isSelf) this.root ??= rootOf(movement);
    if (this.root !== rootOf(movement)) {
      if (this.passed.length) this.end();
      return;
    }
    if (!this.passed.length) this.onStart?.();
    this.passed.push(...toWaypoints([movement.origin, ...movement.passed.waypoints]));
    if (!movement.pending.waypoints.length) this.end();
  }

  end() {
    journeys.delete(this);
    this.#resolve(this.passed);
  }
}

/** @param {TokenDocument} token */
const journeysOf = (token) => [...journeys].filter((journey) => journey.token.uuid === token.uuid);

/** @param {TokenDocument} token */
const underWay = (token) => journeysOf(token).filter(({ passed }) => passed.length);

export function watchJourneys() {
  Hooks.on("moveToken", (token, movement, _operation, user) => {
    for (const journey of journeysOf(token)) journey.advance(movement, user);
  });
  Hooks.on("stopToken", (token) => underWay(token).forEach((journey) => journey.end()));
  Hooks.on("deleteToken", (token) => journeysOf(token).forEach((journey) => journey.end()));
}

/**
 * Follows a movement that Foundry is about to make.
 * @param {TokenDocument} token
 * @param {string} root
 * @param {() => void} [onStart] Called once its first leg has happened.
 */
export const follow = (token, root, onStart) => new Journey(token, root, onStart).ended;

/** @param {TokenDocument} token Stops what is left of its movement, as a new drag that was not held would. */
export function halt(token) {
  for (const journey of underWay(token)) {
    token.stopMovement();
    journey.end();
  }
}

/**
 * Moves a token unjudged. v13's `move` resolves at the first checkpoint, so the hooks say when it is over.
 * @param {TokenDocument} token
 * @param {Waypoint[]} waypoints
 * @param {object} options
 * @returns {Promise<Waypoint[]>} The waypoints really passed.
 */
export async function go(token, waypoints, options) {
  if (!waypoints.length) return [];
  const journey = new Journey(token, null);
  const tagged = { autoRotate: false, ...optionsOf(options), [TAG]: true };
  await token.move(waypoints, tagged).catch(console.error);
  if (!journey.passed.length) journey.end();
  return journey.ended;
}

/** @param {TokenDocument} token @param {Waypoint} point Puts it there, through any wall. */
export function displace(token, { x, y, elevation, level }) {
  const target = { ...standing(token), x, y, elevation, ...(level && { level }) };
  return go(token, [{ ...target, action: "displace" }], {});
}
