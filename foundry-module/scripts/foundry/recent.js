/** A set of ids that forgets the oldest, so that a long evening does not fill the memory. */
export class Recent {
  /** @type {Set<string>} */
  #ids = new Set();

  /** @param {string} id Returns whether it is new. */
  add(id) {
    if (this.#ids.has(id)) return false;
    this.#ids.add(id);
    const [oldest] = this.#ids;
    if (this.#ids.size > 2000) this.#ids.delete(oldest);
    return true;
  }

  /** @param {string} id */
  has(id) {
    return this.#ids.has(id);
  }
}
