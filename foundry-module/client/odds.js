const LIKELY = 0.75;
const CHANCY = 0.4;

/**
 * Which colour a chance takes, on the ruler, the cards and the console alike.
 * @param {number} chance From 0 to 1.
 */
export const oddsTone = (chance) => (chance >= LIKELY ? "likely" : chance >= CHANCY ? "chancy" : "unlikely");
