import { Strict } from "./strict.js";

/** A live view of documents by id. Like Foundry's, it iterates over values, and is not an array. */
export class Collection extends Strict {
  #read;
  #lookUp;

  /** @param {() => Data[]} read @param {(id: string) => Data | undefined} [lookUp] Quicker than reading all. */
  constructor(read, lookUp) {
    super();
    this.#read = read;
    this.#lookUp = lookUp;
  }

  get contents() {
    return this.#read();
  }

  get size() {
    return this.contents.length;
  }

  [Symbol.iterator]() {
    return this.values();
  }

  values() {
    return this.contents.values();
  }

  keys() {
    return this.map((entry) => entry.id).values();
  }

  entries() {
    return this.map((entry) => [entry.id, entry]).values();
  }

  /** @param {string} id */
  get(id) {
    return this.#lookUp ? this.#lookUp(id) : this.find((entry) => entry.id === id);
  }

  /** @param {string} id */
  has(id) {
    return this.get(id) !== undefined;
  }

  /** @param {string} name */
  getName(name) {
    return this.find((entry) => entry.name === name);
  }

  /** @param {(entry: Data) => unknown} test */
  find(test) {
    return this.contents.find(test);
  }

  /** @param {(entry: Data) => unknown} test */
  filter(test) {
    return this.contents.filter(test);
  }

  /** @param {(entry: Data) => unknown} test */
  some(test) {
    return this.contents.some(test);
  }

  /** @template T @param {(entry: Data) => T} transform */
  map(transform) {
    return this.contents.map(transform);
  }

  /** @param {(entry: Data) => void} visit */
  forEach(visit) {
    this.contents.forEach(visit);
  }

  /** @param {Callback} step @param {unknown} initial */
  reduce(step, initial) {
    return this.contents.reduce(step, initial);
  }
}
