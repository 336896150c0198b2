import { el } from "../../client/dom.js";
import { guardingClicks, patch } from "./patch.js";

/** @import {Link} from "../../engine/connection.js" */
/** @import {Child} from "../../client/dom.js" */
/** @import {Clock, Entry, Prompt, Update} from "../../client/protocol.js" */
/** @import {Words} from "../../client/words.js" */

/**
 * @typedef {object} Options
 * @property {Link} link
 * @property {Words} words
 * @property {string} by Who the log says acted.
 * @property {string} [world] Its id.
 * @property {boolean} [isOnBridge] On the bridge's own page, and not in Foundry.
 * @property {(prompts: Prompt[], how: {shared: boolean}) => unknown} [throwDice] Throws, and sends.
 * @property {(clock: Clock, step: "next" | "previous" | "end") => unknown} [stepClock] Has Foundry do it.
 * @property {(clock: Clock) => number} [roundInFoundry]
 * @property {() => Iterable<string>} [sceneTokens] The tokens to preselect for a new chase.
 * @property {() => Iterable<string>} [selectedTokens]
 * @property {(listener: () => void, signal: AbortSignal) => void} [watchSelection]
 * @property {() => unknown} [startMapless] Opens the window that starts a chase with no map.
 * @property {(cancelled: AbortSignal) => Promise<object | null>} [pickSpot] Waits for a click on the map.
 */

/** @typedef {(app: App) => Child} View */
/** @typedef {{rev: number, token: string, id?: string}} Subject A prompt, or a token. */
/** @typedef {{error?: string, code?: string, why?: string, done?: Entry[]}} Message */
/** @typedef {{question: string, version: number, busy: boolean, result?: any, error?: string}} Answer */

const RUNNING_MS = 250;
const MESSAGE_MS = 12_000;
const ASK_AGAIN_MS = 400;
/** The entries that the foot confirms. */
const CONFIRMED = ["override", "configure", "end", "ride", "vehicle_damage", "vehicle_unharmed"];
/** Foundry binds these to the canvas, even while one of our buttons has the focus. */
const OWN_KEYS = ["Tab", " ", "Enter", "ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"];

/** A view on the page, and what it is given: the table, what the GM has opened and typed, and ways to act. */
export class App {
  root = el("div", { class: "foulee-console" });
  /** @type {Map<string, any>} What is open, chosen or typed, by a key that names its subject. */
  memory = new Map();
  /** @type {Message} What came of the last click. */
  message = {};
  /** @type {Set<number>} The entries that are known to have been undone, by any GM. */
  undone = new Set();

  #view;
  #listening = new AbortController();
  #drawDue = false;
  /** @type {Set<number>} */
  #alarms = new Set();
  /** @type {Set<string>} */
  #inFlight = new Set();
  /** @type {Set<string>} */
  #overruled = new Set();
  /** @type {Map<string, Answer>} */
  #answers = new Map();

  /**
   * @param {HTMLElement} element
   * @param {Options} options
   * @param {View} view
   */
  constructor(element, options, view) {
    this.options = options;
    this.link = options.link;
    this.mirror = options.link.mirror;
    this.words = options.words;
    this.words.follow(this.mirror);
    this.#view = view;
    this.follow((update) => {
      if (!update) this.#answers.forEach((answer) => (answer.question = ""));
      // It may be another world's log now, after an import.
      if (!update) this.undone.clear();
      if (!update && this.message.code === "offline") this.message = {};
      this.noteUndoings(update?.entries ?? []);
      // What a click did is old news once a round has turned.
      if (this.message.done && update?.entries?.some(({ code }) => code === "round")) this.message = {};
      // A run is many quick changes, each of which a drawing would hold up.
      if (update && this.#areRunnersOff) this.drawAt(Math.ceil(Date.now() / RUNNING_MS + 1) * RUNNING_MS);
      else this.#drawSoon();
    });
    this.link.addEventListener("status", () => this.#drawSoon(), { signal: this.#listening.signal });
    options.watchSelection?.(() => this.pick(...(options.selectedTokens?.() ?? [])), this.#listening.signal);
    this.root.lang = this.words.lang;
    this.root.onkeydown = (event) => void (OWN_KEYS.includes(event.key) && event.stopPropagation());
    element.append(this.root);
    this.draw();
  }

  destroy() {
    this.#listening.abort();
    this.root.remove();
  }

  /** @type {Words["t"]} The console's own text. */
  t = (key, data) => this.words.t(`console.${key}`, data);

  /** @param {(update: Update | null) => void} listener Hears of each change, until `signal` or the end. */
  follow(listener, signal = this.#listening.signal) {
    const hear = (/** @type {any} */ event) => listener(event.detail);
    this.mirror.addEventListener("change", hear, { signal });
  }

  /** @param {string} token What the game has for its kind of mover. */
  rulesOf(token) {
    return this.mirror.catalogue?.kinds[this.mirror.tokens.get(token)?.kind ?? ""];
  }

  /** @param {string} token Its name, made unique. */
  labelOf(token) {
    return this.mirror.tokens.get(token)?.label ?? "";
  }

  /** @type {<T extends {label: string}>(things: Iterable<T>) => T[]} */
  byName(things) {
    const { compare } = new Intl.Collator(this.words.lang, { numeric: true });
    return [...things].sort((a, b) => compare(a.label, b.label));
  }

  /** @param {string} token Whether one of its players is there. */
  isAttended(token) {
    const players = this.mirror.playersOf(token);
    return this.mirror.presence.users.some(({ id, active }) => active && players.includes(id));
  }

  /** @param {string[]} tokens Clicked on a track, or selected on the map. */
  pick(...tokens) {
    this.remember("picked", this.#turns().find(({ token }) => tokens.includes(token)));
  }

  /** The fighter that this user picked, until that fighter moves or acts. */
  get picked() {
    const then = this.memory.get("picked");
    return this.#turns().find(({ token, doing, since }) => token === then?.token && doing === then.doing && since === then.since)?.token;
  }

  #turns() {
    return [...this.mirror.clocks.values()].flatMap(({ track = [] }) => track);
  }

  /** @param {number} time For a view that changes with time alone. */
  drawAt(time) {
    if (this.#alarms.has(time)) return;
    this.#alarms.add(time);
    setTimeout(() => this.#alarms.delete(time) && this.#drawSoon(), time - Date.now());
  }

  draw() {
    if (this.#listening.signal.aborted) return;
    const redraw = () => patch(this.root, this.#view(this));
    const hasNews = this.#drawDue;
    this.#drawDue = false;
    if (hasNews) guardingClicks(this.root, redraw);
    else redraw();
  }

  /** @type {(key: string, value: unknown) => void} */
  remember(key, value) {
    this.memory.set(key, value);
    this.draw();
  }

  /** @param {string[]} keys */
  forget(...keys) {
    for (const key of keys) this.memory.delete(key);
    this.draw();
  }

  /** @param {Message} message An error stays until it is dismissed or replaced. */
  say(message) {
    if (message.done) setTimeout(() => this.message === message && this.say({}), MESSAGE_MS);
    this.message = message;
    this.#drawSoon();
  }

  /**
   * Runs something that may be refused, and shows why if it is. A second click while it runs does nothing.
   * @type {(key: string, work: () => unknown) => Promise<boolean>} Gives whether it was done.
   */
  async attempt(key, work) {
    if (this.#inFlight.has(key)) return false;
    this.#inFlight.add(key);
    this.say({});
    try {
      await work();
      return true;
    } catch (/** @type {any} */ error) {
      this.say({ error: this.#word(error), code: error.code, why: error.values?.why });
      return false;
    } finally {
      this.#inFlight.delete(key);
    }
  }

  /**
   * Sends one change for each set of fields, signed, with the reason that the GM has typed.
   * @type {(type: string, ...requests: object[]) => Promise<boolean>}
   */
  send(type, ...requests) {
    return this.attempt(JSON.stringify([type, requests]), async () => {
      const { by } = this.options;
      const typed = this.memory.get("reason");
      const signature = { by, reason: typed?.trim() || undefined };
      /** @type {Entry[]} */
      const entries = [];
      const sending = new AbortController();
      this.follow((update) => entries.push(...(update?.entries ?? [])), sending.signal);
      const replies = requests.map((fields) => this.link.request(type, { ...fields, ...signature }));
      const refusals = (await Promise.allSettled(replies)).filter((reply) => reply.status === "rejected");
      sending.abort();

      const counts = { sent: replies.length, done: replies.length - refusals.length };
      if (counts.done && this.memory.get("reason") === typed) this.memory.delete("reason");
      const cause = refusals[0]?.reason;
      if (cause && !counts.done) throw cause;
      if (cause) throw new Error(this.t("message.partly", { ...counts, cause: this.#word(cause) }));
      const isConfirmed = (/** @type {Entry} */ { code }) => CONFIRMED.includes(code);
      this.say({ done: entries.filter((entry) => entry.by === by && isConfirmed(entry)) });
    });
  }

  /** @type {(subject: Subject, request: object, rev?: number) => Promise<boolean>} `rev` is what was seen. */
  async overrule({ id, token, ...subject }, request, rev = subject.rev) {
    const isDone = await this.send("override", { ...request, ...(id ? { prompt: id } : { token }), rev });
    if (isDone) this.#overruled.add(`${id ?? token} ${rev}`);
    return isDone;
  }

  /** @param {Subject} subject Whether it was this GM who moved it on, which is then no surprise to them. */
  hasOverruled({ id, token, rev }) {
    return this.#overruled.has(`${id ?? token} ${rev}`);
  }

  /** @param {Entry[]} entries */
  noteUndoings(entries) {
    const reverts = entries.filter(({ data }) => data.action === "revert");
    for (const seq of reverts.flatMap(({ data }) => [data.entry, ...(data.also ?? [])])) this.undone.add(seq);
  }

  /**
   * The latest answer to a read-only request. It is asked again, in the background, when the question or
   * `version` changes.
   * @type {(key: string, type: string, fields: object, version?: number) => Answer}
   */
  ask(key, type, fields, version = this.mirror.seq) {
    const question = JSON.stringify([type, fields]);
    const answer = this.#answers.get(key) ?? { question: "", version, busy: false };
    this.#answers.set(key, answer);
    const outdated = answer.question !== question || answer.version !== version;
    if (outdated && !answer.busy && this.link.status.state === "open") {
      const rest = answer.question === question ? ASK_AGAIN_MS : 0;
      Object.assign(answer, { question, version, busy: true });
      this.#fill(answer, this.link.request(type, fields), rest);
    }
    return answer;
  }

  /** @type {(answer: Answer, reply: Promise<unknown>, rest: number) => Promise<void>} */
  async #fill(answer, reply, rest) {
    try {
      Object.assign(answer, { result: await reply, error: undefined });
    } catch (/** @type {any} */ error) {
      Object.assign(answer, { result: undefined, error: this.#word(error) });
    }
    this.#drawSoon();
    await new Promise((resolve) => setTimeout(resolve, rest));
    answer.busy = false;
    this.#drawSoon();
  }

  /** @param {any} error Only the bridge's own page knows that it is a bridge that refuses. */
  #word(error) {
    const message = this.words.error(error);
    if (!this.options.isOnBridge) return this.words.lookUp(`console.error.${error.code}`) ?? message;
    return error.values?.why === "invalid" ? this.words.error({ code: error.code, message }) : message;
  }

  /** From when they are set off until the last has arrived. */
  get #areRunnersOff() {
    const { chases, tokens } = this.mirror;
    return [...chases.values()].some(
      ({ running }) => running?.turning || Object.entries(running?.runners ?? {}).some(([token, runs]) => runs && tokens.get(token)?.goal),
    );
  }

  #drawSoon() {
    if (this.#drawDue) return;
    this.#drawDue = true;
    // A window that Foundry has detached has frames of its own.
    (this.root.ownerDocument.defaultView ?? window).requestAnimationFrame(() => this.#drawDue && this.draw());
  }
}
