/** Finds the skill for each mode among an actor's items, by name. */

import { folded } from "../../client/words.js";

/** @typedef {Partial<Record<string, string>>} SkillNames By mode, separated by commas. */

/** @type {Record<string, string>} */
export const USUAL_NAMES = {
  run: "running, run, course, courir",
  swim: "swimming, swim, natation, nage, nager",
  climb: "climbing, climb, escalade, grimper",
  jump: "jumping, jump, saut, sauter",
  fly: "flying, fly, vol",
};

/**
 * The item that bears the first of the mode's names to match. "Climb/Jump" answers to either half.
 * @template {{name: string}} T
 * @param {readonly T[]} items
 * @param {string} mode
 * @param {SkillNames} names The GM's names, which replace the usual ones.
 * @returns {T | undefined}
 */
export function skillFor(items, mode, names) {
  const known = items.map((item) => [item.name, ...item.name.split(/[/&,]/)].map(folded));
  for (const name of (names[mode] || USUAL_NAMES[mode] || "").split(",").map(folded).filter(Boolean)) {
    const found = items[known.findIndex((parts) => parts.includes(name))];
    if (found) return found;
  }
  return undefined;
}
