/** What the strip and the panel share: a chase's gaps as they are shown, and its lines, laid out from 0 to the leader at 1. */

/** @typedef {{behind: number, quarry: boolean, out?: boolean}} Runner */

/** However close the chase, the line is this long, so that a gap of 2 m does not look like a lead. */
const LEAST_METRES = 20;
/** The room that a token with its label takes, and how far each token of a pile fans out. */
const ROOM_PX = 50;
const FAN_PX = 9;
const MOST_FANNED = 3;

/** @type {(metres: number) => number} A way is not known to the centimetre, so gaps and gains are shown to a tenth. */
export const asShown = (metres) => (Math.sign(metres) * Math.round(Math.abs(metres) * 10)) / 10;

/** @type {(a: {uuid: string, gap: number | null}, b: {uuid: string, gap: number | null}) => number} Everyone names the same pursuer first. */
export const nearestFirst = (a, b) => (a.gap ?? Number.MAX_VALUE) - (b.gap ?? Number.MAX_VALUE) || (a.uuid < b.uuid ? -1 : 1);

/**
 * One line for each party of quarry that keeps together, with the pursuers that are after it, or on its `line`.
 * All the parties that nobody is after share the last line, since the strip lies over the map.
 * @template {{uuid: string, quarry: boolean, after: string | null, line?: string | null}} T
 * @param {T[]} runners Each line keeps this order. One that goes with none of these quarry is on no line.
 * @param {(one: T, other: T) => boolean} areTogether
 * @returns {T[][]} In an order that does not change as the tokens run.
 */
export function linesOf(runners, areTogether) {
  /** @type {T[][]} */
  let parties = [];
  for (const one of runners.filter(({ quarry }) => quarry).sort((a, b) => b.uuid.localeCompare(a.uuid))) {
    const near = parties.filter((party) => party.some((other) => areTogether(one, other)));
    parties = [[one, ...near.flat()], ...parties.filter((party) => !near.includes(party))];
  }
  const isChased = (/** @type {T[]} */ party) => party.some(({ uuid }) => runners.some(({ after }) => after === uuid));
  const others = parties.filter((party) => !isChased(party)).flat();
  return [...parties.filter(isChased), ...(others.length ? [others] : [])].map((party) =>
    runners.filter((runner) => party.some(({ uuid }) => uuid === runner.uuid || uuid === (runner.after ?? runner.line))),
  );
}

/**
 * Tokens of one side that would hide each other's labels make a pile, under the foremost. Those that are out make their own.
 * @template {Runner} T
 * @param {T[]} runners The leader first. The scale comes from these alone.
 * @param {number} pixels The length of the line.
 * @returns {(T & {at: number, leads: boolean})[]} `leads` is true for the top of each pile.
 */
export function layOut(runners, pixels = 500) {
  const [room, fan] = [ROOM_PX / pixels, FAN_PX / pixels];
  const front = runners[0]?.behind ?? 0;
  const span = Math.max(LEAST_METRES, (runners.at(-1)?.behind ?? 0) - front);
  /** @type {{at: number, members: T[]}[]} */
  const piles = [];
  for (const runner of runners) {
    const [at, last] = [(runner.behind - front) / span, piles.at(-1)];
    const isAlike = last?.members[0].quarry === runner.quarry && last.members[0].out === runner.out;
    if (isAlike && at - last.at < room) last.members.push(runner);
    else piles.push({ at, members: [runner] });
  }
  let free = 0;
  const placed = piles.flatMap(({ at, members }) => {
    const start = Math.max(at, free);
    const fanned = (/** @type {number} */ index) => start + Math.min(index, MOST_FANNED) * fan;
    free = fanned(members.length - 1) + room * 0.8;
    return members.map((runner, index) => ({ ...runner, at: fanned(index), leads: !index }));
  });
  const length = Math.max(1, placed.at(-1)?.at ?? 0);
  return placed.map((runner) => ({ ...runner, at: 1 - runner.at / length }));
}
