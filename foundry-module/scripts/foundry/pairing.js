/** The bridge's address and this browser's secret. Both are client settings: players can read a world's. */

/** @import {Connection} from "../../engine/connection.js" */

export const DEFAULT_ADDRESS = "ws://127.0.0.1:30310";

/**
 * The code that the GM typed, until the bridge has taken or refused it.
 * @type {string | null}
 */
let code = null;

/** What the last `hello` taught. */
export const lastHello = { codeRefused: false, version: /** @type {string | null} */ (null) };

const secrets = () => game.settings.get("foulee", "secrets");

export const bridgeAddress = () => game.settings.get("foulee", "address").trim() || DEFAULT_ADDRESS;

/** @returns {{secret: string} | {code: string} | null} */
export function credentials() {
  if (code) return { code };
  const secret = secrets()[game.world.id];
  return secret ? { secret } : null;
}

/** @param {() => void} onNewAddress */
export function registerPairingSettings(onNewAddress) {
  const local = /** @type {const} */ ({ scope: "client", config: false });
  const address = { ...local, type: String, default: DEFAULT_ADDRESS, onChange: onNewAddress };
  game.settings.register("foulee", "address", address);
  game.settings.register("foulee", "secrets", { ...local, type: Object, default: {} });
  game.settings.register("foulee", "greeted", { ...local, type: Object, default: {} });
}

/** @param {string | null} secret */
function keep(secret) {
  const { [game.world.id]: _replaced, ...others } = secrets();
  return game.settings.set("foulee", "secrets", secret ? { ...others, [game.world.id]: secret } : others);
}

/**
 * Keeps the secret that a code earns, and drops a code that is refused.
 * @param {Connection} connection
 */
export function followPairing(connection) {
  connection.addEventListener("hello", async (event) => {
    const { secret, version } = /** @type {CustomEvent<import("../../client/protocol.js").HelloResult>} */ (
      event
    ).detail;
    lastHello.version = version;
    if (!secret) return;
    await keep(secret);
    code = null;
  });
  connection.addEventListener("status", () => {
    if (connection.status.state !== "refused") return;
    lastHello.codeRefused = code !== null;
    code = null;
  });
  // Foundry keeps client settings in local storage, so a pairing in one tab serves the others.
  window.addEventListener("storage", ({ key }) => {
    if (key === "foulee.secrets" && connection.status.state !== "open" && credentials())
      connection.retryNow();
  });
}

/**
 * @param {Connection} connection
 * @param {string} address Kept as typed.
 * @param {string} typedCode Blank to keep the present pairing.
 */
export async function connect(connection, address, typedCode) {
  code = typedCode.trim() || code;
  const wanted = address.trim() || DEFAULT_ADDRESS;
  // A new address reconnects by itself, and a code is good for one attempt only.
  if (wanted !== bridgeAddress()) await game.settings.set("foulee", "address", wanted);
  else if (credentials()) connection.retryNow();
}

/** @param {Connection} connection */
export async function unpair(connection) {
  code = null;
  await keep(null);
  connection.stop();
}
