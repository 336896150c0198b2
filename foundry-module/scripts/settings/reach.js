/** Works out why a browser cannot reach the bridge. It tells a page nothing but "closed". */

/** @import {Status} from "../../engine/connection.js" */

/** @typedef {{answers: boolean, denied: boolean}} Probe */

const HEALTH_MS = 60_000;
/** From this version on, only a secure page may ask for the local network. */
const FIRST_STRICT_CHROME = 147;
/** Chrome has used both names; a browser throws on one that it lacks. */
const PERMISSIONS = ["loopback-network", "local-network-access"];

/** @param {string} address */
function urlOf(address) {
  try {
    return new URL(address.includes("://") ? address : `ws://${address}`);
  } catch {
    return null;
  }
}

/** @param {{hostname: string}} place */
const isLoopback = ({ hostname }) => /^(127(\.\d+){3}|\[::1\]|(.+\.)?localhost)$/.test(hostname);

/** @param {URL} url */
const isEncrypted = ({ protocol }) => protocol === "wss:" || protocol === "https:";

async function isDenied() {
  if (!window.isSecureContext) return false;
  for (const name of PERMISSIONS) {
    const found = await navigator.permissions
      .query({ name: /** @type {PermissionName} */ (name) })
      .catch(() => null);
    if (found) return found.state === "denied";
  }
  return false;
}

/**
 * Fetches the bridge's `/health`. A socket alone does not always make the browser ask for its local-network
 * permission; a fetch does, and then waits for the user's answer.
 * @param {string} address
 * @returns {Promise<Probe>}
 */
export async function probe(address) {
  const url = urlOf(address);
  if (!url) return { answers: false, denied: false };
  const folder = url.pathname.replace(/(\/ws)?\/*$/, "");
  const base = `${isEncrypted(url) ? "https" : "http"}://${url.host}${folder}`;
  const signal = AbortSignal.timeout(HEALTH_MS);
  const response = await fetch(`${base}/health`, { mode: "no-cors", cache: "no-store", signal }).catch(
    () => null,
  );
  return { answers: response !== null, denied: response === null && (await isDenied()) };
}

/**
 * The keys of the help that fits a failure to connect, likeliest cause first.
 * @param {Status} status
 * @param {Probe | null} probed
 * @param {{protocol: string, hostname: string}} page
 * @param {string} userAgent
 * @returns {string[]}
 */
export function causesOf({ code, address }, probed, page, userAgent) {
  const url = urlOf(address);
  if (!url || code === "bad_address") return ["badAddress"];
  if (page.protocol === "https:" && !isEncrypted(url) && !isLoopback(url)) return ["mixed"];
  if (isEncrypted(url) && isLoopback(url)) return ["needlessTls"];
  if (probed?.answers) return ["answers"];
  if (isLoopback(page) || !isLoopback(url)) return ["notRunning"];
  const isStrict = Number(/Chrome\/(\d+)/.exec(userAgent)?.[1]) >= FIRST_STRICT_CHROME;
  if (page.protocol !== "https:") return isStrict ? ["forbidden"] : ["notRunning", "plainHttp"];
  return probed?.denied ? ["denied", "safari"] : ["notRunning", "permission", "safari"];
}
