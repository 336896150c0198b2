/** How long things have been on show, in the panel or the console. */

/** @import {App} from "./app.js" */

const KEPT = 5000;
/** @type {Map<string, number>} */
const firstSeen = new Map();

/** @type {(app: App, key: string, milliseconds: number) => boolean} It is drawn again once this is so. */
export function hasLasted(app, key, milliseconds) {
  const since = firstSeen.get(key) ?? Date.now();
  firstSeen.set(key, since);
  if (firstSeen.size > KEPT) firstSeen.delete(firstSeen.keys().next().value ?? key);
  const isOver = Date.now() >= since + milliseconds;
  if (!isOver) app.drawAt(since + milliseconds);
  return isOver;
}
