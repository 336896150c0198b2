/** Pairing, help with connecting, and the self-test. */
import { engineName } from "../engines/choice.js";
import { foundryIsSound } from "../foundry/checks.js";
import { credentials, followPairing, registerPairingSettings } from "../foundry/pairing.js";
import { notify } from "../foundry/text.js";
import { openWindow, registerMenu } from "../foundry/window.js";
import { bridge } from "../relay/bridge.js";
import { probe } from "./reach.js";
import { SELF_TEST, selfTestForm } from "./self-test-form.js";
import { setupForm } from "./setup-form.js";
import { explain, outdated } from "./status.js";

const LOOK = { id: "foulee-setup", title: "FOULEE.setup.title", icon: "fa-solid fa-plug", width: 540 };

/** The warnings given and the addresses probed: each only once. */
const done = new Set();
/** @param {string} what */
const isNew = (what) => !done.has(what) && done.add(what);

/** Tells the GM of what waiting will not mend. */
function warnOfLastingFaults() {
  if (engineName() !== "bridge") return;
  const { state, code } = bridge.status;
  if (state !== "refused" && code !== "protocol_mismatch" && !(state === "open" && outdated())) return;
  const { headline, help } = explain(null);
  const message = ["Foulée —", headline, ...help].join(" ");
  if (isNew(message)) notify("warn", message);
}

/** Brings up the browser's local-network prompt, if that is what holds the socket. */
function knockOnFailure() {
  if (engineName() !== "bridge") return;
  const { code, address } = bridge.status;
  if ((code === "offline" || code === "timeout") && isNew(address)) probe(address);
}

async function greetOnce() {
  const greeted = game.settings.get("foulee", "greeted");
  if (engineName() !== "bridge" || credentials() || greeted[game.world.id]) return;
  await game.settings.set("foulee", "greeted", { ...greeted, [game.world.id]: true });
  await openWindow(LOOK, setupForm);
}

/** Call in `init`. */
export function registerSetup() {
  registerPairingSettings(() => game.user.isGM && credentials() && bridge.retryNow());
  registerMenu("setup", LOOK, setupForm);
  registerMenu("selfTest", SELF_TEST, selfTestForm);
  Hooks.once("ready", () => {
    foundryIsSound();
    if (!game.user.isGM) return;
    followPairing(bridge);
    bridge.addEventListener("hello", warnOfLastingFaults);
    bridge.addEventListener("status", () => bridge.status.state !== "open" && warnOfLastingFaults());
    bridge.addEventListener("status", knockOnFailure);
    greetOnce();
  });
}
