/** Small readings of the bridge's records, shared by the module and the console. */

/** @import {Clock, Prompt} from "./protocol.js" */

/** @type {Record<string, "good" | "warn">} */
const TONES = { free: "good", passed: "good", held: "warn", slowed: "warn" };

/** @param {string} outcome */
export const toneOf = (outcome) => TONES[outcome] ?? "bad";

/** @param {Prompt} prompt Its target, or its difficulty. */
export const goalOf = (prompt) => prompt.target ?? prompt.difficulty ?? 0;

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
