/** Dice for the console when it has no Foundry to throw them. The bridge adds them up and judges. */

/** @import {Dice, DiceTerm, Faces, Prompt} from "../client/protocol.js" */

/** @param {number} sides */
function throwDie(sides) {
  const unbiased = 2 ** 32 - (2 ** 32 % sides);
  for (;;) {
    const [drawn] = crypto.getRandomValues(new Uint32Array(1));
    if (drawn < unbiased) return (drawn % sides) + 1;
  }
}

/** @param {DiceTerm} term */
function throwTerm({ count, sides, explode }) {
  const faces = [];
  for (let left = count; left > 0;) {
    const face = throwDie(sides);
    faces.push(face);
    if (!explode || face < sides) left -= 1;
  }
  return faces;
}

/** @param {Dice} dice */
export function throwTotal({ terms, add }) {
  return terms.flatMap(throwTerm).reduce((sum, face) => sum + face, add);
}

/**
 * The fields of a `throw` request for each prompt. A shared throw is one handful, as large as the largest
 * pool; dice bought with Character Points stay each token's own.
 * @param {Prompt[]} prompts
 * @param {boolean} shared
 */
export function throwsFor(prompts, shared) {
  const pooled = shared ? prompts.flatMap((prompt) => prompt.dice?.terms ?? []) : [];
  const largest = new Map(pooled.sort((a, b) => a.count - b.count).map((term) => [term.role, term]));
  largest.delete("points");
  const handful = new Map(Array.from(largest, ([role, term]) => [role, throwTerm(term)]));
  return prompts.map((prompt) => {
    /** @type {Faces} */
    const faces = {};
    for (const term of prompt.dice?.terms ?? []) {
      faces[term.role] = handful.get(term.role) ?? throwTerm(term);
    }
    return { prompt: prompt.id, faces, shared };
  });
}
