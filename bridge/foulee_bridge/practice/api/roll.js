/** Dice: sums of numbers and of terms such as `3d6`, `1d6x[Wild]` and `1d6xo`. */
import { escapeHTML } from "../common/utils.js";
import { CONFIG } from "./config.js";
import { isV14, game, queuedFace, session } from "./session.js";
import { Strict } from "./strict.js";

const TERM =
  /^\s*(?:([+-])|(\d*)d(\d+|[a-z])(xo?\d*)?(?:\[([^\]]*)\])?|(\d+(?:\.\d+)?)(?:\[([^\]]*)\])?)\s*/i;
const MOST_DICE = 999;

export class Die extends Strict {
  /** @param {Data} data */
  constructor({ number = 1, faces = 6, modifiers = [], results = [], options = {} } = {}) {
    super();
    Object.assign(this, { number, faces, modifiers, results, options });
  }

  get flavor() {
    return this.options.flavor ?? "";
  }

  get expression() {
    return `${this.number}d${this.faces}${this.modifiers.join("")}`;
  }

  get formula() {
    return this.flavor ? `${this.expression}[${this.flavor}]` : this.expression;
  }

  /** @returns {number[]} */
  get values() {
    return this.results.flatMap((/** @type {Data} */ { active, result }) => (active ? [result] : []));
  }

  get total() {
    return this.values.reduce((sum, face) => sum + face, 0);
  }

  roll() {
    const result = queuedFace() ?? Math.floor(Math.random() * this.faces) + 1;
    if (result < 1 || result > this.faces)
      throw new Error(`A d${this.faces} cannot show the queued ${result}.`);
    this.results.push({ result, active: true });
  }

  /** Every die is thrown first; explosions follow them in the results. */
  evaluate() {
    if (this.number > MOST_DICE)
      throw new Error(`You may not evaluate more than ${MOST_DICE} dice in one term.`);
    while (this.results.length < this.number) this.roll();
    const [explodes, once, target] = /^x(o?)(\d*)$/i.exec(this.modifiers[0] ?? "") ?? [];
    for (let index = 0; explodes && index < (once ? this.number : this.results.length); index++) {
      if (this.results[index].result !== Number(target || this.faces)) continue;
      this.results[index].exploded = true;
      this.roll();
    }
    return this;
  }

  toJSON() {
    const { number, faces, modifiers, results, options } = this;
    return { class: "Die", number, faces, modifiers, results, options };
  }
}

/** @param {string} formula @returns {Data[]} */
function parse(formula) {
  const terms = [];
  for (let rest = formula; rest;) {
    const match = TERM.exec(rest);
    if (!match) throw new Error(`The practice table cannot read the dice formula "${formula}".`);
    const [whole, operator, count, sides, modifier, dieFlavor, number, flavor] = match;
    if (operator) terms.push({ class: "OperatorTerm", operator, formula: operator });
    else if (number) {
      terms.push({
        class: "NumericTerm",
        number: Number(number),
        total: Number(number),
        formula: whole.trim(),
        flavor,
      });
    } else {
      const special = session.system.explodingDice?.includes(sides);
      if (!special && !Number(sides)) throw new Error(`This game system has no die called d${sides}.`);
      const modifiers = special ? ["x6"] : [modifier].filter(Boolean);
      const options = dieFlavor ? { flavor: dieFlavor } : {};
      terms.push(
        new Die({ number: Number(count || 1), faces: special ? 6 : Number(sides), modifiers, options }),
      );
    }
    rest = rest.slice(whole.length);
  }
  if (!terms.length || "operator" in terms[terms.length - 1])
    throw new Error(`"${formula}" is not a whole formula.`);
  return terms;
}

export class Roll extends Strict {
  _evaluated = false;

  /** @param {string} formula @param {Data} data @param {Data} options */
  constructor(formula, data = {}, options = {}) {
    super();
    this.data = data;
    this.options = options;
    this.terms = parse(formula);
  }

  /** @param {string} formula @param {Data} [data] @param {Data} [options] */
  static create(formula, data, options) {
    return new this(formula, data, options);
  }

  /** @param {string} formula */
  static validate(formula) {
    try {
      return parse(formula).length > 0;
    } catch {
      return false;
    }
  }

  /** @param {Data} data */
  static fromData({ formula, options, terms, evaluated }) {
    const revived = terms.map((/** @type {Data} */ term) => (term.class === "Die" ? new Die(term) : term));
    return Object.assign(new this(formula, {}, options), { terms: revived, _evaluated: evaluated });
  }

  /** @param {string} json */
  static fromJSON(json) {
    return this.fromData(JSON.parse(json));
  }

  get formula() {
    return this.terms.map((term) => term.formula).join(" ");
  }

  get dice() {
    return this.terms.filter((term) => term instanceof Die);
  }

  get result() {
    return this.terms.map((term) => ("operator" in term ? term.operator : term.total)).join(" ");
  }

  get total() {
    if (!this._evaluated) return undefined;
    let [sum, sign] = [0, 1];
    for (const term of this.terms) {
      if (!("operator" in term)) [sum, sign] = [sum + sign * term.total, 1];
      else if (term.operator === "-") sign = -sign;
    }
    return sum;
  }

  async evaluate() {
    if (this._evaluated) throw new Error("The Roll has already been evaluated and is now immutable.");
    await Promise.resolve();
    for (const die of this.dice) die.evaluate();
    this._evaluated = true;
    return this;
  }

  roll() {
    return this.evaluate();
  }

  async render({ isPrivate = false } = {}) {
    const faces = this.dice.flatMap((die) => die.values).map((face) => `<li class="roll die">${face}</li>`);
    const [formula, total] = isPrivate ? ["???", "?"] : [escapeHTML(this.formula), this.total];
    return `<div class="dice-roll"><div class="dice-formula">${formula}</div>
      <ol class="dice-rolls">${isPrivate ? "" : faces.join("")}</ol>
      <h4 class="dice-total">${total}</h4></div>`;
  }

  /** @param {Data} data @param {Data} options */
  async toMessage(data = {}, { create = true, ...options } = {}) {
    if (!this._evaluated) await this.evaluate();
    const option = isV14 ? "messageMode" : "rollMode";
    const mode = options[option] ?? options.rollMode ?? game.settings.get("core", option);
    const message = { content: String(this.total), sound: CONFIG.sounds.dice, ...data, rolls: [this] };
    const ChatMessage = CONFIG.ChatMessage.documentClass;
    return create
      ? ChatMessage.create(message, { [option]: mode })
      : ChatMessage.applyRollMode(message, mode);
  }

  toJSON() {
    const { options, formula, total, terms } = this;
    return { class: "Roll", options, formula, terms, total, evaluated: this._evaluated };
  }
}
