/** Who is how far behind, and who is gaining. */

import { el } from "../../client/dom.js";
import { asShown, nearestFirst } from "../../client/track.js";
import { caption, chip, div, group, hint, opener, row } from "../kit/controls.js";
import { editor, editorOpener, spotButton, spotQuestion } from "./targets.js";

/** @import {Child} from "../../client/dom.js" */
/** @import {Chase, Chaser} from "../../client/protocol.js" */
/** @import {App} from "../kit/app.js" */

/** Past so many pursuers, only the nearest of each quarry are shown at first. */
const GAPS_SHOWN = 12;
const LEAST_OF_A_PACK = 2;

/** @type {(app: App, metres: number | null, texts: string) => HTMLElement} */
export function trend({ words, t }, metres, texts) {
  const gained = asShown(metres ?? 0);
  if (!gained) return el("span", { class: "fc-trend" });
  const [way, arrow] = gained > 0 ? ["gaining", "▲"] : ["losing", "▼"];
  const title = t(`${texts}.${way}`, { metres: Math.abs(gained) });
  const look = { class: `fc-trend fc-${way}`, role: "img", "aria-label": title, title };
  return el("span", look, `${arrow} ${words.number(Math.abs(gained))}`);
}

/** @type {(app: App, chaser: Chaser) => HTMLElement} */
export const gainOf = (app, { gained, last_round: isLast }) =>
  trend(app, gained, isLast ? "pursuit.last_round" : "pursuit");

/** @type {(app: App, chase: Chase) => Child} Says so, while every arrow is last round's. */
function periodOf({ t }, { tokens }) {
  const shown = Object.values(tokens).filter(({ gained }) => gained);
  return shown.length > 0 && shown.every((each) => each.last_round) && hint(t("pursuit.last_round.key"));
}

/** @type {(app: App, chase: Chase, token: string) => HTMLElement | null} Why it is no longer in the pursuit. */
export function fateChip({ words, t }, { tokens }, token) {
  const { out, fate } = tokens[token] ?? {};
  return fate || out ? chip(fate ? words.value("fate", fate) : t("pursuit.out")) : null;
}

/** @type {(app: App, chase: Chase, token: string) => HTMLElement} Its place in the pursuit, in a word. */
export function gapOf(app, chase, token) {
  const { tokens } = chase;
  const [{ quarry, gap, caught, after }, fate] = [tokens[token], fateChip(app, chase, token)];
  if (fate) return fate;
  if (quarry) return chip(app.t("pursuit.quarry"), "accent");
  if (!after || gap === null) return el("strong", { class: "fc-gap" }, app.words.value("metres", null));
  const look = { class: caught ? "fc-gap fc-bad" : "fc-gap", title: gapInWords(app, chase, token) };
  return el("strong", look, app.words.metres(asShown(gap)));
}

/** @type {(chase: Chase, token: string) => boolean} Of its quarry. */
function isAhead({ tokens }, token) {
  const { after, gap, behind } = tokens[token];
  return Boolean(after && gap && behind < tokens[after].behind);
}

/** @type {(app: App, chase: Chase, token: string) => string} */
function gapInWords(app, chase, token) {
  const { gap, after } = chase.tokens[token];
  const data = { gap: asShown(gap ?? 0), name: app.labelOf(after ?? "") };
  return app.t(isAhead(chase, token) ? "pursuit.ahead" : "pursuit.behind", data);
}

/** @type {(chase?: Chase) => string[]} With a way to their quarry or without. */
export const pursuersOf = (chase) =>
  Object.entries(chase?.tokens ?? {}).flatMap(([token, { after }]) => (after ? [token] : []));

/** @type {(app: App, chase: Chase, list: string, token: string) => HTMLElement} */
function gapRow(app, chase, list, token) {
  const [obstacle, metres] = [chase.running?.halted[token], chase.running?.at_doors[token]];
  const why = app.t(chase.tokens[token].gap === null ? "pursuit.no_way" : "pursuit.halted", { obstacle });
  return el(
    "li",
    { "data-key": token, "data-pursuer": token, "data-fixed": Boolean(chase.running?.targets[token]?.quarry) },
    editorOpener(app, list, token),
    gapOf(app, chase, token),
    gainOf(app, chase.tokens[token]),
    spotButton(app, chase, token),
    obstacle && el("small", { class: "fc-why" }, why),
    // With no map, a runner that is ahead waits.
    chase.mapless && isAhead(chase, token) && el("small", { class: "fc-aside" }, gapInWords(app, chase, token)),
    metres && el("small", { class: "fc-aside" }, app.t("pursuit.at_doors", { metres })),
  );
}

/** @type {(app: App, chase: Chase) => Child} Every gap, under its quarry. A rider has its carrier's. */
export function gapList(app, chase) {
  const { t } = app;
  const { tokens } = chase;
  const [list, all] = [`gaps ${chase.clock}`, `all gaps ${chase.clock}`];
  const ranked = (/** @type {string} */ uuid) => ({ uuid, gap: tokens[uuid].gap });
  const pursuers = pursuersOf(chase)
    .filter((token) => !tokens[token].carrier)
    .sort((a, b) => nearestFirst(ranked(a), ranked(b)));
  const packs = [...Map.groupBy(pursuers, (token) => tokens[token].after ?? "")].map(([quarry, pack]) => ({
    quarry,
    pack,
    label: app.labelOf(quarry),
  }));
  const most = Math.max(LEAST_OF_A_PACK, Math.floor(GAPS_SHOWN / packs.length));
  const count = pursuers.length > GAPS_SHOWN ? packs.flatMap(({ pack }) => pack.slice(most)).length : 0;
  const groups = app.byName(packs).map(({ quarry, pack, label }) => {
    const title = t(tokens[quarry].fate === "lost" ? "pursuit.seeking" : "pursuit.after", { name: label });
    const shown = count && !app.memory.has(all) ? pack.slice(0, most) : pack;
    const rows = el("ul", { class: "fc-gaps" }, shown.map((token) => gapRow(app, chase, list, token)));
    return group("fc-pack", title, quarry, editorOpener(app, list, quarry, caption(title)), rows);
  });
  const isUnpursued = (/** @type {string} */ token) => tokens[token].quarry && !packs.some(({ quarry }) => quarry === token);
  const apart = Object.keys(tokens).filter((token) => (tokens[token].out || tokens[token].fate || isUnpursued(token)) && !tokens[token].carrier);
  return [
    groups.length > 0 && group("fc-packs", t("pursuit.gaps"), "packs", groups),
    count > 0 && row(opener(app, all, t("pursuit.others", { count }))),
    apart.length > 0 && div("fc-row fc-out", apart.map((token) => row(editorOpener(app, list, token), gapOf(app, chase, token)))),
    editor(app, chase, list),
    spotQuestion(app, chase),
    periodOf(app, chase),
  ];
}
