/** Names the one tab that carries out each order. */
import { channel } from "../link/channel.js";
import { controls, ownersOf, tokenOf } from "../foundry/documents.js";
import { nextTask } from "../foundry/tasks.js";
import { engine } from "./engine.js";

/** @import { Order } from "../../client/protocol.js" */
/** @import { Peer } from "../link/channel.js" */
/** @typedef {{peer: Peer, scene: string | null}} Viewer */

const ACCEPT_MS = 2000;
/** Foundry takes a few milliseconds to start each move, and a crowd's would hold the page up. */
const AT_ONCE = 10;

export class Dispatcher {
  /** @type {Map<string, {tab: string, accepted: boolean}>} By order. */
  #offers = new Map();
  #viewers;
  #isStopped = false;

  /** @param {Map<string, Viewer>} viewers By tab. */
  constructor(viewers) {
    this.#viewers = viewers;
  }

  dispatch() {
    const most = this.#offers.size + AT_ONCE;
    for (const { token: uuid, orders } of engine.mirror.tokens.values()) {
      const [order] = orders;
      const token = order && !this.#offers.has(order.id) && tokenOf(uuid);
      if (!token) continue;
      if (this.#offers.size >= most) return void nextTask().then(() => this.#isStopped || this.dispatch());
      this.#offer(token, order, []);
    }
  }

  /**
   * @param {string} order
   * @param {Peer} from
   */
  accept(order, from) {
    const offer = this.#offers.get(order);
    if (offer?.tab === from.tab) offer.accepted = true;
  }

  stop() {
    this.#isStopped = true;
    this.#offers.clear();
  }

  /**
   * Repeats the offer while the order stands: a tab that still answers keeps it, and a silent one loses it.
   * @param {TokenDocument} token
   * @param {Order} order
   * @param {string[]} silent
   * @param {Peer} [taker]
   */
  #offer(token, order, silent, taker) {
    const peer = taker ?? this.#choose(token, order, silent);
    if (!peer) {
      this.#offers.delete(order.id);
      if (silent.length) this.dispatch();
      return;
    }
    const offer = { tab: peer.tab, accepted: false };
    this.#offers.set(order.id, offer);
    channel.send(peer, "order", { token: token.uuid, order });
    window.setTimeout(() => {
      if (this.#offers.get(order.id) !== offer) return;
      if (engine.mirror.tokens.get(token.uuid)?.orders[0]?.id !== order.id) this.#offers.delete(order.id);
      else if (offer.accepted) this.#offer(token, order, silent, peer);
      else this.#offer(token, order, [...silent, peer.tab]);
    }, ACCEPT_MS);
  }

  /**
   * Walls stop only a token that is drawn, so a path needs a tab that views its scene: the mover's first.
   * @param {TokenDocument} token
   * @param {Order} order
   * @param {string[]} silent
   */
  #choose(token, order, silent) {
    if (order.kind === "effect" || order.kind === "place") return { user: game.user, tab: channel.tab };
    const isSecret = !ownersOf(token).length;
    const able = [...this.#viewers.values()]
      .filter(({ peer, scene }) => scene === token.parent?.id && !silent.includes(peer.tab))
      .map(({ peer }) => peer)
      .filter((peer) => (isSecret ? peer.user.isGM && channel.isPrivate(peer) : controls(peer.user, token)));
    const mover = order.kind === "travel" ? able.filter(({ user }) => user.id === order.mover) : [];
    const here = able.find(({ tab }) => tab === channel.tab);
    return mover.find(({ tab }) => tab === order.path?.tab) ?? mover.at(-1) ?? here ?? able.at(-1);
  }
}
