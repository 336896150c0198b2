/** The page's end of the built-in engine: a wire for a `Connection`, with a worker behind it. */

/** @import {Failure, Wire} from "./connection.js" */

/**
 * Without `start`, the browser's copy goes on. With it a new history begins: from that copy ("adopt"), from
 * nothing ("afresh"), or from an export. `rules` are house rules to set first.
 * @typedef {"adopt" | "afresh" | Blob} Start
 * @typedef {{world: string, version: string, start?: Start, rules?: object}} Opening
 * @typedef {{loaded?: true, opened?: true, isFull?: true, history?: string, failure?: Failure}} Report
 */

/** A worker's script must be of the page's origin, and the module's files may not be. */
const STARTER = `import ${JSON.stringify(new URL("./worker.js", import.meta.url).href)};`;
/** @type {string | undefined} */
let starter;

/**
 * Fires "report" with each of the worker's as its detail, and "close".
 * @implements {Wire}
 */
export class BuiltinWire extends EventTarget {
  url = "builtin";
  /** The runtime may have to come over a slow line. */
  helloMs = 300_000;
  /** @type {any} */
  onopen = null;
  /** @type {any} */
  onmessage = null;
  /** @type {any} */
  onclose = null;
  isClosed = false;
  /** @type {Worker | undefined} */
  #worker;
  #channel = new MessageChannel();

  /** Starts Python, touching no world. Never settles if the wire closes first. */
  load() {
    try {
      starter ??= URL.createObjectURL(new Blob([STARTER], { type: "text/javascript" }));
      this.#worker = new Worker(starter, { type: "module", name: "Foulée" });
      this.#worker.onmessage = ({ data }) => this.#hear(data);
      this.#worker.onerror = (event) => {
        event.preventDefault();
        this.fail({ code: "runtime_failed", message: event.message ?? "" });
      };
    } catch (error) {
      this.fail({ code: "runtime_failed", message: `${error}` });
    }
    return new Promise((resolve) => this.addEventListener("report", resolve, { once: true }));
  }

  /** @param {Opening} opening */
  open(opening) {
    this.#worker?.postMessage(opening);
  }

  /** @param {string} frame */
  send(frame) {
    this.#channel.port1.postMessage(frame);
  }

  /** @param {Failure} failure */
  fail(failure) {
    if (this.isClosed) return;
    this.close();
    this.onclose?.({ failure });
  }

  close() {
    if (this.isClosed) return;
    this.isClosed = true;
    this.#worker?.terminate();
    this.#channel.port1.close();
    this.dispatchEvent(new Event("close"));
  }

  /** @param {Report} report */
  #hear(report) {
    if (this.isClosed) return;
    if (report.failure) return this.fail(report.failure);
    this.dispatchEvent(new CustomEvent("report", { detail: report }));
    if (!report.opened) return;
    const port = this.#channel.port1;
    port.onmessage = (greeting) => {
      port.onmessage = (event) => this.onmessage?.(event);
      if (JSON.parse(greeting.data).error?.code === "storage") this.fail({ code: "copy_damaged" });
      else this.onmessage?.(greeting);
    };
    this.#worker?.postMessage(null, [this.#channel.port2]);
    this.onopen?.();
  }
}
