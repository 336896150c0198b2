/** The token HUD, opened with a right click. */
import { CONFIG } from "../api/config.js";
import { Hooks } from "../api/hooks.js";
import { game, isV14 } from "../api/session.js";
import { strict } from "../api/strict.js";
import { button, byId, html, select } from "../common/dom.js";
import { selectableActions } from "./drag.js";
import { say } from "./text.js";
import { toBoard } from "./view.js";

export const closeHud = () => byId("token-hud")?.remove();

/** @param {Data} token the document */
function drawControls(token) {
  const { actions } = CONFIG.Token.movement;
  const choices = selectableActions(token).map((name) => [name, game.i18n.localize(actions[name].label)]);
  const action = select(Object.fromEntries(choices), token.movementAction, {
    name: "movementAction",
    onchange: (/** @type {Data} */ { target }) => token.update({ movementAction: target.value }),
  });
  const elevation = html("input", {
    type: "number",
    name: "elevation",
    step: "any",
    value: token.elevation,
    onchange: (/** @type {Data} */ { target }) =>
      token.move({ elevation: Number(target.value) }, { method: isV14 ? "hud" : "api" }),
  });
  return [html("label", {}, say("action"), action), html("label", {}, say("elevation"), elevation)];
}

/** @param {Data} object the placeable */
export function openHud(object) {
  const token = object.document;
  if (!object.controlled) object.control();
  const toggle = (/** @type {string} */ key, /** @type {Callback} */ act) =>
    button(say(key), act, { class: "control-icon" });
  const element = html(
    "form",
    {
      id: "token-hud",
      class: "placeable-hud",
      onsubmit: (/** @type {Event} */ event) => event.preventDefault(),
    },
    html("div", { class: "col left" }, ...drawControls(token)),
    html(
      "div",
      { class: "col right" },
      token.actor && toggle("prone", () => token.actor.toggleStatusEffect("prone")),
      game.user.isGM && toggle("hide", () => token.update({ hidden: !token.hidden })),
    ),
  );
  closeHud();
  byId("hud").append(element);
  const app = {
    object,
    document: token,
    element,
    close: async () => closeHud(),
    render: async () => openHud(object),
  };
  Hooks.callAll("renderTokenHUD", strict("TokenHUD", app), element, token.toObject(), {});
  const { x, y } = toBoard(object.center);
  element.style.left = `${Math.max(0, Math.min(x + 18, byId("board").clientWidth - element.offsetWidth))}px`;
  element.style.top = `${Math.max(0, Math.min(y - 18, byId("board").clientHeight - element.offsetHeight))}px`;
}
