/** Runs in every frame before its own scripts. It watches Foundry, and never the module's insides. */
/* global canvas, CONFIG, Hooks */
const clients = () => Array.from({ length: top.length }, (_, at) => top[at]).filter((each) => each.practice);
const apiOf = (client) => client.game.modules.get("foulee").api;
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const placeOf = ({ x, y }) => [x / 100, y / 100];
const tokens = (client) => client.game.scenes.contents[0].tokens.contents;
const named = (name) => tokens(window).find((token) => token.name === name);

/** In a client, as its game system. */
function watch() {
  // Nobody looks, and painting would take most of the time.
  const unseen = "#sidebar, #hud, #notifications, #board > *, .application { display: none !important }";
  document.head.append(Object.assign(document.createElement("style"), { textContent: unseen }));
  Hooks.once("init", () => {
    const { actions } = CONFIG.Token.movement;
    actions.push = { ...actions.walk, canSelect: () => false, getCostFunction: () => () => 0 };
  });
  window.WebSocket = class extends WebSocket {
    constructor(address) {
      super(address);
      top.evening.line = this;
      if (top.evening.isCut) this.close();
    }
  };
  for (const hook of [
    "updateToken",
    "updateActor",
    "updateCombat",
    "createChatMessage",
    "updateChatMessage",
    "deleteChatMessage",
  ]) {
    Hooks.on(hook, () => void top.evening.stirs++);
  }
  Hooks.on("moveToken", (token, { origin, passed, method }, { isUndo }, user) => {
    if (!user.isSelf) return;
    const isPut = Boolean(isUndo) || passed.waypoints.at(-1).action === "displace";
    const places = token.getCompleteMovementPath([origin, ...passed.waypoints]).map(placeOf);
    top.evening.moves.push({ name: token.name, places, method, isPut, isUndo: Boolean(isUndo), by: window.name });
  });
}

/** On the top page: cuts the GM's line to the bridge, or mends it. */
function cut(isCut) {
  top.evening.isCut = isCut;
  if (isCut) top.evening.line.close();
  else top.gm.dispatchEvent(new Event("online"));
}

/** In a client: drags tokens by `[right, down, action]` stops, and gives what the ruler said last. */
function drag(names, stops) {
  canvas.tokens.releaseAll();
  const held = names.map((name) => named(name).object);
  for (const token of held) token.control({ releaseOthers: false });
  const offsets = stops.map(([x, y, action]) => ({
    right: x * 100,
    down: y * 100,
    up: 0,
    action,
    snapped: true,
  }));
  const drop = window.practice.holdDrag(held, offsets);
  const label = [...document.querySelectorAll(".waypoint-label")].at(-1)?.textContent ?? null;
  drop?.();
  return drop ? label : null;
}

/** In a client: the code that a request is refused with, or null. */
const ask = (type, fields) =>
  apiOf(window)
    .request(type, fields)
    .then(
      () => null,
      ({ code }) => code,
    );

/** In a client: presses a button of a token's open card, or types a total there. */
function useCard(name, button, total) {
  const card = document.querySelector(`.foulee-card[data-state=open][data-token="${named(name).uuid}"]`);
  // A player waits out the guard against a double click.
  for (const guard of card?.querySelectorAll("fieldset") ?? []) guard.disabled = false;
  const control = card?.querySelector(`button[name=${button}]:enabled`);
  if (control && total != null) card.querySelector("[name=total]").value = total;
  control?.click();
  return Boolean(control);
}

/** On the top page: waits until two looks in a row find nothing going on. */
async function rest(isAway) {
  const deadline = Date.now() + 60_000;
  const known = () => (isAway ? [] : tokens(top.gm).map((token) => apiOf(top.gm).token(token)));
  const print = () => JSON.stringify([known(), top.evening.stirs]);
  for (let last = null, tries = 0; Date.now() < deadline; tries++) {
    await Promise.all(clients().map(({ practice }) => practice.ping()));
    const refusals = await Promise.all(
      clients().map((each) => each.evening.ask("cancel", { prompt: "none" })),
    );
    const isHeard = refusals.every((code) => code === (isAway ? "offline" : "unknown_prompt"));
    const isOrdered = !clients()[0].game.paused && known().some((token) => !token || token.orders.length);
    const isBusy = clients().some(
      (each) => each.practice.isMoving() || each.document.querySelector("[aria-busy=true]"),
    );
    const now = isHeard && !isOrdered && !isBusy ? print() : null;
    if (now && now === last) {
      const state = isAway ? null : await apiOf(top.gm).request("state");
      const isTurning = Object.values(state?.chases ?? {}).some(({ running }) => running?.turning);
      // The round may have turned while the state was asked for.
      if (!isTurning && print() === now) return look(state);
    }
    last = now;
    if (tries > 4) await pause(Math.min(200, tries * 2));
  }
  return null;
}

async function look(state) {
  const [first] = clients();
  const seen = tokens(first).map(({ name, uuid, _source, actor }) => {
    const points = { character: actor.system.characterpoints?.value, fate: actor.system.fatepoints?.value };
    return [name, { uuid, place: placeOf(_source), points, statuses: [...actor.statuses].sort() }];
  });
  const screens = clients().map(({ name, document, practice, evening }) => {
    const cards = [...document.querySelectorAll(".foulee-card[data-token]")].slice(-40);
    const received = top.practice.server.received[name].splice(0);
    const told = practice.shown.slice(evening.told).map(({ text }) => text);
    evening.told = practice.shown.length;
    return [
      name,
      {
        cards: cards.map(({ dataset, textContent }) => ({ ...dataset, text: textContent })),
        told,
        received: name === "gm" ? [] : received.filter((text) => /"kind":"socket"|"ChatMessage"/.test(text)),
      },
    ];
  });
  return JSON.stringify({
    state: state && { ...state, catalogue: null, bands: null },
    log: state && (await apiOf(top.gm).request("log", { limit: 25 })).entries,
    round: first.game.combat.round,
    paused: first.game.paused,
    tokens: Object.fromEntries(seen),
    screens: Object.fromEntries(screens),
    moves: top.evening.moves.splice(0),
  });
}

window.evening = { moves: [], stirs: 0, told: 0, watch, cut, drag, ask, useCard, rest };
