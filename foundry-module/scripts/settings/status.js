/** Puts the state of the connection into words, with what to do about it. */

import { bridgeAddress, credentials, lastHello } from "../foundry/pairing.js";
import { words } from "../foundry/text.js";
import { bridge } from "../relay/bridge.js";
import { causesOf } from "./reach.js";

/** @typedef {{light: "green" | "amber" | "red" | "grey", headline: string, help: string[]}} Explanation */

export const moduleVersion = () => game.modules.get("foulee")?.version ?? "";

/** Which of the two is older, if their versions differ. */
export function outdated() {
  const order = moduleVersion().localeCompare(lastHello.version ?? moduleVersion(), "en", { numeric: true });
  return order === 0 ? null : order < 0 ? "module" : "bridge";
}

/** @param {import("./reach.js").Probe | null} probed @returns {Explanation} */
export function explain(probed) {
  const { status } = bridge;
  const data = {
    address: status.address || bridgeAddress(),
    module: moduleVersion(),
    bridge: lastHello.version ?? "",
  };
  /** @type {(light: Explanation["light"], state: string, help?: string[]) => Explanation} */
  const say = (light, state, help = []) => ({
    light,
    headline: words.t(`setup.state.${state}`, data),
    help: help.map((key) => words.t(`setup.help.${key}`, data)),
  });

  if (status.state === "open") {
    const older = outdated();
    return say("green", "open", older ? ["versions", `update_${older}`] : []);
  }
  if (status.state === "refused")
    return say("red", "refused", [lastHello.codeRefused ? "wrongCode" : "revoked"]);
  if (status.state === "idle") return credentials() ? say("grey", "idle") : say("grey", "unpaired", ["pair"]);
  switch (status.code) {
    case undefined:
      return say("amber", "connecting");
    case "slot_taken":
      return say("amber", "standby", ["standby"]);
    case "protocol_mismatch":
      return say("red", "mismatch", [`update_${status.update ?? "module"}`]);
    case "offline":
    case "timeout":
    case "blocked":
    case "bad_address":
      return say("red", "unreachable", causesOf(status, probed, window.location));
    default:
      return { ...say("red", "refused"), help: [words.error(status)] };
  }
}
