/** Back, Next round and End. */

import { stepRequest, unchanged } from "../../client/facts.js";
import { button, confirmation, div, guarded, hint, PRIMARY } from "../kit/controls.js";

/** @import {Child} from "../../client/dom.js" */
/** @import {Clock} from "../../client/protocol.js" */
/** @import {App} from "../kit/app.js" */

/** In an outage, no update says that a round has turned. */
const LOOK_AGAIN_MS = 300;

/** @type {(app: App, clock: Clock) => string} */
export const clockName = ({ t }, { name, tracker }) => name || t(tracker ? "clock.combat" : "clock.chase");

/** @type {(app: App, clock: Clock) => number} In an outage, a round that did not seem to turn would be turned twice. */
function roundShown(app, clock) {
  const { roundInFoundry } = app.options;
  if (!roundInFoundry || app.link.status.state === "open") return clock.round;
  app.drawAt((Math.floor(Date.now() / LOOK_AGAIN_MS) + 1) * LOOK_AGAIN_MS);
  return roundInFoundry(clock);
}

/** @type {(app: App, clock: Clock) => string} */
export const roundName = (app, clock) => app.t("clock.round", { round: roundShown(app, clock) });

/** @type {(app: App, clock: Clock) => boolean} Only Foundry can step its tracker. */
export const canStep = ({ options }, { tracker }) => !tracker || Boolean(options.stepClock);

/** @type {(app: App, clock: Clock, step: "next" | "previous" | "end") => Promise<boolean>} */
export function stepClock(app, clock, step) {
  // Foundry counts the rounds while the engine is away, or the moves of several would be booked as one.
  const isAway = step === "next" && app.options.stepClock && app.link.status.state !== "open";
  if (clock.tracker || isAway) return app.attempt(`step ${clock.clock}`, () => app.options.stepClock?.(clock, step));
  return app.send(...stepRequest(clock, step));
}

/** @type {(app: App, clock: Clock) => Child} Tokens stay where they are when the tracker itself goes back. */
export function returnOffer(app, clock) {
  const count = [...app.mirror.tokens.values()].filter(
    (each) => each.clock === clock.clock && each.astray,
  ).length;
  const restore = () => app.send("round", { ...unchanged(clock), restore: true });
  const offer = [hint(app.t("clock.astray", { count })), button(app.t("clock.restore"), restore, PRIMARY)];
  return count > 0 && div("fc-row fc-confirm fc-astray", offer);
}

/**
 * Going back cannot be undone, nor can every end, so they ask first. The question lapses with its round.
 * @type {(app: App, clock: Clock) => Child}
 */
export function clockControls(app, clock) {
  const { t } = app;
  if (!canStep(app, clock)) return [!clock.segments && hint(t("clock.in_tracker")), returnOffer(app, clock)];
  const round = roundShown(app, clock);
  const key = `confirm ${clock.clock} ${round}`;
  const asked = app.memory.get(key);
  const steps = div(
    "fc-row fc-steps",
    !clock.segments && [
      button(t("clock.previous"), () => app.remember(key, "previous"), { disabled: round <= 1 }),
      button(t("clock.next"), () => stepClock(app, clock, "next"), PRIMARY),
    ],
    button(t("clock.end"), () => app.remember(key, "end")),
  );
  const text = asked === "end" && clock.tracker ? "clock.end_combat" : `clock.${asked}`;
  const question = asked && confirmation(app, key, text, { round }, () => stepClock(app, clock, asked));
  return [guarded(round, steps), question, returnOffer(app, clock)];
}
