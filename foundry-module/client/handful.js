/** @import {DiceTerm, Faces, Prompt} from "./protocol.js" */

/** @type {(prompt: Prompt, term: DiceTerm) => string} Dice bought with points stay each token's own. */
const heapOf = ({ id }, { role }) => (role === "points" ? `${role} ${id}` : role);

/**
 * The dice of one throw that serves many prompts: of each role, as many as the largest pool has.
 * @param {Prompt[]} prompts
 * @returns {DiceTerm[]}
 */
export function handfulFor(prompts) {
  const all = prompts.flatMap(
    (prompt) => prompt.dice?.terms.map((term) => ({ ...term, role: heapOf(prompt, term) })) ?? [],
  );
  return [...new Map(all.sort((a, b) => a.count - b.count).map((term) => [term.role, term])).values()];
}

/**
 * A prompt's share of a thrown handful. The core leaves out the spare dice.
 * @param {Prompt} prompt
 * @param {Faces} handful
 * @returns {Faces}
 */
export const shareOf = (prompt, handful) =>
  Object.fromEntries(prompt.dice?.terms.map((term) => [term.role, handful[heapOf(prompt, term)]]) ?? []);
