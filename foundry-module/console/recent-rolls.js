/** @import {SettledRoll, Token} from "../client/protocol.js" */

const SHOWN = 8;
const KEPT = 1000;

/** Settled rolls in the order that they came. They outlast their round, which `Token.rolls` do not. */
export class RecentRolls {
  /** @type {Map<string, SettledRoll>} */
  #rolls = new Map();

  /** @param {Iterable<Token | null>} tokens Those that have changed. */
  note(tokens) {
    for (const token of tokens) {
      if (!token) continue;
      for (const [id, { prompt }] of this.#rolls) {
        if (prompt.token !== token.token || prompt.clock !== token.clock) continue;
        const isTakenBack = prompt.round >= (token.round ?? 0) && !token.rolls.some((roll) => roll.id === id);
        if (isTakenBack) this.#rolls.delete(id);
      }
      for (const roll of token.rolls) this.#rolls.set(roll.id, roll);
    }
    for (const id of [...this.#rolls.keys()].slice(0, -KEPT)) this.#rolls.delete(id);
  }

  /** Newest first. */
  latest() {
    return [...this.#rolls.values()].slice(-SHOWN).reverse();
  }
}
