/** One spell as the relay, from getting the engine's slot to losing it. */
import { channel } from "../link/channel.js";
import { waitingFacts } from "../link/journal.js";
import { codeOf } from "../foundry/text.js";
import { controls, tokenOf } from "../foundry/documents.js";
import { takeUpFromMap } from "./behind.js";
import { engine, post } from "./engine.js";
import { CROWD, forgetTurnsMade, Registry, tokensInPlay } from "./registry.js";
import { askerOf, forward } from "./forward.js";
import { Grounds } from "./grounds.js";
import { execute, restoreMessages } from "./orders.js";
import { Reporter } from "./reporter.js";
import { PING_MS, Takeover } from "./takeover.js";

/** @import { Update, Views } from "../../client/protocol.js" */
/** @import { Messages, Peer, Request } from "../link/channel.js" */
/** @import { Fact } from "../link/journal.js" */

/** How long the catch-up waits for a connected user whose tab does not answer. */
const GATHER_MS = 1500;

export class Session {
  /** @type {Map<string, {peer: Peer, scene: string | null}>} By tab. */
  viewers = new Map();
  takeover = new Takeover();
  #pings = window.setInterval(() => this.#phase === "serving" && this.takeover.check(this.viewers, true), PING_MS);
  /** @type {"gathering" | "reading" | "replaying" | "serving" | "over"} */
  #phase = "gathering";
  /** @type {{user: User, fact: Fact}[]} From the tabs' journals. */
  #missed = [];
  #registry = new Registry();
  grounds = new Grounds();
  /** @type {Set<string>} The chases whose next step has been asked for. */
  #pursuing = new Set();
  reporter = new Reporter(this.#registry);

  #isAlone;

  /** @param {{isAlone?: boolean}} [options] A session that is alone serves this tab, and tells no other. */
  constructor({ isAlone = false } = {}) {
    this.#isAlone = isAlone;
    if (isAlone) {
      this.viewers.set(channel.tab, { peer: { user: game.user, tab: channel.tab }, scene: null });
      this.#catchUp();
      return;
    }
    channel.probe();
    channel.broadcast("relay", {});
    window.setTimeout(() => this.#catchUp(), GATHER_MS);
  }

  end() {
    this.#phase = "over";
    window.clearInterval(this.#pings);
    if (!this.#isAlone) channel.broadcast("resign", {});
  }

  /**
   * @param {Peer} peer
   * @param {Messages["hello"]} hello
   */
  welcome(peer, { scene, journal }) {
    this.viewers.set(peer.tab, { peer, scene });
    const facts = journal.filter(({ id, fields }) => typeof id === "string" && fields);
    this.#missed.push(...facts.map((fact) => ({ user: peer.user, fact })));
    if (this.#isReporting) this.reporter.replay(this.#missed.splice(0));
    if (this.#phase === "serving") {
      this.reconcile();
      this.#show(peer);
    }
    if (this.#phase !== "gathering") return;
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
    const { token, on } = request.fields ?? {};
    const moved = ["move", "ride"].includes(request.type) ? tokenOf(token) : null;
    if (moved && controls(peer.user, moved)) {
      if (request.type === "move") this.reporter.prepare(moved);
      else this.survey();
      for (const each of [moved, tokenOf(on)]) this.reporter.sight(each, true);
    }
    const reply = await forward(peer, request).then(
      (result) => ({ result }),
      (error) => ({ error: { code: codeOf(error) || "bad_request", message: error.message, values: error.values } }),
    );
    channel.send(peer, "reply", { id: request.id, ...reply });
  }

  /** @param {Update & Views} push */
  publish({ views = {}, ...whole }) {
    if (this.#phase !== "serving") return;
    for (const [tab, { peer }] of this.viewers) {
      if (tab in views) channel.send(peer, "update", { update: views[tab] ?? whole });
    }
    // After the cards, so that their message finds them there and is drawn once.
    execute(Object.values(whole.relay_orders ?? {}));
    if (whole.clocks) forgetTurnsMade();
    // This tab's own mirror, which says what is tracked, gets the update in a microtask.
    queueMicrotask(() => {
      if (whole.clocks) this.survey();
      this.#watch(Object.keys(whole.tokens ?? {}));
    });
    for (const clock of Object.keys(whole.chases ?? {})) this.#pursue(clock);
  }

  /** @param {string} clock Turns a round that has waited for its runners' dice. */
  async #pursue(clock) {
    const chase = engine.mirror.chases.get(clock);
    if (!chase?.running?.ready || this.#pursuing.has(clock)) return;
    this.#pursuing.add(clock);
    await post("pursue", { clock, round: chase.round });
    this.#pursuing.delete(clock);
    if (engine.mirror.chases.get(clock) !== chase) this.#pursue(clock);
  }

  /** Tells the core of any change in the scenes that are in play. */
  survey() {
    if (this.#isReporting) this.grounds.sync(this.#viewed);
  }

  /** @param {Fact} fact */
  async report(fact) {
    if (this.#isReporting) await this.reporter.report(fact);
    // Whatever the core made of the leg, it must learn where the token stands. If the line broke meanwhile,
    // the next session tells it, after the legs that led there.
    if (this.#isReporting) this.reporter.sight(tokenOf(fact.fields.token));
  }

  /** Until then, this tab's journal keeps the legs that are made. */
  get #isReporting() {
    return this.#phase === "replaying" || this.#phase === "serving";
  }

  /** @param {string[]} tokens The core must have each where it stands, and a tab to move it. */
  #watch(tokens) {
    for (const token of tokens) this.reporter.sight(tokenOf(token));
    this.takeover.check(this.viewers, false);
  }

  /** Brings the core in line with Foundry's tokens and combats. */
  reconcile() {
    if (this.#phase !== "serving") return;
    this.survey();
    this.#registry.syncTokens(this.#viewed);
    this.#registry.syncClocks();
    this.#watch([...engine.mirror.tokens.keys()]);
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
    if (!state) return;
    channel.send(peer, "state", { state });
    // Until this tab's own mirror has the state, nothing says that a rider or a chase's token is tracked.
    if (peer.tab === channel.tab) queueMicrotask(() => this.reconcile());
  }

  get #viewed() {
    return [...this.viewers.values()].map(({ scene }) => scene);
  }

  /** Books what every tab did meanwhile, each drag in its own round, and only then updates the clocks. */
  async #catchUp() {
    if (this.#phase !== "gathering") return;
    this.#phase = "reading";
    const tokens = tokensInPlay(this.#viewed);
    if (tokens.length > CROWD) await this.#registry.syncCrowd(tokens);
    if (this.#phase !== "reading") return;
    this.#phase = "replaying";
    this.survey();
    this.#registry.syncTokens(this.#viewed);
    const missed = [...this.#missed.splice(0), ...waitingFacts().map((fact) => ({ user: game.user, fact }))];
    const present = [...this.viewers.values()].map(({ peer }) => peer.user);
    takeUpFromMap(missed.map(({ fact }) => fact), present);
    this.reporter.replay(missed);
    this.reporter.warnOfUnseen(present);
    this.#registry.syncClocks();
    // Requests are answered in order, so the last reply stands for all.
    await this.tellPresence();
    if (this.#phase !== "replaying") return;
    this.#phase = "serving";
    this.reconcile();
    for (const { peer } of this.viewers.values()) this.#show(peer);
    execute([...engine.mirror.relayOrders.values()]);
    restoreMessages();
    for (const clock of engine.mirror.chases.keys()) this.#pursue(clock);
  }
}
