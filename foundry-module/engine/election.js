/** Which GM tab runs the built-in engine: each says how far it has got, and the furthest wins. */

/** @typedef {"stopped" | "asking" | "starting" | "running"} Stage */
/** @typedef {{stage: Stage, tab: string}} Candidate */

/** @type {Stage[]} */
const STAGES = ["stopped", "asking", "starting", "running"];

/**
 * What a tab does on hearing another. One that only asks displaces nobody: its copy may prove unfit.
 * @param {Candidate} own
 * @param {Candidate} other
 * @returns {"yield" | "object" | null}
 */
export function answerTo(own, other) {
  const [ours, theirs] = [own, other].map(({ stage }) => STAGES.indexOf(stage));
  if (ours < 1 || theirs < 1 || Math.max(ours, theirs) < 2 || own.tab === other.tab) return null;
  return ours > theirs || (ours === theirs && own.tab < other.tab) ? "object" : "yield";
}
