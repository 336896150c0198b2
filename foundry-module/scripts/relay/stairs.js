/** A combatant that is pointed at another token of its actor has taken the stairs: all that is known follows. */
import { recall, remember } from "../foundry/memory.js";

/** @import { Mirror } from "../../client/mirror.js" */
/**
 * The tokens that a combatant has had since it last changed actor, its present one last.
 * @typedef {{clock: string, actor: string | null, tokens: string[]}} Line
 */

/** @type {Record<string, Line>} By combatant. It outlasts an outage, and a reload in one. */
let lines = {};
/** @type {Map<string, string>} By combatant: its token, as the core was last told. */
const told = new Map();

export function watchStairs() {
  lines = recall().stairs ?? {};
  noteCombatants();
  Hooks.on("createCombatant", noteCombatants);
  Hooks.on("updateCombatant", noteCombatants);
}

function noteCombatants() {
  /** @type {typeof lines} */
  const now = {};
  for (const { uuid: clock, combatants } of game.combats.contents) {
    for (const { uuid, token } of combatants.contents) {
      const line = lines[uuid];
      if (!token) {
        if (line) now[uuid] = line;
        continue;
      }
      const earlier = line?.actor === token.actorId ? line.tokens.filter((each) => each !== token.uuid) : [];
      now[uuid] = { clock, actor: token.actorId, tokens: [...earlier, token.uuid] };
    }
  }
  lines = now;
  remember({ stairs: Object.fromEntries(Object.entries(now).filter(([, { tokens }]) => tokens.length > 1)) });
}

/**
 * The changes of token that the core has yet to be told, each given once.
 * @param {Mirror} mirror
 */
export function newTokens(mirror) {
  return Object.entries(lines).flatMap(([combatant, { clock, tokens }]) => {
    const token = tokens[tokens.length - 1];
    const isListed = (/** @type {string} */ each) => mirror.clocks.get(clock)?.tokens.includes(each);
    const was = told.get(combatant) ?? tokens.findLast(isListed) ?? token;
    told.set(combatant, token);
    return was !== token && tokens.includes(was) ? [{ token, was }] : [];
  });
}

/**
 * What is told of a token after its creature has left it counts for the new one. Its places are on another map.
 * @param {Record<string, any>} fields Of a `book` or an `undo`.
 * @returns {Record<string, any> | null} Null where the token has no successor.
 */
export function forSuccessor(fields) {
  const held = Object.values(lines).filter(({ clock, tokens }) => clock === fields.clock && tokens.includes(fields.token));
  if (!fields.drag || !held.length || held.some(({ tokens }) => tokens.at(-1) === fields.token)) return null;
  const placeless = { origin: undefined, path: undefined, wake: undefined, end: undefined };
  return { ...fields, ...placeless, token: held[0].tokens.at(-1) };
}
