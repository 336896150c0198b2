/** The GM's panel: a slim bar for each chase or fight by segments, and whatever waits for a decision. */

import { el } from "../client/dom.js";
import { fightBar } from "./fight.js";
import { gapList } from "./pursuit/gaps.js";
import { pursuitControls } from "./pursuit/controls.js";
import { clockControls, clockName, returnOffer, roundName } from "./pursuit/steps.js";
import { App } from "./kit/app.js";
import { div, group } from "./kit/controls.js";
import { messageView, outageBanner } from "./kit/status.js";
import { noCeremony } from "./pursuit/ceremony.js";
import { decisionCards } from "./waiting/notices.js";
import { waitingView } from "./waiting/waiting.js";

/** @import {Clock} from "../client/protocol.js" */
/** @import {Options, View} from "./kit/app.js" */

/** @type {(app: App, clock: Clock) => import("../client/dom.js").Child} Beside other bars, a chase is named, and so is its quarry. */
function chaseTitle(app, clock) {
  if ([...app.mirror.clocks.values()].filter(({ chase, segments }) => chase || segments).length < 2) return null;
  const tokens = Object.entries(app.mirror.chases.get(clock.clock)?.tokens ?? {});
  const names = tokens.flatMap(([token, { quarry, carrier }]) => (quarry && !carrier ? [app.labelOf(token)] : [])).sort().join(", ");
  const name = clockName(app, clock);
  return el("strong", { class: "fc-chase-title" }, names ? app.t("pursuit.title", { name, names }) : name);
}

/** @type {(app: App, clock: Clock) => HTMLElement} */
function chaseBar(app, clock) {
  const name = clockName(app, clock);
  const chase = app.mirror.chases.get(clock.clock);
  const round = el("h2", { title: name }, roundName(app, clock));
  const head = div("fc-row fc-clock-head", round, clockControls(app, clock));
  return group(
    "fc-chase-bar",
    name,
    clock.clock,
    chaseTitle(app, clock),
    head,
    decisionCards(app, true, clock.clock),
    chase && gapList(app, chase),
    pursuitControls(app, clock),
  );
}

/** @type {View} */
function panelView(app) {
  const clocks = [...app.mirror.clocks.values()];
  const bars = clocks.map((clock) => (clock.chase ? chaseBar : clock.segments ? fightBar : returnOffer)(app, clock));
  const isSlim = clocks.some((clock) => clock.chase || clock.segments);
  const offer = !clocks.some(({ chase }) => chase) && app.mirror.prompts.size > 0 && noCeremony(app);
  const body = div("fc-panel", bars, waitingView(app, isSlim, true), offer && div("fc-offer", offer));
  return [outageBanner(app), body, div("fc-foot fc-quiet", messageView(app))];
}

/** @type {(element: HTMLElement, options: Options) => App} */
export const mountPanel = (element, options) => new App(element, options, panelView);
