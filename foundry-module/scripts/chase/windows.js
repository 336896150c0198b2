/** The GM's two windows: the console, and the panel that is up during a chase or while something waits. */
import { el } from "../../client/dom.js";
import { mountConsole } from "../../console/console.js";
import { mountPanel } from "../../console/panel.js";
import { link, onChange } from "../link/link.js";
import { engineLine } from "../engines/line.js";
import { startup } from "../engines/startup.js";
import { roundInFoundry, sceneTokens, selectedTokens, stepClockAsShown, watchSelection } from "./clocks.js";
import { pickSpot, showWays } from "./map.js";
import { startMapless } from "./start.js";
import { throwDice } from "../cards/dice.js";
import { openWindow } from "../foundry/window.js";
import { onNewScale, PANEL_PX, panelPlace } from "../foundry/screen.js";
import { words } from "../foundry/text.js";
import { startedCombats } from "../foundry/documents.js";

/** @import { Frame } from "../foundry/window.js" */

const CONSOLE = {
  id: "foulee-console",
  title: "FOULEE.module.console",
  icon: "fa-solid fa-person-running",
  width: 900,
};
const PANEL = { id: "foulee-panel", title: "FOULEE.chase.panel", icon: "fa-solid fa-dice", width: PANEL_PX };
/** Time to read the last results, before an empty panel goes. */
const LINGER_MS = 12_000;
const REMARK_MS = 20_000;

/** @type {Map<string, Frame & {element: HTMLElement}>} */
const frames = new Map();

/**
 * @param {typeof CONSOLE} look
 * @param {typeof mountConsole} mount
 */
function open(look, mount) {
  return openWindow(look, (frame) => {
    const element = el("div", { class: "foulee-mount" }, engineLine(frame.closed));
    /** @param {AbortSignal} cancelled */
    const pickWhileOpen = (cancelled) => pickSpot(AbortSignal.any([cancelled, frame.closed]));
    const inFoundry = { throwDice, stepClock: stepClockAsShown, roundInFoundry, sceneTokens, selectedTokens, watchSelection, startMapless, pickSpot: pickWhileOpen };
    showWays(element, frame.closed);
    const mounted = mount(element, { link, words, by: game.user.name, world: game.world.id, ...inFoundry });
    frames.set(look.id, { ...frame, element });
    frame.closed.addEventListener("abort", () => {
      frames.delete(look.id);
      mounted.destroy();
      if (look === CONSOLE && waitingForGM().length) openPanel();
    });
    return element;
  });
}

/** The panel comes back where the GM last put it. Call in `init`. */
export function registerPanel() {
  game.settings.register("foulee", "panel", { scope: "client", config: false, type: Object, default: {} });
}

export function openConsole() {
  frames.get(PANEL.id)?.close();
  return open(CONSOLE, mountConsole);
}

async function openPanel() {
  if (frames.size) return;
  const panel = await open(PANEL, mountPanel);
  function place() {
    panel.setPosition({ ...panelPlace(), ...game.settings.get("foulee", "panel") });
    return { ...panel.position };
  }
  let placed = place();
  onNewScale(() => (placed = place()), frames.get(PANEL.id)?.closed);
  panel.element.addEventListener("pointerup", ({ target }) => {
    const { top, left } = panel.position;
    const isMoved = top !== placed.top || left !== placed.left;
    if (isMoved && !frames.get(PANEL.id)?.element.contains(/** @type {Node} */ (target)))
      game.settings.set("foulee", "panel", { top, left });
  });
}

/** The clocks that have a bar in the panel. */
const clocksInPanel = () =>
  [...link.mirror.clocks.values()].filter(({ chase, segments }) => chase || segments).map(({ clock }) => clock);

/** @param {import("../../client/protocol.js").Prompt} prompt Nobody else, and no setting, will answer it. */
function needsTheGM({ token, dice }) {
  const { settings, tokens } = link.mirror;
  const players = link.mirror.playersOf(token);
  const runs = link.mirror.chases.get(tokens.get(token)?.clock ?? "")?.running?.runners[token];
  if (players.length) return !players.some((id) => game.users.get(id)?.active);
  return !dice || !(settings?.auto_roll || (runs && tokens.get(token)?.drags.length));
}

/** What keeps the panel open: chases, fights by segments, decisions, and tokens that a rewind left behind. */
function waitingForGM() {
  const { prompts, notices, tokens } = link.mirror;
  return [
    ...clocksInPanel(),
    ...[...prompts.values()].filter(needsTheGM).map(({ id, drag }) => `${id} ${drag}`),
    ...[...notices.values()].filter(({ choices }) => choices.length > 1).map(({ id }) => id),
    ...[...tokens.values()].filter(({ astray }) => astray).map(({ token, round }) => `${token} ${round}`),
  ];
}

/** A panel that the GM closed comes back only for something new. A mere remark brings it up for a while. */
export function popUpPanel() {
  /** @type {string[]} */
  let known = [];
  let [timer, wasHeld] = [0, false];
  function closeOnceRead() {
    const panel = frames.get(PANEL.id);
    if (panel?.element.closest(".foulee-window:hover")) timer = window.setTimeout(closeOnceRead, LINGER_MS);
    else panel?.close();
  }
  function review() {
    const waiting = waitingForGM();
    const all = [...waiting, ...link.mirror.notices.keys()];
    const hasNews = all.some((id) => !known.includes(id));
    if (hasNews) openPanel();
    if (hasNews || wasHeld) window.clearTimeout(timer);
    if (!waiting.length && (hasNews || wasHeld))
      timer = window.setTimeout(closeOnceRead, hasNews ? REMARK_MS : LINGER_MS);
    [known, wasHeld] = [all, waiting.length > 0];
  }
  onChange(link.mirror, review);
  Hooks.on("userConnected", review);
  startup.addEventListener("change", () => {
    if (!startup.isStarting && !known.length) frames.get(PANEL.id)?.close();
    else if (startedCombats().length) openPanel();
  });
}
