/** Chases and combats, each with its tokens, and the form that starts a chase. */

import { el } from "../../client/dom.js";
import { unchanged } from "../../client/facts.js";
import { newId } from "../../client/ids.js";
import { pursuitControls } from "../pursuit/controls.js";
import { clockControls, clockName, roundName } from "../pursuit/steps.js";
import { button, chip, div, empty, group, opener, row, toggle } from "../kit/controls.js";
import { form, textInput } from "../kit/forms.js";
import { noCeremony } from "../pursuit/ceremony.js";
import { chartView } from "./chart.js";
import { tokenTable } from "./tokens.js";
import { trackView } from "./track.js";

/** @import {Clock, Token} from "../../client/protocol.js" */
/** @import {App, View} from "../kit/app.js" */

const TOKENS_WORTH_A_SEARCH = 12;

/** @type {(app: App, clock: Clock, tokens: Token[]) => HTMLElement} */
function clockCard(app, clock, tokens) {
  const { t } = app;
  const name = clockName(app, clock);
  /** @param {boolean} chase */
  const mark = (chase) => app.send("round", { ...unchanged(clock), chase });
  const isChase = toggle(t("clock.chase"), clock.chase, mark, { title: t("clock.chase_help") });
  const time = clock.segments ? app.words.t("segments.now", clock) : roundName(app, clock);
  const title = row(el("h2", {}, name), chip(time, "accent"), isChase, !clock.chase && noCeremony(app));
  const head = div("fc-row fc-clock-head", title, clockControls(app, clock));
  const views = [trackView(app, clock), clock.chase && [pursuitControls(app, clock), chartView(app, clock)]];
  return group("fc-card fc-clock", name, clock.clock, head, views, tokenTable(app, tokens));
}

/** @type {View} */
function newChaseForm(app) {
  const { memory, mirror, t } = app;
  const everyone = app.byName(mirror.tokens.values()).map(({ token }) => token);
  // Remembered, so that a second click or a retry starts the same chase and not another.
  if (!memory.has("chase id")) memory.set("chase id", `chase-${newId()}`);
  /** @param {Record<string, any>} values */
  async function start({ name = t("clock.chase"), chosen }) {
    const tokens = everyone.filter((id) => chosen.includes(id));
    const isDone = await app.send("round", { clock: memory.get("chase id"), round: 1, name, tokens });
    if (isDone) app.forget("chase id", "new chase");
    return isDone;
  }
  const initial = [...(app.options.sceneTokens?.() ?? everyone)];
  const word = (/** @type {string} */ id) => app.labelOf(id);
  /** @type {import("../kit/forms.js").Input[]} */
  const inputs = [
    { name: "name", label: t("chase.name"), kind: "text", placeholder: t("clock.chase") },
    { name: "chosen", label: t("chase.runners"), kind: "several", choices: everyone, initial, word },
  ];
  return form(
    app,
    { key: "chase", inputs, submit: t("chase.start"), look: "fc-card fc-new-chase", onSubmit: start },
    button(t("chase.all"), () => app.remember("chase chosen", everyone)),
    button(t("chase.nobody"), () => app.remember("chase chosen", [])),
  );
}

/** @type {View} */
export function tableView(app) {
  const { mirror, memory, t } = app;
  const { startMapless } = app.options;
  const count = mirror.tokens.size;
  const byClock = Map.groupBy(mirror.tokens.values(), (token) => token.clock);
  const chasesFirst = [...mirror.clocks.values()].sort((a, b) => +a.tracker - +b.tracker);
  const idle = byClock.get(null);
  const search = { type: "search", placeholder: t("token.find"), "aria-label": t("token.find") };
  const finder =
    (count > TOKENS_WORTH_A_SEARCH || Boolean(memory.get("find"))) && textInput(app, "find", search);
  return [
    div(
      "fc-row fc-toolbar",
      row(
        opener(app, "new chase", t("chase.new"), { class: "fc-opener fc-boxed" }),
        startMapless && button(t("chase.mapless"), startMapless),
      ),
      finder,
    ),
    memory.has("new chase") && newChaseForm(app),
    !chasesFirst.length && empty(t(count ? "clock.none" : "token.none_yet")),
    chasesFirst.map((clock) => clockCard(app, clock, byClock.get(clock.clock) ?? [])),
    idle && div("fc-card fc-idle", el("h2", {}, t("token.idle")), tokenTable(app, idle)),
  ];
}
