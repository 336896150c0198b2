import { Collection } from "./collection.js";
import { Document, readerOf } from "./document.js";
import { Hooks } from "./hooks.js";
import { canvas, game, quirks } from "./session.js";

export class Combat extends Document {
  static documentName = "Combat";
  static embedded = ["Combatant"];

  /** @type {Data | null} */
  current = null;
  /** @type {Data | null} */
  previous = null;

  get scene() {
    return game.scenes.get(this._source.scene) ?? null;
  }

  /** @returns {Data[]} */
  get turns() {
    return this.combatants.contents;
  }

  get combatant() {
    return this.turn === null ? undefined : this.turns[this.turn];
  }

  get started() {
    return this.round > 0;
  }

  get isActive() {
    return this.active && (!this.scene || this.scene.isView);
  }

  prepareData() {
    const { round, turn, combatant } = this;
    this.previous = this.current;
    this.current = { round, turn, combatantId: combatant?.id ?? null, tokenId: combatant?.tokenId ?? null };
  }

  /** @param {Data | string} token @returns {Data[]} */
  getCombatantsByToken(token) {
    const id = typeof token === "string" ? token : token.id;
    return this.turns.filter((combatant) => combatant.tokenId === id);
  }

  startCombat() {
    return this.#go("combatStart", 1, 0, 1);
  }

  nextRound() {
    return this.#go("combatRound", this.round + 1, 0, 1);
  }

  previousRound() {
    const round = Math.max(this.round - 1, 0);
    return this.#go("combatRound", round, round ? Math.max(this.turns.length - 1, 0) : null, -1);
  }

  nextTurn() {
    const turn = (this.turn ?? -1) + 1;
    return turn >= this.turns.length ? this.nextRound() : this.#go("combatTurn", this.round, turn, 1);
  }

  previousTurn() {
    return this.turn ? this.#go("combatTurn", this.round, this.turn - 1, -1) : this.previousRound();
  }

  endCombat() {
    return this.delete();
  }

  /** @param {string} hook @param {number} round @param {number | null} turn @param {number} direction */
  async #go(hook, round, turn, direction) {
    const [changes, options] = [{ round, turn }, { direction }];
    Hooks.callAll(hook, this, changes, ...(hook === "combatStart" ? [] : [options]));
    await this.update(changes, options);
    return this;
  }

  /** @param {Data} options */
  _afterOperation({ action }) {
    if (action === "delete") this.#clearHistories(this.turns);
    const { previous, current } = this;
    if (action !== "update" || !previous || !current) return;
    const direction = current.round - previous.round || current.turn - previous.turn;
    if (direction > 0 || (direction < 0 && quirks.turnChangeFiresOnRewind)) {
      Hooks.callAll("combatTurnChange", this, previous, current);
    }
    if (direction > 0 && this.combatant) this.#clearHistories(this.#startedSince(previous));
  }

  /** @param {Data} previous @returns {Data[]} Whose turns have started since then: those skipped count. */
  #startedSince({ round, turn }) {
    const { turns } = this;
    const first = round ? (turn ?? -1) + 1 : 0;
    const last = (round ? this.round - round : 0) * turns.length + this.turn;
    return Array.from({ length: last - first + 1 }, (_, index) => turns[(first + index) % turns.length]);
  }

  /** @param {Data[]} combatants */
  async #clearHistories(combatants) {
    if (!game.user.isActiveGM) return;
    for (const combatant of combatants) await combatant.token?.clearMovementHistory();
  }
}

export class Combatant extends Document {
  static documentName = "Combatant";

  get combat() {
    return this.parent;
  }

  get token() {
    return game.scenes.get(this.sceneId)?.tokens.get(this.tokenId) ?? null;
  }

  get actor() {
    return this.token?.actor ?? null;
  }

  get isDefeated() {
    return this.defeated;
  }

  /** @param {Data} user */
  getUserLevel(user) {
    return this.actor?.getUserLevel(user) ?? 0;
  }
}

export class Combats extends Collection {
  constructor() {
    super(readerOf("Combat", null));
  }

  /** The encounters of the scene that this client is viewing. */
  get combats() {
    return this.filter((combat) => !combat.scene || combat.scene === canvas.scene);
  }

  get active() {
    return this.combats.find((combat) => combat.active);
  }

  get viewed() {
    return this.active ?? null;
  }
}
