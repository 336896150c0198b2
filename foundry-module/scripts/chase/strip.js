/** The slim strip that shows a chase to those in it. With no map, it is the map, and the GM has it too. */
import { el } from "../../client/dom.js";
import { asShown, layOut, linesOf, nearestFirst } from "../../client/track.js";
import { link, onChange } from "../link/link.js";
import { tokenOf } from "../foundry/documents.js";
import { words } from "../foundry/text.js";
import { pickCards } from "./picks.js";

/** @import { Chase, Chaser } from "../../client/protocol.js" */
/** @typedef {Chaser & {uuid: string, token: TokenDocument, isAhead: boolean}} Seen */

/** On a map, quarry within so many spaces of each other share a line. */
const TOGETHER_SPACES = 6;
const NARROWEST_PX = 150;
/** A pursuer whose quarry is out of sight. */
const UNKNOWN = { after: null, gap: null, gained: null, caught: false, isAhead: false };

/** @type {(key: string, data?: object) => string} */
const say = (key, data) => words.t(`chase.strip.${key}`, data);

/** @type {WeakMap<HTMLElement, string>} What each coin shows, as most stay the same when one token moves. */
const looks = new WeakMap();

export function showStrip() {
  const [heading, lines, course, cards] = [
    el("header"),
    el("div", { class: "foulee-lines" }),
    el("footer"),
    el("div", { class: "foulee-cards" }),
  ];
  const strip = el(
    "section",
    { id: "foulee-strip", "aria-label": say("name"), "data-gm": game.user.isGM },
    el("div", { class: "foulee-band" }, heading, lines, course),
    cards,
  );
  /** @type {Map<string, HTMLElement>} Kept from one drawing to the next, so that they slide. */
  const coins = new Map();
  let [drawn, isDue] = ["", false];

  function draw() {
    isDue = false;
    const { chase, seen = [] } =
      [...link.mirror.chases.values()]
        .filter(({ mapless }) => mapless || !game.user.isGM)
        .map((each) => ({ chase: each, seen: inSight(each) }))
        .findLast((each) => isShown(each.chase, each.seen)) ?? {};
    const parties = chase?.mapless ? linesWithNoMap(seen) : linesOf(seen, areTogether);
    const isStale = link.status.state !== "open";
    const key = JSON.stringify([isStale, chase?.round, chase?.ahead, parties.map((party) => party.map((each) => ({ ...each, token: each.token.name })))]);
    if (key === drawn) return;
    drawn = key;
    if (!chase) return strip.remove();
    if (!strip.isConnected) document.body.append(strip);
    drawLines(parties);
    heading.replaceChildren(el("b", {}, say("round", chase)), isStale ? el("span", { role: "status" }, say("stale")) : headline(seen));
    course.replaceChildren(...signposts(chase));
    cards.replaceChildren(...(game.user.isGM ? [] : pickCards(chase, seen)));
  }

  /** @param {Seen[][]} parties */
  function drawLines(parties) {
    const shown = new Set(parties.flat().map(({ uuid }) => uuid));
    for (const [uuid, coin] of coins) if (!shown.has(uuid) && coins.delete(uuid)) coin.remove();
    while (lines.children.length < parties.length) lines.append(el("ol", { class: "foulee-line" }));
    for (const spare of [...lines.children].slice(parties.length)) spare.remove();
    const pixels = Math.max(NARROWEST_PX, lines.children[0].clientWidth);
    parties.forEach((party, index) => {
      const line = lines.children[index];
      layOut(party, pixels).forEach((runner, rank) => {
        const coin = coins.get(runner.uuid) ?? el("li");
        coins.set(runner.uuid, coin);
        if (coin.parentElement !== line) line.append(coin);
        // In a pile of quarry, one that has pursuers lies on top.
        const isChased = party.some(({ after }) => after === runner.uuid);
        drawCoin(coin, runner, party.length * (isChased ? 2 : 1) - rank);
      });
    });
  }

  /** Thirty runners move at once, and none should wait for a drawing. */
  function drawSoon() {
    if (!isDue) requestAnimationFrame(draw);
    isDue = true;
  }
  onChange(link.mirror, (update) => (!update || update.chases) && drawSoon());
  link.addEventListener("status", drawSoon);
  for (const hook of /** @type {const} */ (["sightRefresh", "canvasReady", "updateToken"]))
    Hooks.on(hook, drawSoon);
}

/** @type {(chase: Chase, seen: Seen[]) => boolean} */
const isShown = ({ mapless }, seen) => seen.some(({ after }) => mapless || after);

/** @type {(seen: Seen[]) => Seen[][]} One, unless the party had split when it left its map. */
const linesWithNoMap = (seen) =>
  seen.some((each) => each.split_from.length) ? linesOf(seen, (one, { uuid }) => !one.split_from.includes(uuid)) : [seen];

/** @type {(one: Seen, other: Seen) => boolean} */
function areTogether({ token: one }, { token: other }) {
  const pixels = Math.hypot(one._source.x - other._source.x, one._source.y - other._source.y);
  return pixels <= TOGETHER_SPACES * (one.parent?.grid.size ?? 0);
}

/**
 * The core leaves out hidden tokens. Only this browser knows which of the rest its user has in sight.
 * @param {Chase} chase
 * @returns {Seen[]}
 */
function inSight({ tokens, mapless }) {
  /** @param {string} uuid */
  function visible(uuid) {
    const token = tokenOf(uuid);
    const isShown = token && (mapless ? game.user.isGM || !token.hidden : token.object?.isVisible);
    return isShown ? token : null;
  }
  /** @param {string} uuid A carrier in sight stands for those aboard. */
  function shownAs(uuid) {
    const carrier = tokens[uuid]?.carrier;
    return carrier && visible(carrier) ? carrier : uuid;
  }
  return Object.entries(tokens).flatMap(([uuid, chaser]) => {
    const token = shownAs(uuid) === uuid ? visible(uuid) : null;
    const after = chaser.after && shownAs(chaser.after);
    const unknown = after && !visible(after) && UNKNOWN;
    const isAhead = Boolean(chaser.after && chaser.behind < tokens[chaser.after]?.behind);
    const gained = chaser.gained && asShown(chaser.gained);
    return token ? [{ ...chaser, after, gained, isAhead, ...unknown, uuid, token }] : [];
  });
}

/** @param {Chaser} chaser */
const trendOf = ({ caught, gained }) =>
  caught ? "caught" : !gained ? "level" : gained > 0 ? "gaining" : "losing";

/** @param {Seen} runner What its gap comes to, in a sentence. */
function sentence(runner) {
  const { token, after, gap, gained } = runner;
  if (runner.fate) return say("fate", { name: token.name, fate: runner.fate });
  if (gap === null) return token.name;
  const data = { name: token.name, quarry: tokenOf(after)?.name, gap: asShown(gap), metres: Math.abs(gained ?? 0) };
  const trend = trendOf(runner);
  if (runner.isAhead && !runner.caught) return say("ahead", data);
  return say(runner.last_round && gained && !runner.caught ? `was_${trend}` : trend, data);
}

/** @param {Chase} chase On a course: its next stretch, and its finish. */
function signposts({ ahead }) {
  const texts = ahead ? [ahead.next ? say("next", ahead) : "", say(ahead.to_finish ? "finish" : "finished", ahead)] : [];
  return texts.map((text) => el("span", {}, text));
}

/** @param {Seen[]} seen Are they catching us? A pursuer that has done so is the answer, or else the nearest. */
function headline(seen) {
  const [nearest] = seen.filter(({ gap }) => gap !== null).sort((a, b) => Number(b.caught) - Number(a.caught) || nearestFirst(a, b));
  return el(
    "span",
    { role: "status", "data-trend": nearest && trendOf(nearest) },
    nearest && sentence(nearest),
  );
}

/**
 * @param {HTMLElement} coin
 * @param {Seen & {at: number, leads: boolean}} runner
 * @param {number} height
 */
function drawCoin(coin, runner, height) {
  const { token, quarry, gap, at, leads } = runner;
  const { src, tint } = token.texture;
  Object.assign(coin.style, { left: `${at * 100}%`, zIndex: height });
  const names = JSON.stringify([token.name, token.isOwner, src, tint, tokenOf(runner.after)?.name]);
  const look = `${names} ${[quarry, gap, leads, runner.gained, runner.last_round, runner.caught, runner.out, runner.fate, runner.isAhead]}`;
  if (looks.get(coin) === look) return;
  looks.set(coin, look);
  const isPicture = src && !/\.(webm|mp4|m4v|ogv)$/i.test(src);
  const face = isPicture
    ? el("img", { src, alt: "" })
    : [...(token.name.match(/\d+$/)?.[0] ?? token.name)].slice(0, 2).join("");
  Object.assign(coin.dataset, {
    side: quarry ? "quarry" : "pursuer",
    trend: trendOf(runner),
    out: runner.out,
    own: token.isOwner && !game.user.isGM,
  });
  coin.title = coin.ariaLabel = sentence(runner);
  const style = isPicture ? null : `background: ${tint}`;
  const label = leads && gap !== null ? [el("small", {}, words.metres(asShown(gap)))] : [];
  coin.replaceChildren(el("span", { class: "foulee-coin", style }, face), ...label);
}
