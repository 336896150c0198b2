/** Tells the core which tokens and combats Foundry has. It sends only what the core does not know. */
import { isChase } from "../chase/clocks.js";
import { isCarriedByAnother } from "../drags/policy.js";
import { combatOf, isFoundryToken, isInPlay, ownersOf, startedCombats, tokenOf, tokensIn } from "../foundry/documents.js";
import { keepTurns, turnedRounds } from "../foundry/rounds.js";
import { nextTask } from "../foundry/tasks.js";
import { sourceOf } from "../sheets/index.js";
import { metresPerUnit } from "../terrain/index.js";
import { terrainFrom } from "../terrain/terrain.js";
import { engine, post } from "./engine.js";
import { newTokens, presentTokens } from "./stairs.js";

/** How many sheets one task may read for the first time. */
export const CROWD = 20;

/** @type {WeakMap<TokenDocument, {text: string, stamp: string}>} Every token is looked at in every turn. */
const stamps = new WeakMap();

/**
 * A digest of a token's description. A plain-http page has no `crypto.subtle`.
 * @param {TokenDocument} token
 * @param {unknown} value
 */
function stampOf(token, value) {
  const text = JSON.stringify(value);
  const last = stamps.get(token);
  if (last?.text === text) return last.stamp;
  let sum = 0;
  for (const letter of text) sum = (sum * 251 + Number(letter.codePointAt(0))) % (2 ** 45 - 55);
  const stamp = sum.toString(36);
  stamps.set(token, { text, stamp });
  return stamp;
}

/** @param {(string | null)[]} viewed The ids of the scenes that someone is looking at. */
export const tokensInPlay = (viewed) =>
  game.scenes
    .filter(isInPlay)
    .filter((scene) => scene.active || viewed.includes(scene.id) || Boolean(scene.getFlag("foulee", "chase")))
    .flatMap((scene) => scene.tokens.contents);

/** Of the rounds that were turned in an outage, those that the core has yet to reach. */
const turnsDue = () =>
  Object.entries(turnedRounds()).filter(([clock, round]) => round > (engine.mirror.clocks.get(clock)?.round ?? round));

/** One that was kept would be turned again once the GM had gone back. */
export function forgetTurnsMade() {
  const due = turnsDue();
  if (due.length < Object.keys(turnedRounds()).length) keepTurns(Object.fromEntries(due));
}

export class Registry {
  /** @type {Map<string, string>} By token or clock: what is on its way, and so not in the mirror. */
  #sending = new Map();

  /** @param {(string | null)[]} viewed The ids of the scenes that someone is looking at. */
  syncTokens(viewed) {
    const known = [...engine.mirror.tokens.keys()].filter(isFoundryToken);
    const tokens = [...tokensInPlay(viewed), ...known.map(tokenOf)];
    const hidden = hiddenCombatants();
    for (const token of new Set(tokens)) if (token) this.syncToken(token, hidden);
    this.#followCombatants();
    for (const token of known) if (!tokenOf(token)) this.#send(token, "forget", { token });
  }

  /**
   * A first reading of many sheets would hold the page, so it is spread over several tasks.
   * @param {TokenDocument[]} tokens
   */
  async syncCrowd(tokens) {
    for (let first = 0; first < tokens.length; first += CROWD) {
      await nextTask();
      const hidden = hiddenCombatants();
      for (const token of tokens.slice(first, first + CROWD)) if (tokenOf(token.uuid)) this.syncToken(token, hidden);
    }
    await nextTask();
  }

  /** @param {TokenDocument} token */
  syncToken(token, hidden = hiddenCombatants()) {
    const fields = {
      token: token.uuid,
      name: token.name,
      source: sourceOf(token, engine.mirror.catalogue),
      owners: ownersOf(token),
      scene: token.parent?.id ?? null,
      hidden: token.hidden || hidden.includes(token.id),
      defeated: isDefeated(token),
      relayed: true,
      footprint: footprintOf(token),
      attached: isCarriedByAnother(token),
    };
    // Another version may read the same sheet otherwise.
    const stamp = stampOf(token, [fields, game.modules.get("foulee").version]);
    this.#send(token.uuid, "token", { ...fields, stamp }, stamp === engine.mirror.stamps.get(token.uuid));
  }

  syncClocks() {
    this.#followCombatants();
    for (const { uuid, round } of startedCombats()) this.turnTo(uuid, round);
    for (const { clock, tracker } of engine.mirror.clocks.values()) {
      if (tracker && !combatOf(clock)?.started) this.#send(clock, "end", { clock });
    }
    for (const [clock, round] of turnsDue()) this.turnTo(clock, round);
    forgetTurnsMade();
  }

  /** @param {string} clock A combat's, or that of a chase whose round was turned meanwhile. @param {number} round */
  turnTo(clock, round) {
    const [combat, known] = [combatOf(clock), engine.mirror.clocks.get(clock)];
    if (!combat) return known && this.#send(clock, "round", { clock, round, chase: known.chase });
    const tokens = [...new Set([...tokensIn(combat), ...presentTokens(clock)])];
    const isTold = (/** @type {string} */ uuid) => engine.mirror.tokens.has(uuid) || this.#sending.has(uuid);
    for (const token of tokens) if (!isTold(token.uuid)) this.syncToken(token);
    const fields = {
      clock,
      round,
      chase: isChase(combat, engine.mirror),
      name: (combat.scene ?? tokens[0]?.parent)?.name ?? game.world.title,
      tracker: true,
      active: combat.active,
      tokens: tokens.map(({ uuid }) => uuid).sort(),
    };
    const has = { ...known, tokens: known?.tokens.toSorted() };
    const isKnown = Object.entries(fields).every(([name, value]) => `${value}` === `${Object(has)[name]}`);
    this.#send(clock, "round", fields, isKnown);
  }

  #followCombatants() {
    for (const fields of newTokens(engine.mirror)) {
      const token = tokenOf(fields.token);
      if (token) this.syncToken(token);
      post("succeed", fields);
    }
  }

  /**
   * @param {string} key
   * @param {string} type
   * @param {object} fields
   * @param {boolean} [isKnown] Whether the mirror has just that.
   */
  #send(key, type, fields, isKnown = false) {
    if (isKnown && !this.#sending.has(key)) return;
    const stamp = JSON.stringify([type, fields]);
    if (this.#sending.get(key) === stamp) return;
    this.#sending.set(key, stamp);
    post(type, fields).then(() => this.#sending.get(key) === stamp && this.#sending.delete(key));
  }
}

/** @param {TokenDocument} token */
function footprintOf(token) {
  const scene = token.parent;
  if (!scene) return null;
  const size = { ...token.getSize(token._source), space: scene.grid.size, unit: metresPerUnit(scene) ?? 1 };
  const going = { terrain: terrainFrom(token.getFlag("foulee", "terrain")), flies: token.movementAction === "fly" };
  if (!scene.grid.isHexagonal) return { ...size, ...going };
  const corner = { x: 0, y: 0, elevation: 0 };
  const [centre, anchor] = [corner, token.getSnappedPosition(corner)].map((place) => token.getCenterPoint(place));
  return { ...size, ...going, centre: [centre.x, centre.y], anchor: [anchor.x, anchor.y] };
}

/** @param {TokenDocument} token As the tracker marks it, or the token's HUD. */
const isDefeated = (token) =>
  Boolean(token.actor?.statuses.has(CONFIG.specialStatusEffects.DEFEATED)) ||
  startedCombats().some(({ combatants }) =>
    combatants.some((each) => each.tokenId === token.id && each.token === token && each.defeated),
  );

/** The ids of the tokens that a tracker hides. */
const hiddenCombatants = () =>
  startedCombats().flatMap(({ combatants }) => combatants.filter((each) => each.hidden).map((each) => each.tokenId));
