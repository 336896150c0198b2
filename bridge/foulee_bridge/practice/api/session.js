/** This client's line to the server, and the globals that the rest of the stand-in fills in. */
import { useDatabasesOf } from "../common/databases.js";
import { strict } from "./strict.js";

const { port1: port, port2: serverPort } = new MessageChannel();
const joined = window.parent.practice.panes.join(window.name, serverPort);
for (const name of ["localStorage", "sessionStorage"])
  Object.defineProperty(window, name, { value: joined[name] });
useDatabasesOf(joined.browser);

/** The world's data, this user's id, the version, the quirks and the module's manifest. @type {Data} */
export const session = JSON.parse(joined.welcome);
export const { quirks, world } = session;
export const isV14 = session.version >= 14;

/** @type {Data} */
export const game = strict("game", {}, ["dice3d"]);
/** @type {Data} */
export const ui = strict("ui", {});
/** @type {Data} */
export const canvas = strict("canvas", {}, ["level"]);

/** @type {Record<string, (message: Data) => void>} */
const listeners = {};
/** @type {Map<number, {resolve: Callback, reject: Callback}>} */
const waiting = new Map();
let lastRequestId = 0;

/** @param {string} kind @param {(message: Data) => void} listener */
export function listen(kind, listener) {
  listeners[kind] = listener;
}

/** @param {string} kind @param {Data} fields */
export const tell = (kind, fields) => port.postMessage(JSON.stringify({ kind, ...fields }));

/**
 * Resolves once the server has agreed and this client has heard the result.
 * @param {string} kind @param {Data} fields
 */
export function request(kind, fields = {}) {
  const requestId = ++lastRequestId;
  tell(kind, { ...fields, requestId });
  return new Promise((resolve, reject) => waiting.set(requestId, { resolve, reject }));
}

listen("reply", ({ requestId, error }) => {
  const caller = waiting.get(requestId);
  waiting.delete(requestId);
  if (error) caller?.reject(new Error(error));
  else caller?.resolve();
});

/** Until this is called, the server's messages queue up. */
export function startListening() {
  port.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    listeners[message.kind](message);
  };
}

/** @returns {number | undefined} a face that a test has queued */
export const queuedFace = () => window.parent.practice.server.faces.shift();
