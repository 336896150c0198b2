/** One attempt of this tab to run the built-in engine: it checks its copy, lets others object, and starts. */
import { BuiltinWire } from "../../engine/builtin.js";
import { storageFault, WorldDatabase } from "../../engine/database.js";
import { answerTo } from "../../engine/election.js";
import { channel } from "../link/channel.js";
import { houseRules, judgeCopy, keepMarker, mark, worldProgress } from "./marker.js";

/**
 * @import {Mirror} from "../../client/mirror.js"
 * @import {Report, Start} from "../../engine/builtin.js"
 * @import {Stage} from "../../engine/election.js"
 * @import {Peer} from "../link/channel.js"
 */

const OBJECTION_MS = 600;

export class Attempt extends BuiltinWire {
  /** @type {Stage} */
  #stage = "asking";
  /** @type {string[]} Those that this engine has run, the present one last. */
  #histories = [];
  #life = new AbortController();

  /**
   * @param {Mirror} mirror
   * @param {Start | undefined} start What the GM chose for a copy that is behind or empty.
   * @param {boolean} isEager Whether to load Python without waiting for an objection, as none is likely.
   */
  constructor(mirror, start, isEager) {
    super();
    this.addEventListener("close", () => {
      this.#life.abort();
      this.#reach("stopped");
    });
    this.addEventListener("report", (event) => {
      const { history, opened } = /** @type {CustomEvent<Report>} */ (event).detail;
      if (history) this.#histories.push(history);
      if (!opened) return;
      mark("engine", "builtin");
      keepMarker(mirror, () => this.#histories.at(-1) ?? "", this.#life.signal);
      navigator.storage?.persist?.();
    });
    this.#run(start, isEager).catch((error) => this.fail({ code: storageFault(error), message: `${error}` }));
  }

  get isUnderWay() {
    return this.#stage === "starting" || this.#stage === "running";
  }

  /** @param {Stage} stage @param {Peer} from A player only ever asks. */
  hear(stage, { tab, user }) {
    const other = { stage: user.isGM ? stage : "asking", tab };
    const answer = answerTo({ stage: this.#stage, tab: channel.tab }, other);
    if (answer === "yield") this.fail({ code: "slot_taken" });
    else if (answer === "object") this.announce();
  }

  announce() {
    channel.broadcast("engine", { stage: this.#stage });
  }

  /** Another browser may have begun a history of its own while this one was cut off. */
  checkMarker() {
    const isOurs = this.#histories.includes(worldProgress().history);
    if (this.#stage === "running" && !isOurs) this.fail({ code: "slot_taken" });
  }

  /** @param {Start | undefined} chosen @param {boolean} isEager */
  async #run(chosen, isEager) {
    this.announce();
    const silence = new Promise((resolve) => window.setTimeout(resolve, OBJECTION_MS));
    const isFit = (/** @type {string} */ verdict) => chosen || verdict === "current" || verdict === "new";
    if (!isEager) await silence;
    if (isFit(judgeCopy(await readCopy()))) {
      if (!this.#reach("starting")) return;
      await this.load();
    }
    await silence;
    // Read again: the last holder may have gone on writing meanwhile.
    const copy = await readCopy();
    const verdict = judgeCopy(copy);
    if (!isFit(verdict)) return this.fail({ code: verdict, values: { seq: copy.seq } });
    if (this.#stage !== "starting") return this.fail({ code: "slot_taken" });
    this.#reach("running");
    const start = chosen ?? (verdict === "new" ? "afresh" : undefined);
    const rules = typeof start === "string" ? houseRules() : undefined;
    this.#histories.push(copy.history);
    this.open({ world: game.world.id, version: game.modules.get("foulee").version, start, rules });
  }

  /** @param {Stage} stage @returns {boolean} False once stopped. */
  #reach(stage) {
    if (this.#stage === "stopped") return false;
    const wasSeen = this.#stage !== "asking";
    this.#stage = stage;
    if (wasSeen || stage !== "stopped") this.announce();
    return true;
  }
}

async function readCopy() {
  const database = await WorldDatabase.open(game.world.id);
  return database.progress().finally(() => database.close());
}
