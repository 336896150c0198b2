import { el } from "../client/dom.js";
import { guardingClicks, patch } from "./patch.js";
import { RecentRolls } from "./recent-rolls.js";

/** @import {BridgeError, Link} from "../engine/connection.js" */
/** @import {Child} from "../client/dom.js" */
/** @import {Clock, Entry, Prompt, Token, Update} from "../client/protocol.js" */
/** @import {Words} from "../client/words.js" */

/**
 * @typedef {object} Options
 * @property {Link} link
 * @property {Words} words
 * @property {string} by Who the log says acted.
 * @property {(prompts: Prompt[], how: {shared: boolean}) => unknown} [throwDice] Throws, and sends.
 * @property {(clock: Clock, step: "next" | "previous" | "end") => unknown} [stepClock] For tracker clocks.
 * @property {() => Iterable<string>} [sceneTokens] The tokens to preselect for a new chase.
 */

/** @typedef {{error: string, code?: string} | {done: Entry[]}} Message */
/** @typedef {{question: string, version: number, busy: boolean, result?: any, error?: string}} Answer */

const MESSAGE_MS = 12_000;
const ASK_AGAIN_MS = 400;
/** Foundry binds these to the canvas, even while one of our buttons has the focus. */
const OWN_KEYS = ["Tab", " ", "Enter", "ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"];

/** What every view is given: the table, what the GM has opened and typed, and the ways to act. */
export class Desk {
  root = el("div", { class: "foulee-console" });
  /** @type {Map<string, any>} What is open, chosen or typed, by a key that names its subject. */
  memory = new Map();
  /** @type {Message | null} */
  message = null;
  recentRolls = new RecentRolls();
  /** @type {Set<number>} The entries that are known to have been undone, by any GM. */
  undone = new Set();

  #view;
  #listening = new AbortController();
  #drawDue = false;
  #messageTimer = 0;
  /** @type {Set<string>} */
  #inFlight = new Set();
  /** @type {Set<string>} */
  #overruled = new Set();
  /** @type {Map<string, Answer>} */
  #answers = new Map();

  /**
   * @param {HTMLElement} element
   * @param {Options} options
   * @param {(desk: Desk) => Child} view
   */
  constructor(element, options, view) {
    this.options = options;
    this.link = options.link;
    this.mirror = options.link.mirror;
    this.words = options.words;
    this.#view = view;
    const { signal } = this.#listening;
    this.mirror.addEventListener("change", (event) => this.#follow(updateOf(event)), { signal });
    this.link.addEventListener("status", () => this.#drawSoon(), { signal });
    this.root.lang = this.words.lang;
    this.root.onkeydown = (event) => void (OWN_KEYS.includes(event.key) && event.stopPropagation());
    element.append(this.root);
    this.recentRolls.note(this.mirror.tokens.values());
    this.draw();
  }

  destroy() {
    this.#listening.abort();
    window.clearTimeout(this.#messageTimer);
    this.root.remove();
  }

  /** @type {Words["t"]} The console's own text. */
  t = (key, data) => this.words.t(`console.${key}`, data);

  draw() {
    if (this.#listening.signal.aborted) return;
    const redraw = () => patch(this.root, this.#view(this));
    const hasNews = this.#drawDue;
    this.#drawDue = false;
    if (hasNews) guardingClicks(this.root, redraw);
    else redraw();
  }

  /**
   * @param {string} key
   * @param {unknown} value Undefined forgets it.
   */
  remember(key, value) {
    if (value === undefined) this.memory.delete(key);
    else this.memory.set(key, value);
    this.draw();
  }

  /** @param {Message | null} message An error stays until it is dismissed or replaced. */
  say(message) {
    window.clearTimeout(this.#messageTimer);
    if (message && !("error" in message)) {
      this.#messageTimer = window.setTimeout(() => this.say(null), MESSAGE_MS);
    }
    this.message = message;
    this.#drawSoon();
  }

  /**
   * Runs something that may be refused, and shows why if it is. A second click while it runs does nothing.
   * @param {string} key
   * @param {() => unknown} work
   * @returns {Promise<boolean>} Whether it was done.
   */
  async attempt(key, work) {
    if (this.#inFlight.has(key)) return false;
    this.#inFlight.add(key);
    this.say(null);
    try {
      await work();
      return true;
    } catch (error) {
      const { code, message } = /** @type {BridgeError} */ (error);
      this.say({ error: this.words.error({ code, message }), code });
      return false;
    } finally {
      this.#inFlight.delete(key);
    }
  }

  /**
   * Sends one change for each set of fields, signed, with the reason that the GM has typed.
   * @param {string} type
   * @param {object[]} requests
   */
  send(type, ...requests) {
    return this.attempt(JSON.stringify([type, requests]), async () => {
      const { by } = this.options;
      const typed = this.memory.get("reason");
      const signature = { by, reason: typed?.trim() || undefined };
      /** @type {Entry[]} */
      const entries = [];
      /** @param {Event} event */
      const collect = (event) => entries.push(...(updateOf(event)?.entries ?? []));
      this.mirror.addEventListener("change", collect);
      const replies = await Promise.allSettled(
        requests.map((fields) => this.link.request(type, { ...fields, ...signature })),
      );
      this.mirror.removeEventListener("change", collect);

      const refusals = replies.filter((reply) => reply.status === "rejected");
      if (refusals.length < replies.length && this.memory.get("reason") === typed)
        this.memory.delete("reason");
      if (refusals.length) throw this.#refusal(refusals, replies.length);
      const done = entries.filter(
        (entry) => entry.by === by && ["override", "configure"].includes(entry.code),
      );
      this.say(done.length ? { done } : null);
    });
  }

  /** @param {Record<string, unknown>[]} requests Each with its `action`, and the `rev` that the GM saw. */
  async override(...requests) {
    const isDone = await this.send("override", ...requests);
    if (isDone)
      requests.forEach(({ prompt, token, rev }) => this.#overruled.add(`${prompt ?? token} ${rev}`));
    return isDone;
  }

  /**
   * Whether it was this GM who moved it on from that revision, which is then no surprise to them.
   * @param {Prompt | Token} subject
   */
  hasOverruled(subject) {
    return this.#overruled.has(`${"id" in subject ? subject.id : subject.token} ${subject.rev}`);
  }

  /** @param {Entry[]} entries */
  noteUndoings(entries) {
    for (const { data } of entries) if (data.action === "revert") this.undone.add(data.entry);
  }

  /**
   * The latest answer to a read-only request. It is asked again, in the background, when the question or
   * `version` changes.
   * @param {string} key
   * @param {string} type
   * @param {object} fields
   * @param {number} [version]
   */
  ask(key, type, fields, version = this.mirror.seq) {
    const question = JSON.stringify([type, fields]);
    const answer = this.#answers.get(key) ?? { question: "", version, busy: false };
    this.#answers.set(key, answer);
    const outdated = answer.question !== question || answer.version !== version;
    if (outdated && !answer.busy && this.link.status.state === "open") {
      const rest = answer.question === question ? ASK_AGAIN_MS : 0;
      Object.assign(answer, { question, version, busy: true });
      this.link
        .request(type, fields)
        .then(
          (result) => Object.assign(answer, { result, error: undefined }),
          (error) => Object.assign(answer, { result: undefined, error: this.words.error(error) }),
        )
        .then(() => {
          this.#drawSoon();
          window.setTimeout(() => {
            answer.busy = false;
            this.#drawSoon();
          }, rest);
        });
    }
    return answer;
  }

  /**
   * @param {PromiseRejectedResult[]} refusals
   * @param {number} sent
   */
  #refusal([first, ...others], sent) {
    if (others.length + 1 === sent) return first.reason;
    const cause = this.words.error(first.reason);
    return new Error(this.t("message.partly", { done: sent - others.length - 1, sent, cause }));
  }

  /** @param {Update | null} update */
  #follow(update) {
    if (!update) this.#answers.forEach((answer) => (answer.question = ""));
    this.noteUndoings(update?.entries ?? []);
    this.recentRolls.note(update ? Object.values(update.tokens ?? {}) : this.mirror.tokens.values());
    this.#drawSoon();
  }

  #drawSoon() {
    if (this.#drawDue) return;
    this.#drawDue = true;
    (this.root.ownerDocument.defaultView ?? window).requestAnimationFrame(() => this.#drawDue && this.draw());
  }
}

/** @type {(event: Event) => Update | null} */
const updateOf = (event) => /** @type {CustomEvent} */ (event).detail;
