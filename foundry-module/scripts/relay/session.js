/** One spell as the relay, from getting the engine's slot to losing it. */
import { channel } from "../link/channel.js";
import { codeOf } from "../foundry/text.js";
import { turnedRounds } from "../foundry/rounds.js";
import { combatOf } from "../foundry/documents.js";
import { engine, post } from "./engine.js";
import { Dispatcher } from "./dispatcher.js";
import { CROWD, Registry, tokensInPlay } from "./registry.js";
import { askerOf, forward } from "./forward.js";
import { carryOut, tidyMessages } from "./orders.js";
import { toldForAbsent, warnOfUnseen } from "./witness.js";

/** @import { Update, Views } from "../../client/protocol.js" */
/** @import { Messages, Peer, Request } from "../link/channel.js" */

/** How long the catch-up waits for a connected user whose tab does not answer. */
const GATHER_MS = 1500;

export class Session {
  /** @type {Map<string, import("./dispatcher.js").Viewer>} By tab. */
  viewers = new Map();
  dispatcher = new Dispatcher(this.viewers);
  /** @type {"gathering" | "replaying" | "serving" | "over"} */
  #phase = "gathering";
  /** @type {{peer: Peer, request: Request}[]} */
  #missed = [];
  #registry = new Registry();

  constructor() {
    channel.probe();
    channel.broadcast("relay", {});
    window.setTimeout(() => this.#catchUp(), GATHER_MS);
  }

  end() {
    this.#phase = "over";
    this.dispatcher.stop();
    channel.broadcast("resign", {});
  }

  /**
   * @param {Peer} peer
   * @param {Messages["hello"]} hello
   */
  welcome(peer, { scene, backlog }) {
    this.viewers.set(peer.tab, { peer, scene });
    if (this.#phase === "serving") {
      this.#show(peer);
      this.reconcile();
    }
    if (this.#phase !== "gathering") return;
    this.#missed.push(...backlog.filter(({ fields }) => fields).map((request) => ({ peer, request })));
    const heard = [...this.viewers.values()].map((viewer) => viewer.peer.user.id);
    if (game.users.contents.every(({ id, active }) => !active || heard.includes(id))) this.#catchUp();
  }

  /** @param {(peer: Peer) => boolean} isGone */
  dismiss(isGone) {
    for (const [tab, { peer }] of this.viewers) {
      if (!isGone(peer)) continue;
      this.viewers.delete(tab);
      post("view", { tab });
    }
  }

  /**
   * @param {Peer} peer
   * @param {Request} request
   */
  async answer(peer, request) {
    if (this.#phase !== "serving") return;
    // A drag can reach this tab before the combat's own update has been passed on.
    if (request.type === "move" || request.type === "book") this.#registry.syncClocks();
    const reply = await forward(peer, request).then(
      (result) => ({ result }),
      (error) => ({ error: { code: codeOf(error) || "bad_request", message: error.message, values: error.values } }),
    );
    channel.send(peer, "reply", { id: request.id, ...reply });
  }

  /** @param {Update & Views} push */
  publish({ views = {}, ...whole }) {
    if (this.#phase !== "serving") return;
    this.dispatcher.dispatch();
    for (const [tab, { peer }] of this.viewers) {
      if (tab in views) channel.send(peer, "update", { update: views[tab] ?? whole });
    }
    // After the cards, so that their message finds them there and is drawn once.
    carryOut(Object.values(whole.relay_orders ?? {}));
  }

  /** Brings the core in line with Foundry's tokens and combats. */
  reconcile() {
    if (this.#phase !== "serving") return;
    this.#registry.syncTokens(this.#viewed);
    this.#registry.syncClocks();
    this.dispatcher.dispatch();
  }

  /** @param {Combat} combat Its runners wait for this, so it goes before the look at every token's sheet. */
  turn({ uuid }) {
    if (this.#phase === "serving" && engine.mirror.clocks.has(uuid)) this.#registry.syncClocks();
  }

  /** @param {TokenDocument} token */
  describe(token) {
    if (this.#phase === "serving" && engine.mirror.tokens.has(token.uuid)) this.#registry.syncToken(token);
  }

  tellPresence() {
    const users = game.users.map(({ id, name, isGM, active }) => ({ id, name, gm: isGM, active }));
    return post("presence", { users });
  }

  /** @param {Peer} peer Is sent what the core shows it of the state, and of each change from then on. */
  async #show(peer) {
    const state = await post("view", { tab: peer.tab, viewer: askerOf(peer) });
    if (state) channel.send(peer, "state", { state });
  }

  get #viewed() {
    return [...this.viewers.values()].map(({ scene }) => scene);
  }

  /** Books what every tab did meanwhile, each drag in its own round, and only then updates the clocks. */
  async #catchUp() {
    if (this.#phase !== "gathering") return;
    this.#phase = "replaying";
    const tokens = tokensInPlay(this.#viewed);
    if (tokens.length > CROWD) await this.#registry.syncCrowd(tokens);
    if (this.#phase !== "replaying") return;
    this.#registry.syncTokens(this.#viewed);
    const present = [...this.viewers.values()].map(({ peer }) => peer.user);
    this.#missed.push(...toldForAbsent(present));
    warnOfUnseen(engine.mirror, present, this.#missed);
    /** @param {{request: Request}} missed */
    const roundOf = ({ request }) => Number(request.fields.round ?? 0);
    const replays = this.#missed
      .sort((a, b) => roundOf(a) - roundOf(b))
      .map((missed) => this.#replay(missed));
    this.#registry.syncClocks();
    // Requests are answered in order, so the last reply stands for all.
    await Promise.allSettled([...replays, this.tellPresence()]);
    if (this.#phase !== "replaying") return;
    this.#phase = "serving";
    for (const { peer } of this.viewers.values()) this.#show(peer);
    this.reconcile();
    carryOut([...engine.mirror.relayOrders.values()]);
    tidyMessages();
  }

  /** @param {{peer: Peer, request: Request}} missed Sent again later, it gets the stored reply. */
  async #replay({ peer, request }) {
    const { clock, round } = request.fields;
    const latest = combatOf(clock)?.round ?? turnedRounds()[clock];
    const reached = engine.mirror.clocks.get(clock)?.round ?? 0;
    if (round > reached && round <= latest) this.#registry.turnTo(clock, round);
    return forward(peer, request);
  }
}
