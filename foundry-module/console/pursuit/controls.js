/** The GM's hand on a pursuit: who is chased, who runs by itself, and the ground where there is no map. */

import { el } from "../../client/dom.js";
import { button, chip, confirmation, div, hint, labelled, opener, row, toggle } from "../kit/controls.js";
import { form } from "../kit/forms.js";
import { noCeremony } from "./ceremony.js";
import { courseChoice, endOffer, startChoice } from "./ends.js";
import { fateChip, pursuersOf } from "./gaps.js";
import { canStep, stepClock } from "./steps.js";
import { editor, editorOpener } from "./targets.js";

/** @import {Child} from "../../client/dom.js" */
/** @import {Chase, Clock} from "../../client/protocol.js" */
/** @import {App} from "../kit/app.js" */
/** @typedef {(app: App, clock: Clock, chase?: Chase) => Child} ChaseView */

/** @type {(app: App, clock: Clock, action: string, fields?: object) => Promise<boolean>} */
const rule = (app, { clock }, action, fields) => app.send("override", { action, clock, ...fields });

/** @type {(app: App, clock: Clock) => import("../../client/protocol.js").Token[]} */
const tokensOn = ({ mirror }, { clock }) =>
  [...mirror.tokens.values()].filter((each) => each.clock === clock);

/** @type {ChaseView} Each names the whole quarry in one click. */
function quarryChoice(app, clock) {
  const { options, t } = app;
  /** @param {string[]} wanted */
  function choose(wanted) {
    const tokens = tokensOn(app, clock).flatMap(({ token }) => (wanted.includes(token) ? [token] : []));
    return tokens.length
      ? rule(app, clock, "set_quarry", { tokens })
      : app.say({ error: t("pursuit.nobody") });
  }
  /** @param {boolean} isOwned */
  const side = (isOwned) =>
    tokensOn(app, clock).flatMap(({ token, owners }) => (owners.length > 0 === isOwned ? [token] : []));
  const { selectedTokens } = options;
  const choices = row(
    button(t("pursuit.players"), () => choose(side(true))),
    button(t("pursuit.own"), () => choose(side(false))),
    selectedTokens && button(t("pursuit.selected"), () => choose([...selectedTokens()])),
  );
  return labelled(t("pursuit.who"), choices);
}

/** @type {ChaseView} Riders change sides with their carrier. */
function roster(app, clock, chase) {
  const { t } = app;
  const quarry = Object.keys(chase?.tokens ?? {}).filter((token) => chase?.tokens[token].quarry);
  const everyone = tokensOn(app, clock).map(({ token }) => token);
  const moverOf = (/** @type {string} */ token) => chase?.tokens[token]?.carrier ?? token;
  const list = `roster ${clock.clock}`;
  const lines = [...Map.groupBy(everyone, moverOf)].map(([token, party]) => {
    const others = quarry.filter((each) => !party.includes(each));
    /** @param {boolean} isQuarry */
    const mark = (isQuarry) =>
      rule(app, clock, "set_quarry", { tokens: isQuarry ? [...others, ...party] : others });
    /** @param {boolean} running */
    const leave = (running) => rule(app, clock, "set_running", { running, tokens: [token] });
    const [runs, obstacle] = [chase?.running?.runners[token], chase?.running?.halted[token]];
    return el(
      "li",
      { class: "fc-row", "data-key": token, "data-pursuer": chase?.tokens[token]?.after && token },
      editorOpener(app, list, token),
      chase && fateChip(app, chase, token),
      runs !== undefined && toggle(t("pursuit.runs"), runs, leave),
      toggle(t("pursuit.quarry"), quarry.includes(token), mark),
      obstacle && chip(t("pursuit.halted", { obstacle }), "warn"),
      chase && app.memory.get(list) === token && editor(app, chase, list),
    );
  });
  return el("ul", { class: "fc-roster" }, lines);
}

/** @type {ChaseView} */
function groundForm(app, clock, chase) {
  const { mirror, words, t } = app;
  const { mode = null, terrain = 0, metres = 0 } = chase?.running?.ground ?? {};
  const { modes = [], terrains = [], actions = [] } = mirror.catalogue ?? {};
  if (!actions.includes("set_terrain")) return null;
  const word = (/** @type {string | null} */ each) => (each ? words.mode(each) : t("pursuit.usual"));
  const length = { initial: metres || null, blank: null, min: 0, placeholder: t("pursuit.endless") };
  /** @type {import("../kit/forms.js").Input[]} */
  const inputs = [
    {
      name: "terrain",
      label: t("column.terrain"),
      kind: "choice",
      choices: terrains,
      initial: terrain,
      word: words.worldTerrain,
    },
    { name: "mode", label: t("column.mode"), kind: "choice", choices: [null, ...modes], initial: mode, word },
    { name: "metres", label: t("pursuit.length"), kind: "number", ...length },
  ];
  const onSubmit = (/** @type {object} */ ground) => rule(app, clock, "set_ground", ground);
  return [
    el("strong", {}, t("pursuit.ground")),
    form(app, { key: `ground ${clock.clock}`, inputs, onSubmit }),
  ];
}

/** @type {ChaseView} */
function runningControls(app, clock, chase) {
  const { t } = app;
  const { undo, runners = {} } = chase?.running ?? {};
  const key = `undo run ${clock.clock} ${clock.round}`;
  const undoRun = () => rule(app, clock, "undo_run");
  const goBack = async () => (await stepClock(app, clock, "previous")) && undoRun();
  const run = () => app.send("pursue", { clock: clock.clock, round: clock.round });
  const mapKey = `gaps lost ${clock.clock} ${clock.round}`;
  /** @param {object} [more] */
  const toMap = (more) => rule(app, clock, "set_mapless", { mapless: false, ...more });
  const tryMap = async () => !(await toMap()) && app.message.why === "gaps_lost" && app.remember(mapKey, true);
  return [
    row(
      Object.values(runners).includes(true) && undo !== "now" && button(t("pursuit.run"), run),
      undo === "now" && button(t("pursuit.undo"), undoRun),
      undo === "back" && canStep(app, clock) && button(t("pursuit.undo"), () => app.remember(key, true)),
      chase?.mapless
        ? chase.running?.has_map && button(t("pursuit.on_map"), tryMap)
        : button(t("pursuit.off_map"), () => rule(app, clock, "set_mapless", { mapless: true })),
    ),
    app.memory.has(key) && confirmation(app, key, "pursuit.undo", clock, goBack),
    app.memory.has(mapKey) && confirmation(app, mapKey, "pursuit.on_map", {}, () => toMap({ closer: true })),
  ];
}

/** @type {ChaseView} How the pursuers find their way on a map. */
function wayControls(app, clock, chase) {
  if (!chase?.running || chase.mapless) return null;
  const { t } = app;
  const { opens_doors: allowed, hidden } = chase.running;
  // A hidden pursuer opens doors only by its own switch.
  const openers = Object.keys(allowed).flatMap((token) => (hidden.includes(token) ? [] : [allowed[token]]));
  /** @param {boolean} opens */
  const allow = (opens) => rule(app, clock, "set_doors", { opens });
  /** @param {boolean} keep */
  const follow = (keep) => rule(app, clock, "set_trail", { keep });
  return row(
    openers.length > 0 && toggle(t("pursuit.all_open_doors"), openers.includes(true), allow),
    toggle(t("pursuit.trail"), chase.running.keeps_to_trail, follow, { title: t("pursuit.trail_help") }),
  );
}

/** @type {(app: App, clock: Clock) => Child} What is wanted as a chase starts, and the rest a click away. */
export function pursuitControls(app, clock) {
  const { mirror, t } = app;
  const chase = mirror.chases.get(clock.clock);
  const key = `pursuit ${clock.clock}`;
  const isOpen = app.memory.has(key);
  const runners = Object.values(chase?.running?.runners ?? {});
  /** @param {boolean} running */
  const leave = (running) => rule(app, clock, "set_running", { running });
  const isUndecided = !pursuersOf(chase).length && !chase?.running?.over && tokensOn(app, clock).length > 1;
  return div(
    "fc-pursuit",
    endOffer(app, chase),
    row(
      runners.length > 0 && toggle(t("pursuit.all_run"), runners.includes(true), leave),
      clock.round === 1 && noCeremony(app),
      opener(app, key, t("pursuit.more")),
    ),
    isOpen && [runningControls(app, clock, chase), hint(t("pursuit.help")), wayControls(app, clock, chase)],
    isOpen && clock.round === 1 && startChoice(app, clock),
    isOpen && chase?.mapless && [courseChoice(app, clock), groundForm(app, clock, chase)],
    (isOpen || (isUndecided && clock.round === 1)) && quarryChoice(app, clock),
    isOpen && roster(app, clock, chase),
  );
}
