/** Lays the tokens of a chase out along one line, from the last at 0 to the leader at 1. */

/** @typedef {{behind: number, quarry: boolean}} Runner */

/** However close the chase, the line is this long, so that a gap of 2 m does not look like a lead. */
const LEAST_METRES = 20;
/** Of the line: the room that a token with its label takes, and the most that a pile fans out. */
const ROOM = 0.1;
const FAN = 0.018;
const MOST_FANNED = 3;

/**
 * Tokens of one side that would hide each other's labels make a pile, under the foremost.
 * @template {Runner} T
 * @param {T[]} runners The leader first. The scale comes from these alone.
 * @returns {(T & {at: number, leads: boolean})[]} `leads` is true for the top of each pile.
 */
export function layOut(runners) {
  const front = runners[0]?.behind ?? 0;
  const span = Math.max(LEAST_METRES, (runners.at(-1)?.behind ?? 0) - front);
  /** @type {{at: number, members: T[]}[]} */
  const piles = [];
  for (const runner of runners) {
    const [at, last] = [(runner.behind - front) / span, piles.at(-1)];
    if (last && last.members[0].quarry === runner.quarry && at - last.at < ROOM) last.members.push(runner);
    else piles.push({ at, members: [runner] });
  }
  let free = 0;
  const placed = piles.flatMap(({ at, members }) => {
    const start = Math.max(at, free);
    const fanned = (/** @type {number} */ index) => start + Math.min(index, MOST_FANNED) * FAN;
    free = fanned(members.length - 1) + ROOM * 0.8;
    return members.map((runner, index) => ({ ...runner, at: fanned(index), leads: !index }));
  });
  const length = Math.max(1, placed.at(-1)?.at ?? 0);
  return placed.map((runner) => ({ ...runner, at: 1 - runner.at / length }));
}
