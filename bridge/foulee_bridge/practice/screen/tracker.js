import { Combat } from "../api/combat.js";
import { Hooks } from "../api/hooks.js";
import { canvas, game, ui } from "../api/session.js";
import { strict } from "../api/strict.js";
import { button, byId, html } from "../common/dom.js";
import { say } from "./text.js";

const element = byId("combat");

async function createCombat() {
  const combat = await Combat.create({ scene: canvas.scene.id });
  const combatants = canvas.scene.tokens.map((/** @type {Data} */ { id, name, actorId, hidden }) => ({
    tokenId: id,
    sceneId: canvas.scene.id,
    name,
    actorId,
    hidden,
  }));
  await combat.createEmbeddedDocuments("Combatant", combatants);
  await combat.startCombat();
}

/** @param {Data | null} combat */
function drawButtons(combat) {
  if (!combat) return [button(say("startCombat"), createCombat, { "data-action": "startCombat" })];
  const actions = combat.started ? ["nextRound", "previousRound", "nextTurn", "endCombat"] : ["startCombat"];
  return actions.map((action) => button(say(action), () => combat[action](), { "data-action": action }));
}

/** @param {Data} combatant */
function drawCombatant({ id, name, token, combat }) {
  const dot = html("span", { class: "dot" });
  dot.style.background = token.texture.tint;
  const classes = `combatant${combat.combatant?.id === id ? " active" : ""}`;
  return html(
    "li",
    { class: classes, "data-combatant-id": id, onclick: () => token.object?.control() },
    dot,
    name,
  );
}

async function render() {
  const { combat } = game;
  const title = combat?.started
    ? say("round", { round: combat.round })
    : say(combat ? "notStarted" : "noCombat");
  /** @type {Data[]} */
  const turns = combat?.turns ?? [];
  const listed = turns.filter(({ token }) => token && (game.user.isGM || !token.hidden));
  element.replaceChildren(
    html("header", { class: "combat-tracker-header" }, html("strong", { class: "encounter-title" }, title)),
    html("ol", { class: "combat-tracker", tabindex: 0 }, ...listed.map(drawCombatant)),
    html("nav", { class: "combat-controls" }, ...(game.user.isGM ? drawButtons(combat) : [])),
  );
  Hooks.callAll("renderCombatTracker", ui.combat, element, { combat }, {});
}

export function startTracker() {
  ui.combat = strict("ui.combat", {
    element,
    render,
    rendered: true,
    get viewed() {
      return game.combat;
    },
  });
  for (const action of ["create", "update", "delete"]) {
    for (const type of ["Combat", "Combatant"]) Hooks.on(action + type, render);
  }
  Hooks.on("updateToken", (_token, changes) => "hidden" in changes && render());
  for (const hook of ["deleteToken", "canvasReady"]) Hooks.on(hook, render);
  return render();
}
