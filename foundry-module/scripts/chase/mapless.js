/**
 * Starts a chase with no map, from the tracker or from actors. An actor gets a token on a scene that nobody
 * is shown and that goes with the chase, so that each of six guards has its own sheet, wounds and points.
 */
import { el } from "../../client/dom.js";
import { folded } from "../../client/words.js";
import { RequestError } from "../../engine/connection.js";
import { link, onChange } from "../link/link.js";
import { ownersOf, tokenOf, tokensIn } from "../foundry/documents.js";
import { words } from "../foundry/text.js";
import { choiceBox, hint, refuse, refuseNumber, row, savingForm, textBox } from "../foundry/widgets.js";
import { openWindow } from "../foundry/window.js";
import { askForMissing } from "../sheets/index.js";
import { clockAt, markChase, newClock, startChase } from "./clocks.js";

/** @typedef {{source: TokenDocument | Actor, side: HTMLSelectElement, count?: HTMLInputElement}} Entrant */

const LOOK = {
  id: "foulee-mapless",
  title: "FOULEE.chase.start.title",
  icon: "fa-solid fa-route",
  width: 440,
};
const SIDES = ["", "quarry", "pursuer"];
const USUAL_LEAD = 20;
const MOST_LEAD = 1_000_000;
const MOST_COPIES = 50;

/** @type {(key: string, data?: object) => string} */
const say = (key, data) => words.t(`chase.start.${key}`, data);

export const startMapless = () => openWindow(LOOK, form);

/** @param {import("../foundry/window.js").Frame} frame */
function form(frame) {
  const { combat } = game;
  const fighters = combat ? tokensIn(combat) : [];
  const actors = game.actors
    .filter(({ id }) => !fighters.some((token) => token.actorLink && token.actorId === id))
    .sort((a, b) => Number(b.hasPlayerOwner) - Number(a.hasPlayerOwner) || a.name.localeCompare(b.name));
  const isPlayed = (/** @type {Actor} */ actor) =>
    game.users.some((user) => !user.isGM && user.character === actor);
  const tracked = fighters.map((token) => entrant(token, ownersOf(token).length ? "quarry" : "pursuer"));
  const others = actors.map((actor) => entrant(actor, !fighters.length && isPlayed(actor) ? "quarry" : ""));
  const entrants = [...tracked, ...others];
  const lines = entrants.map(({ source, side, count }) =>
    el("li", {}, el("span", {}, source.name), count, side),
  );

  const search = textBox("search", "", say("search"));
  search.ariaLabel = say("search");
  search.oninput = () =>
    entrants.forEach(({ source }, index) => {
      lines[index].hidden = !folded(source.name).includes(folded(search.value));
    });
  const lead = textBox("lead", USUAL_LEAD);
  const running = el("input", { type: "checkbox", name: "running", checked: true });
  const part = (/** @type {string} */ key, /** @type {HTMLElement[]} */ items) =>
    items.length ? [el("h4", {}, say(key)), el("ul", {}, items)] : [];

  async function start() {
    const chosen = entrants.filter(({ side }) => side.value);
    const metres = words.parseNumber(lead.value);
    const wrong = chosen.find(({ count }) => count && !copiesIn(count))?.count;
    if (wrong) return refuse(wrong, say("badCount", { most: MOST_COPIES }));
    if (metres === null || metres < 0 || metres > MOST_LEAD)
      return refuseNumber(lead, say("badLead", { most: MOST_LEAD }));
    if (new Set(chosen.map(({ side }) => side.value)).size < 2) return refuse(search, say("needsBoth"));
    const isTheCombat = combat && chosen.length === tracked.length && tracked.every(({ side }) => side.value);
    await begin(chosen, isTheCombat ? combat : null, { lead: metres, running: running.checked });
    return true;
  }

  const cast = el(
    "div",
    { class: "foulee-cast" },
    ...part("tracker", lines.slice(0, tracked.length)),
    ...part("actors", lines.slice(tracked.length)),
  );
  const made = savingForm(
    frame,
    start,
    hint(say("about")),
    search,
    cast,
    row(say("lead"), lead),
    row(say("running"), running),
  );
  cast.onchange = () => search.setCustomValidity("");
  made.querySelector("[type=submit]")?.replaceChildren(say("submit"));
  return made;
}

/** @type {(source: TokenDocument | Actor, chosen: string) => Entrant} */
function entrant(source, chosen) {
  const side = choiceBox(
    "side",
    SIDES.map((each) => [each, say(`side.${each || "none"}`)]),
    chosen,
  );
  side.ariaLabel = source.name;
  if (source.documentName === "Token" || source.prototypeToken.actorLink) return { source, side };
  const count = textBox("count", 1);
  count.title = count.ariaLabel = say("count", { name: source.name });
  return { source, side, count };
}

/** @param {HTMLInputElement} [box] 0 where it holds no fit number. */
function copiesIn(box) {
  const count = box ? (words.parseNumber(box.value) ?? 0) : 1;
  return Number.isInteger(count) && count > 0 && count <= MOST_COPIES ? count : 0;
}

/**
 * @param {Entrant[]} entrants
 * @param {Combat | null} combat Whose rounds it goes by, if it is all of that combat.
 * @param {{lead: number, running: boolean}} choices
 */
async function begin(entrants, combat, { lead, running }) {
  if (link.status.state !== "open") throw new RequestError("offline");
  const clock = combat?.uuid ?? newClock();
  const sides = await tokensFor(entrants, clock);
  if (combat) {
    await markChase(combat, true);
    if (!combat.started) await combat.startCombat();
    await clockAt(clock, combat.round);
  } else await startChase([...sides.keys()], undefined, clock);
  /** @type {(action: string, fields: object) => Promise<unknown>} */
  const overrule = (action, fields) => link.request("override", { action, clock, ...fields });
  await Promise.all([
    overrule("set_quarry", { tokens: [...sides.keys()].filter((uuid) => sides.get(uuid) === "quarry") }),
    overrule("set_mapless", { lead }),
    running && overrule("set_running", {}),
  ]);
}

/**
 * @param {Entrant[]} entrants
 * @param {string} clock
 * @returns {Promise<Map<string, string>>} Each token's side, by its UUID.
 */
async function tokensFor(entrants, clock) {
  const sides = new Map();
  const wanted = [];
  for (const { source, side, count } of entrants) {
    if (source.documentName === "Token") sides.set(source.uuid, side.value);
    const copies = source.documentName === "Token" ? 0 : copiesIn(count);
    for (let copy = 1; copy <= copies; copy++) {
      const data = (await /** @type {Actor} */ (source).getTokenDocument()).toObject();
      const name = copies > 1 ? `${data.name} ${copy}` : data.name;
      wanted.push({ side: side.value, data: { ...data, name, hidden: false } });
    }
  }
  if (!wanted.length) return sides;
  const backstage = {
    name: say("scene"),
    active: false,
    navigation: false,
    flags: { foulee: { chase: clock } },
  };
  const scene = await CONFIG.Scene.documentClass.create(backstage);
  for (const side of SIDES) {
    const data = wanted.filter((each) => each.side === side).map((each) => each.data);
    const made = data.length ? await scene?.createEmbeddedDocuments("Token", data) : [];
    for (const { uuid } of made ?? []) sides.set(uuid, side);
  }
  return sides;
}

/** On a map the first drag asks the GM for what a sheet lacks. With none, nobody drags. */
export function askForSheets() {
  onChange(link.mirror, (update) => {
    if (!link.isRelay || (update && !update.chases)) return;
    const chases = [...link.mirror.chases.values()].filter(({ mapless }) => mapless);
    for (const [uuid, { carrier }] of chases.flatMap(({ tokens }) => Object.entries(tokens))) {
      const [token, missing] = [tokenOf(uuid), link.mirror.tokens.get(uuid)?.missing];
      if (token && missing?.length && !carrier) askForMissing(token, missing);
    }
  });
}

/** Deletes the scene of a chase as that chase ends, unless the GM has made a real scene of it. */
export function clearBackstage() {
  onChange(link.mirror, (update) => {
    if (!link.isRelay || !update?.clocks) return;
    const isOver = (/** @type {Scene} */ scene) =>
      update.clocks?.[`${scene.getFlag("foulee", "chase")}`] === null;
    for (const scene of game.scenes.filter(isOver)) if (!scene.active && !scene.navigation) scene.delete();
  });
}
