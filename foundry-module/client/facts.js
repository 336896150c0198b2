/** Small readings of the core's records, shared by the module and the console. */

/** @import {Clock} from "./protocol.js" */

/**
 * The fields of a `round` request that leave a clock as it is, and are stale if it has moved on.
 * @param {Clock} clock
 */
export const unchanged = ({ clock, round, chase, tracker }) => ({ clock, round, chase, tracker, was: round });

/**
 * The request that steps a clock which has no tracker. Going back takes the tokens back on the map too.
 * @param {Clock} clock
 * @param {"next" | "previous" | "end"} step
 * @returns {[type: string, fields: object]}
 */
export function stepRequest(clock, step) {
  if (step === "end") return ["end", { clock: clock.clock }];
  const to = step === "next" ? { round: clock.round + 1 } : { round: clock.round - 1, restore: true };
  return ["round", { ...unchanged(clock), ...to }];
}
