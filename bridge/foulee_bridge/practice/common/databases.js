/** Each pretend browser has IndexedDB databases of its own: the real browser's, under a prefix. */

const PREFIX = "practice/";

/**
 * It is also run as text in workers, so it uses nothing from outside itself.
 * @param {string} prefix
 */
function prefixNames(prefix) {
  const { open, deleteDatabase } = IDBFactory.prototype;
  /** @type {IDBFactory["open"]} */
  IDBFactory.prototype.open = (name, version) => open.call(indexedDB, prefix + name, version);
  /** @type {IDBFactory["deleteDatabase"]} */
  IDBFactory.prototype.deleteDatabase = (name) => deleteDatabase.call(indexedDB, prefix + name);
}

/**
 * Call in a client. Its module workers get the same databases.
 * @param {string} browser
 */
export function useDatabasesOf(browser) {
  const prefix = `${PREFIX}${browser}/`;
  const script = (/** @type {string} */ text) =>
    URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
  prefixNames(prefix);
  window.Worker = class extends window.Worker {
    /** @param {string | URL} url @param {WorkerOptions} [options] */
    constructor(url, options) {
      const address = new URL(url, location.href);
      if (address.origin !== location.origin) throw new DOMException("Not of this origin.", "SecurityError");
      const parts = [script(`(${prefixNames})(${JSON.stringify(prefix)});`), address];
      super(script(parts.map((part) => `import ${JSON.stringify(part)};`).join("")), options);
    }
  };
}

/** Nothing is kept from an earlier visit. */
export async function forgetDatabases() {
  for (const { name } of await indexedDB.databases()) {
    if (name?.startsWith(PREFIX)) indexedDB.deleteDatabase(name);
  }
}
