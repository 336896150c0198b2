/** Tells the bridge which tokens and combats Foundry has. It sends only what the bridge does not know. */
import { isChase } from "../chase/clocks.js";
import { sourceOf } from "../sheets/index.js";
import { combatOf, isFoundryToken, ownersOf, startedCombats, tokenOf, tokensIn } from "../foundry/documents.js";
import { bridge, post } from "./bridge.js";

/** @param {unknown} value JSON that does not depend on the order of keys. */
const canonical = (value) =>
  JSON.stringify(value, (_, part) =>
    part?.constructor === Object
      ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1)))
      : part,
  );

export class Registry {
  /** @type {Map<string, object>} By token or clock: what is on its way, and so not yet in the mirror. */
  #sending = new Map();
  /** @type {Map<string, object>} */
  #described = new Map();
  /** @type {Set<Promise<unknown>>} */
  #replies = new Set();

  /** Resolves once the bridge has answered all that was sent so far. */
  settled() {
    return Promise.all(this.#replies);
  }

  /** @param {(string | null)[]} viewed The ids of the scenes that someone is looking at. */
  syncTokens(viewed) {
    const scenes = game.scenes.filter(
      (scene) => scene.active || viewed.includes(scene.id) || scene.getFlag("foulee", "chase"),
    );
    const known = [...bridge.mirror.tokens.keys()].filter(isFoundryToken);
    const tokens = [...scenes.flatMap((scene) => scene.tokens.contents), ...known.map(tokenOf)];
    for (const token of new Set(tokens)) if (token) this.syncToken(token);
    for (const token of known) if (!tokenOf(token)) this.#send(token, "forget", { token });
  }

  /** @param {TokenDocument} token */
  syncToken(token) {
    const { uuid, name, parent } = token;
    const fields = {
      token: uuid,
      name,
      source: sourceOf(token, bridge.mirror.catalogue),
      owners: ownersOf(token),
      scene: parent?.id ?? null,
      hidden: token.hidden,
      relayed: true,
    };
    this.#send(uuid, "token", fields, bridge.mirror.tokens.has(uuid) ? this.#described.get(uuid) : undefined);
    this.#described.set(uuid, fields);
  }

  syncClocks() {
    for (const combat of startedCombats()) this.syncCombat(combat, combat.round);
    for (const { clock, tracker } of bridge.mirror.clocks.values()) {
      if (tracker && !combatOf(clock)?.started) this.#send(clock, "end", { clock });
    }
  }

  /**
   * @param {Combat} combat
   * @param {number} round
   */
  syncCombat(combat, round) {
    const { clocks, tokens: known } = bridge.mirror;
    const clock = clocks.get(combat.uuid);
    const tokens = tokensIn(combat);
    for (const token of tokens) if (!known.has(token.uuid)) this.syncToken(token);
    const fields = {
      clock: combat.uuid,
      round,
      chase: isChase(combat, bridge.mirror),
      name: (combat.scene ?? tokens[0]?.parent)?.name ?? game.world.title,
      tracker: true,
      tokens: tokens.map(({ uuid }) => uuid).sort(),
    };
    this.#send(combat.uuid, "round", fields, clock && { ...clock, tokens: clock.tokens.toSorted() });
  }

  /**
   * @param {string} key
   * @param {string} type
   * @param {object} fields
   * @param {object} [known] What the bridge has, with at least those fields.
   */
  #send(key, type, fields, known) {
    const request = { ...fields, type };
    const current = this.#sending.get(key) ?? (known && { ...known, type });
    if (current && canonical({ ...current, ...request }) === canonical(current)) return;
    this.#sending.set(key, request);
    const reply = post(type, fields).then(() => {
      if (this.#sending.get(key) === request) this.#sending.delete(key);
      this.#replies.delete(reply);
    });
    this.#replies.add(reply);
  }
}
