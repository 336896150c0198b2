/** Pairing, help with connecting, and the self-test. */

import { notify } from "../foundry/text.js";
import { foundryIsSound } from "../foundry/checks.js";
import { credentials, followPairing, registerPairingSettings } from "../foundry/pairing.js";
import { probe } from "./reach.js";
import { registerSelfTestMenu } from "./self-test-form.js";
import { setupForm } from "./setup-form.js";
import { explain, outdated } from "./status.js";
import { openWindow, registerMenu } from "../foundry/window.js";

/** @import {Connection} from "../../engine/connection.js" */

const LOOK = { id: "foulee-setup", title: "FOULEE.setup.title", icon: "fa-solid fa-plug", width: 540 };

/** @type {import("../services.js").Services} */
let services;

const openSetup = () => openWindow(LOOK, (frame) => setupForm(services, frame));

/**
 * Tells the GM, once each, of what waiting will not mend.
 * @param {Connection} connection
 */
function warnOfLastingFaults(connection) {
  const told = new Set();
  const tell = () => {
    const { state, code } = connection.status;
    const lasting = state === "refused" || code === "protocol_mismatch" || (state === "open" && outdated());
    if (!lasting) return;
    const { headline, help } = explain(services, null);
    const message = ["Foulée —", headline, ...help].join(" ");
    if (!told.has(message)) notify("warn", message);
    told.add(message);
  };
  connection.addEventListener("hello", tell);
  connection.addEventListener("status", () => connection.status.state !== "open" && tell());
}

/**
 * Brings up the browser's local-network prompt, if that is what holds the socket.
 * @param {Connection} connection
 */
function knockOnFailure(connection) {
  const knocked = new Set();
  connection.addEventListener("status", async () => {
    const { code, address } = connection.status;
    if ((code !== "offline" && code !== "timeout") || knocked.has(address)) return;
    knocked.add(address);
    await probe(address);
  });
}

async function greetOnce() {
  const greeted = game.settings.get("foulee", "greeted");
  if (credentials() || greeted[game.world.id]) return;
  await game.settings.set("foulee", "greeted", { ...greeted, [game.world.id]: true });
  await openSetup();
}

/**
 * Call in `init`.
 * @param {import("../services.js").Services} given
 */
export function registerSetup(given) {
  services = given;
  registerPairingSettings(() => credentials() && services.connection?.retryNow());
  registerMenu("setup", LOOK, (frame) => setupForm(services, frame));
  registerSelfTestMenu(services);
  Hooks.once("ready", () => {
    foundryIsSound();
    const { connection } = services;
    if (!connection) return;
    followPairing(connection);
    warnOfLastingFaults(connection);
    knockOnFailure(connection);
    greetOnce();
  });
}
