/** Turns a member that the stand-in lacks into an error, so that nobody relies on an invented API. */

/** Read by the language and by debuggers, on anything. */
const PROBED = ["then", "toJSON", "nodeType"];

/**
 * @template {object} T @param {string} label @param {T} target
 * @param {string[]} absent members that a real Foundry may lack too, which read as undefined
 * @returns {T}
 */
export function strict(label, target, absent = []) {
  return new Proxy(target, {
    get(object, key, receiver) {
      if (typeof key === "symbol" || key in object) return Reflect.get(object, key, receiver);
      if (PROBED.includes(key) || absent.includes(key)) return undefined;
      throw new Error(
        `The practice table has no ${label}.${key}. If Foundry has it, add it to the stand-in.`,
      );
    },
  });
}

class StrictBase {
  /** @type {string[]} */
  static absent = [];

  constructor() {
    return strict(new.target.name, this, new.target.absent);
  }
}

/** The base of classes whose instances are strict. */
export const Strict = /** @type {(new () => Data) & {absent: string[]}} */ (StrictBase);

/**
 * Takes away what the other version of Foundry alone has.
 * @param {Data} holder @param {string[]} names
 */
export function withdraw(holder, names) {
  for (const name of names) delete holder[name];
}
