/** One spell as the host, from getting the bridge's slot to losing it. */
import { channel } from "../link/channel.js";
import { codeOf } from "../foundry/text.js";
import { combatOf } from "../foundry/documents.js";
import { Audience } from "./audience.js";
import { bridge, post } from "./bridge.js";
import { recallBlindRolls, syncCards } from "./cards.js";
import { Dispatcher } from "./dispatcher.js";
import { Registry } from "./registry.js";
import { relay } from "./relay.js";
import { Upkeep } from "./upkeep.js";

/** @import { Update } from "../../client/protocol.js" */
/** @import { Messages, Peer, Request } from "../link/channel.js" */

/** How long the catch-up waits for a connected user whose tab does not answer. */
const GATHER_MS = 1500;

export class Session {
  /** @type {Map<string, import("./dispatcher.js").Viewer>} By tab. */
  viewers = new Map();
  dispatcher = new Dispatcher(this.viewers);
  /** @type {"gathering" | "replaying" | "serving" | "over"} */
  #phase = "gathering";
  /** @type {Map<string, Audience>} By tab. */
  #audiences = new Map();
  /** @type {{peer: Peer, request: Request}[]} */
  #missed = [];
  #registry = new Registry();
  #upkeep = new Upkeep();

  constructor() {
    recallBlindRolls();
    channel.probe();
    channel.broadcast("host", {});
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
      this.#audiences.set(peer.tab, new Audience(peer));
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
      this.#audiences.delete(tab);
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
    const reply = await relay(peer, request).then(
      (result) => ({ result }),
      (error) => ({ error: { code: codeOf(error) || "bad_request", message: `${error.message}` } }),
    );
    channel.send(peer, "reply", { id: request.id, ...reply });
  }

  /** @param {Update} update */
  publish(update) {
    if (this.#phase !== "serving") return;
    for (const audience of this.#audiences.values()) audience.show(update);
    this.dispatcher.dispatch();
    this.#upkeep.run();
    const hasRolls = Object.values(update.tokens ?? {}).some((token) => token?.rolls.length);
    if (update.prompts || hasRolls) syncCards(update.entries);
  }

  /** Brings the bridge in line with Foundry's tokens and combats. */
  reconcile() {
    if (this.#phase !== "serving") return;
    this.#syncTokens();
    this.#registry.syncClocks();
    this.dispatcher.dispatch();
    syncCards();
  }

  /** @param {TokenDocument} token */
  describe(token) {
    if (this.#phase === "serving" && bridge.mirror.tokens.has(token.uuid)) this.#registry.syncToken(token);
  }

  tellPresence() {
    const users = game.users.map(({ id, name, isGM, active }) => ({ id, name, gm: isGM, active }));
    return post("presence", { users });
  }

  #syncTokens() {
    this.#registry.syncTokens([...this.viewers.values()].map(({ scene }) => scene));
  }

  /** Books what every tab did meanwhile, each drag in its own round, and only then updates the clocks. */
  async #catchUp() {
    if (this.#phase !== "gathering") return;
    this.#phase = "replaying";
    this.#syncTokens();
    /** @param {{request: Request}} missed */
    const roundOf = ({ request }) => Number(request.fields.round ?? 0);
    const replays = this.#missed
      .sort((a, b) => roundOf(a) - roundOf(b))
      .map((missed) => this.#replay(missed));
    this.#registry.syncClocks();
    await Promise.allSettled([...replays, this.#registry.settled(), this.tellPresence()]);
    if (this.#phase !== "replaying") return;
    this.#phase = "serving";
    for (const [tab, { peer }] of this.viewers) this.#audiences.set(tab, new Audience(peer));
    this.reconcile();
    this.#upkeep.run();
  }

  /** @param {{peer: Peer, request: Request}} missed Sent again later, it gets the stored reply. */
  async #replay({ peer, request }) {
    const { clock, round } = request.fields;
    const combat = combatOf(clock);
    const reached = bridge.mirror.clocks.get(clock)?.round ?? 0;
    if (combat && round > reached && round <= combat.round) this.#registry.syncCombat(combat, round);
    return relay(peer, request);
  }
}
