/** The one exit of the table's data: decides what each tab may see. */
import { channel } from "../link/channel.js";
import { controls, tokenOf } from "../foundry/documents.js";
import { bridge } from "./bridge.js";
import { isBlind } from "./cards.js";

/** @import { State, Token, Update } from "../../client/protocol.js" */
/** @import { Peer } from "../link/channel.js" */

const PARTS = /** @type {const} */ (["clocks", "tokens", "prompts", "notices", "bands"]);

/** @param {Peer} peer Where the socket is not private, another GM sees no more than the players do. */
export const seesAll = (peer) => peer.user.isGM && channel.isPrivate(peer);

/**
 * @param {Peer} peer
 * @param {Token | undefined} token
 */
const sees = (peer, token) => Boolean(token?.owners.length) && controls(peer.user, tokenOf(token?.token));

/**
 * @param {Peer} peer
 * @returns {Record<(typeof PARTS)[number], Map<string, unknown>>}
 */
function viewOf(peer) {
  const { clocks, tokens, prompts, notices, bands } = bridge.mirror;
  if (seesAll(peer)) return { clocks, tokens, prompts, notices, bands };
  const own = [...tokens.values()].filter((token) => sees(peer, token));
  const ids = own.map(({ token }) => token);
  const ownClocks = [...clocks.values()]
    .map((clock) => ({ ...clock, name: null, tokens: clock.tokens.filter((id) => ids.includes(id)) }))
    .filter((clock) => clock.tokens.length);
  /** @param {Token} token */
  const unblinded = (token) => ({ ...token, rolls: token.rolls.filter(({ prompt }) => !isBlind(prompt)) });
  const isOpenTo = (/** @type {State["prompts"][number]} */ prompt) =>
    ids.includes(prompt.token) && !(prompt.thrown && isBlind(prompt));
  return {
    clocks: new Map(ownClocks.map((clock) => [clock.clock, clock])),
    tokens: new Map(own.map((token) => [token.token, unblinded(token)])),
    prompts: new Map([...prompts].filter(([, prompt]) => isOpenTo(prompt))),
    notices: new Map(),
    bands: new Map([...bands].filter(([id]) => ids.includes(id))),
  };
}

/** @type {(a: unknown, b: unknown) => boolean} */
const same = (a, b) => a === b || JSON.stringify(a) === JSON.stringify(b);

/** Keeps one tab's mirror up to date. */
export class Audience {
  /** @type {Partial<ReturnType<typeof viewOf>>} */
  #shown = {};

  /** @param {Peer} peer */
  constructor(peer) {
    this.peer = peer;
    const { seq, settings, catalogue, presence } = bridge.mirror;
    const { prompts = {}, notices = {}, ...parts } = this.#changes();
    const lists = { prompts: Object.values(prompts), notices: Object.values(notices) };
    const state = { ...this.#tableWide({ seq, presence }), settings, catalogue, ...parts, ...lists };
    channel.send(peer, "state", { state: /** @type {State} */ (state) });
  }

  /** @param {Update} update Not even an empty message tells a player that the GM's tokens did something. */
  show(update) {
    const visible = { ...this.#tableWide(update), ...this.#changes() };
    if (Object.values(visible).some(Boolean)) channel.send(this.peer, "update", { update: visible });
  }

  /** @param {Update} update */
  #tableWide({ settings, catalogue, seq, entries, presence }) {
    return { settings, catalogue, ...(seesAll(this.peer) && { seq, entries, presence }) };
  }

  /** @returns {Update} */
  #changes() {
    const view = viewOf(this.peer);
    const parts = PARTS.map((part) => {
      const [before = new Map(), after] = [this.#shown[part], view[part]];
      this.#shown[part] = new Map(after);
      const ids = [...new Set([...before.keys(), ...after.keys()])];
      const changed = ids.filter((id) => !same(before.get(id), after.get(id)));
      return changed.length
        ? [[part, Object.fromEntries(changed.map((id) => [id, after.get(id) ?? null]))]]
        : [];
    });
    return Object.fromEntries(parts.flat());
  }
}
