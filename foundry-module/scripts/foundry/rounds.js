/**
 * The rounds that the GM turned with the engine away, in chases that have no tracker. Those rounds are kept in the
 * world, as a combat's round is, so that every tab books its drags in the right one.
 */

/** @typedef {import("./documents.js").Place} Place */

export function registerRounds() {
  game.settings.register("foulee", "turned", { scope: "world", config: false, type: Object, default: {} });
}

/** @returns {Record<string, number>} By clock. */
export const turnedRounds = () => game.settings.get("foulee", "turned");

/** @param {Place} place As last heard from the engine. @returns {Place} */
export const turnedOn = ({ clock, round }) => ({ clock, round: Math.max(round, turnedRounds()[clock] ?? 0) });

/** @param {Place} place As last heard from the engine. Gives the new round. */
export async function turnWhileAway(place) {
  const round = turnedOn(place).round + 1;
  await keepTurns({ ...turnedRounds(), [place.clock]: round });
  return round;
}

/** @param {Record<string, number>} turns By clock. */
export const keepTurns = (turns) => game.settings.set("foulee", "turned", turns);
