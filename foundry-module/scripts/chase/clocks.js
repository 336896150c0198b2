/** Starts, marks and steps chases, in the combat tracker or without it. */
import { stepRequest, unchanged } from "../../client/facts.js";
import { newId } from "../../client/ids.js";
import { RequestError } from "../../engine/connection.js";
import { link, onChange } from "../link/link.js";
import { notify, say } from "../foundry/text.js";
import { recall } from "../foundry/memory.js";
import { turnedOn, turnWhileAway } from "../foundry/rounds.js";
import { combatOf } from "../foundry/documents.js";

/** @import { Clock } from "../../client/protocol.js" */

const RELAY_MS = 5000;

/** Which combats are chases is a setting, because some game systems react to any update of a Combat. */
export function registerChases() {
  const onChange = () => void ui.combat?.render();
  const setting = /** @type {const} */ ({ scope: "world", config: false, type: Object, default: {} });
  game.settings.register("foulee", "chases", { ...setting, onChange });
}

/**
 * Once the engine has a clock for a combat, that clock decides.
 * @param {Combat} combat
 * @param {import("../../client/mirror.js").Mirror} [mirror]
 */
export function isChase(combat, { clocks, settings } = link.mirror) {
  const marked = game.settings.get("foulee", "chases")[combat.id ?? ""];
  return clocks.get(combat.uuid)?.chase ?? marked ?? settings?.always_chase ?? false;
}

/**
 * @param {Combat} combat
 * @param {boolean} chase
 */
export async function markChase(combat, chase) {
  const clock = link.mirror.clocks.get(combat.uuid);
  if (clock) await link.request("round", { ...unchanged(clock), chase });
  const others = Object.entries(game.settings.get("foulee", "chases")).filter(([id]) => game.combats.get(id));
  await game.settings.set("foulee", "chases", { ...Object.fromEntries(others), [combat.id ?? ""]: chase });
}

export const newClock = () => `chase-${newId()}`;

/**
 * Starts a chase without the tracker.
 * @param {string[]} tokens
 * @param {string} [name]
 * @param {string} [clock]
 * @returns {Promise<string>} The chase's clock.
 */
export async function startChase(tokens, name = say("chase.name"), clock = newClock()) {
  await link.request("round", { clock, round: 1, chase: true, name, tokens });
  return clock;
}

/**
 * The newest chase that runs without the tracker. After a reload in an outage, this browser's memory gives it.
 * @returns {Clock | undefined}
 */
export function freeChase() {
  const { settings, clocks } = link.mirror;
  const recalled = settings ? undefined : Object.values(recall().chases).at(-1);
  if (recalled) return { ...recalled, name: "", chase: true, tracker: false, active: true, tokens: [] };
  return [...clocks.values()].findLast(({ tracker }) => !tracker);
}

/**
 * @param {Clock} clock
 * @param {"next" | "previous" | "end"} step
 */
export async function stepClock(clock, step) {
  const combat = combatOf(clock.clock);
  if (!combat && step === "next" && !link.isAnswering) {
    notify("info", say("chase.round_away", { round: await turnWhileAway(clock) }));
  } else if (!combat) await link.request(...stepRequest(clock, step));
  else if (step === "end") await combat.delete();
  else if (step === "next") await combat.nextRound();
  else {
    await combat.previousRound();
    const earlier = combat.started && (await clockAt(clock.clock, combat.round));
    if (earlier) await link.request("round", { ...unchanged(earlier), restore: true });
  }
}

/**
 * For a button, whose `clock` may be a round behind the tracker. A second click on Next round then turns no
 * further round: as with no tracker, it only ends the wait for runners.
 * @type {typeof stepClock}
 */
export async function stepClockAsShown(clock, step) {
  const isBehind = step === "next" && link.isAnswering && (combatOf(clock.clock)?.round ?? 0) > clock.round;
  if (!isBehind) await stepClock(clock, step);
  else if (link.mirror.chases.get(clock.clock)?.running?.turning) await link.request(...stepRequest(clock, step));
}

/** @param {Clock} clock As Foundry counts, which goes on turning rounds while the engine is away. */
export const roundInFoundry = (clock) => combatOf(clock.clock)?.round ?? turnedOn(clock).round;

/**
 * Waits for the relay to tell the engine of a combat's round.
 * @param {string} key
 * @param {number} round
 * @returns {Promise<Clock>}
 */
export function clockAt(key, round) {
  const [found, late] = [new AbortController(), AbortSignal.timeout(RELAY_MS)];
  return new Promise((resolve, reject) => {
    function look() {
      const clock = link.mirror.clocks.get(key);
      if (clock?.round !== round) return;
      found.abort();
      resolve(clock);
    }
    late.onabort = () => {
      found.abort();
      reject(new RequestError(link.status.state === "open" ? "timeout" : "offline"));
    };
    onChange(link.mirror, look, found.signal);
    look();
  });
}

export const selectedTokens = () => canvas.tokens?.controlled.map(({ document }) => document.uuid) ?? [];

/** @param {() => void} listener Is told when tokens are selected or released. @param {AbortSignal} signal */
export function watchSelection(listener, signal) {
  const hook = Hooks.on("controlToken", listener);
  signal.addEventListener("abort", () => Hooks.off("controlToken", hook));
}

/** The selected tokens, or else all those on the scene in view. */
export function sceneTokens() {
  const selected = selectedTokens();
  return selected.length ? selected : (canvas.scene?.tokens.map(({ uuid }) => uuid) ?? []);
}
