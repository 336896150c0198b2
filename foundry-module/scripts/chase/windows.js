/** The GM's two windows: the console, and the panel that comes up when something waits for the GM. */
import { el } from "../../client/dom.js";
import { mountConsole } from "../../console/console.js";
import { mountPanel } from "../../console/panel.js";
import { link, onChange } from "../link/link.js";
import { sceneTokens, stepClock } from "./clocks.js";
import { throwDice } from "../cards/dice.js";
import { openWindow } from "../foundry/window.js";
import { words } from "../foundry/text.js";
import { ownersOf, tokenOf } from "../foundry/documents.js";

/** @import { Frame } from "../foundry/window.js" */

const CONSOLE = {
  id: "foulee-console",
  title: "FOULEE.module.console",
  icon: "fa-solid fa-person-running",
  width: 900,
};
const PANEL = { id: "foulee-panel", title: "FOULEE.module.panel", icon: "fa-solid fa-dice", width: 380 };
/** The panel keeps clear of Foundry's sidebar, where the screen has room for both and the map. */
const SIDEBAR_PX = 360;
const WIDE_PX = 1200;
/** Time to read the last results, before an empty panel goes. */
const LINGER_MS = 12_000;

/** @type {Map<string, Frame & {element: HTMLElement}>} */
const frames = new Map();

/**
 * @param {typeof CONSOLE} look
 * @param {typeof mountConsole} mount
 */
function open(look, mount) {
  return openWindow(look, (frame) => {
    const element = el("div", { class: "foulee-mount" });
    const mounted = mount(element, { link, words, by: game.user.name, throwDice, stepClock, sceneTokens });
    frames.set(look.id, { ...frame, element });
    frame.closed.addEventListener("abort", () => {
      frames.delete(look.id);
      mounted.destroy();
    });
    return element;
  });
}

export function openConsole() {
  frames.get(PANEL.id)?.close();
  return open(CONSOLE, mountConsole);
}

async function openPanel() {
  if (frames.size) return;
  const panel = await open(PANEL, mountPanel);
  const right = window.innerWidth - (window.innerWidth >= WIDE_PX ? SIDEBAR_PX : 0);
  panel.setPosition({ top: 64, left: Math.max(0, right - PANEL.width) });
}

/** Notices, and the prompts that no connected player can answer. */
function waitingForGM() {
  /** @param {string} token */
  const isAttended = (token) => ownersOf(tokenOf(token)).some((id) => game.users.get(id)?.active);
  const prompts = [...link.mirror.prompts.values()].filter(({ token }) => !isAttended(token));
  return [...prompts.map(({ id, drag }) => `${id} ${drag}`), ...link.mirror.notices.keys()];
}

/** A panel that the GM closed comes back only for something new. */
export function popUpPanel() {
  /** @type {string[]} */
  let known = [];
  let timer = 0;
  function closeOnceRead() {
    const panel = frames.get(PANEL.id);
    if (panel?.element.closest(".foulee-window:hover")) timer = window.setTimeout(closeOnceRead, LINGER_MS);
    else panel?.close();
  }
  function review() {
    const waiting = waitingForGM();
    if (waiting.some((id) => !known.includes(id))) openPanel();
    if (waiting.length) window.clearTimeout(timer);
    else if (known.length) timer = window.setTimeout(closeOnceRead, LINGER_MS);
    known = waiting;
  }
  onChange(link.mirror, review);
  Hooks.on("userConnected", review);
}
