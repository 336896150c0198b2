/** How things stand: the bridge, who is connected, and what came of the last click. */

import { el, paragraph } from "../client/dom.js";
import { button, chip } from "./controls.js";
import { entrySentence } from "./log-words.js";

/** @import {Entry} from "../client/protocol.js" */
/** @import {Desk} from "./desk.js" */

/** @param {Desk} desk */
export function outageBanner({ link: { status }, words, t }) {
  const { state, code, address } = status;
  const isLost = state !== "open" && (state !== "connecting" || code);
  return el(
    "div",
    { class: "fc-outage", role: "alert" },
    isLost && [
      el("strong", {}, words.error({ ...status, code: code ?? "offline" })),
      " ",
      state !== "refused" && t("status.retrying"),
      " ",
      address && t("status.address", { address }),
    ],
  );
}

/** @param {Desk} desk */
export function presenceView({ link, mirror, words, t }) {
  const { connections, users } = mirror.presence;
  const consoles = connections.filter(({ role }) => role === "console").length;
  const hasFoundry = connections.some(({ role }) => role === "foundry");
  const chips =
    link.status.state === "open"
      ? [
          hasFoundry ? chip(t("status.foundry"), "good") : chip(t("status.no_foundry"), "warn"),
          ...users
            .filter((user) => user.active)
            .map(({ name, gm }) => chip(gm ? t("status.gm", { name }) : name)),
          consoles > 0 && chip(words.plural("console.status.consoles", consoles)),
        ]
      : chip(t("status.offline"), "bad");
  return el("div", { class: "fc-presence", role: "group", "aria-label": t("status.who") }, chips);
}

/**
 * @param {Desk} desk
 * @param {Entry[]} entries
 */
export async function revert(desk, ...entries) {
  await desk.override(...entries.map(({ seq }) => ({ action: "revert", entry: seq })).reverse());
  const { message } = desk;
  if (message && "code" in message && message.code === "stale") desk.say({ error: desk.t("log.too_late") });
}

/** @param {Desk} desk */
export function messageView(desk) {
  const { message, words, t } = desk;
  const error = message && "error" in message ? message.error : null;
  const done = message && "done" in message ? message.done : [];
  const text =
    done.length > 1 ? t("message.many", { count: done.length }) : done[0] && entrySentence(words, done[0]);
  const revertible = done.filter((entry) => entry.revertible && !desk.undone.has(entry.seq));
  return el(
    "div",
    { class: error ? "fc-message fc-refused" : "fc-message" },
    el("p", { role: "alert" }, error),
    paragraph({ role: "status" }, text),
    revertible.length > 0 && button(t("log.undo"), () => revert(desk, ...revertible)),
    error && button(t("message.close"), () => desk.say(null)),
  );
}
