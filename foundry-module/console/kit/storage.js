/** What the console keeps in this browser. Where storage is forbidden or full, it lasts until a reload. */

/**
 * A record under one key of the browser's storage, and the way to change it.
 * @template {object} T
 * @param {string} key
 * @returns {{kept: Partial<T>, keep: (changes: Partial<T>) => void}}
 */
export function storedRecord(key) {
  function stored() {
    try {
      return { ...JSON.parse(localStorage.getItem(key) ?? "{}") };
    } catch {
      return {};
    }
  }
  const kept = stored();
  /** @param {Partial<T>} changes Only these are written, so that another tab's are not undone. */
  function keep(changes) {
    Object.assign(kept, changes);
    try {
      localStorage.setItem(key, JSON.stringify({ ...stored(), ...changes }));
    } catch (error) {
      console.warn(`Foulée cannot keep ${key} in this browser.`, error);
    }
  }
  return { kept, keep };
}
