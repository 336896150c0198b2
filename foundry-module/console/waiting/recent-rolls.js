/** Settled rolls in the order that they came. They outlast their round, which `Token.rolls` do not. */

/** @import {SettledRoll, Token} from "../../client/protocol.js" */
/** @import {App} from "../kit/app.js" */

const SHOWN = 8;
const KEPT = 1000;

/** @type {(rolls: Map<string, SettledRoll>, changed: Iterable<Token | null>) => void} */
function note(rolls, changed) {
  for (const token of [...changed].filter((each) => each !== null)) {
    for (const [id, { prompt }] of rolls) {
      if (prompt.token !== token.token || prompt.clock !== token.clock) continue;
      const isTakenBack = prompt.round >= (token.round ?? 0) && !token.rolls.some((roll) => roll.id === id);
      if (isTakenBack) rolls.delete(id);
    }
    for (const roll of token.rolls) rolls.set(roll.id, roll);
  }
  for (const id of [...rolls.keys()].slice(0, -KEPT)) rolls.delete(id);
}

/** @type {(app: App) => SettledRoll[]} Newest first. */
export function recentRolls(app) {
  const { memory, mirror } = app;
  const rolls = memory.get("rolls") ?? new Map();
  if (!memory.has("rolls")) {
    memory.set("rolls", rolls);
    note(rolls, mirror.tokens.values());
    app.follow((update) => note(rolls, update ? Object.values(update.tokens ?? {}) : mirror.tokens.values()));
  }
  return [...rolls.values()].slice(-SHOWN).reverse();
}
