/** Small readings of the bridge's records, shared by the module and the console. */

/** @import {Clock} from "./protocol.js" */

/**
 * The fields of a `round` request that leave a clock as it is, and are stale if it has moved on.
 * @param {Clock} clock
 */
export const unchanged = ({ clock, round, chase, tracker }) => ({ clock, round, chase, tracker, was: round });

/**
 * The request that steps a clock which has no tracker.
 * @param {Clock} clock
 * @param {"next" | "previous" | "end"} step
 * @returns {[type: string, fields: object]}
 */
export function stepRequest(clock, step) {
  if (step === "end") return ["end", { clock: clock.clock }];
  return ["round", { ...unchanged(clock), round: clock.round + (step === "next" ? 1 : -1) }];
}
