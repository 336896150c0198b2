/** The GM's form for one token: values that replace its sheet's, and its own terrain. */

import { el } from "../../client/dom.js";
import { hasTerrain, terrainBox, terrainIn } from "../terrain/scene-form.js";
import { hint, openWindow, row, savingForm } from "../foundry/window.js";
import { controlFor, fieldsInPlay, labelOf, valuesOf, wordValue } from "./controls.js";
import { actorValues, saveTypedValues, typedValues } from "./read.js";

/** @import {Services} from "../services.js" */

const ICON = "fa-solid fa-person-running";

/**
 * @param {Services} services
 * @param {TokenDocument} token
 * @param {import("../foundry/window.js").Frame} frame
 */
function tokenForm(services, token, frame) {
  const { words } = services;
  const [typed, read] = [typedValues(token), actorValues(token.actor)];
  const controls = fieldsInPlay(services).map((field) => {
    const whenBlank = words.t("sheet.fromSheet", { value: wordValue(words, field, read[field.key]) });
    return controlFor(words, field, typed[field.key], whenBlank);
  });
  const terrain = terrainBox(words, token.getFlag("foulee", "terrain"), words.t("sheet.token.ground"));

  const save = async () => {
    const values = valuesOf(words, controls);
    if (!values) return false;
    await saveTypedValues(token, { ...typedValues(token), ...values });
    await token.setFlag("foulee", "terrain", terrainIn(terrain));
    return true;
  };
  return savingForm(
    words,
    frame,
    save,
    el("h3", {}, token.name),
    hint(words.t(token.actorLink ? "sheet.token.linked" : "sheet.token.unlinked")),
    controls.map(({ field, box }) => row(labelOf(words, field), box)),
    hasTerrain(services) && row(words.t("ground.terrain"), terrain, null, words.t("sheet.token.terrain")),
  );
}

/** @param {Services} services */
export function addTokenHudButton(services) {
  Hooks.on("renderTokenHUD", (hud, html) => {
    const token = hud.object?.document;
    if (!token || !game.user.isGM) return;
    const look = {
      id: `foulee-token-${token.parent?.id}-${token.id}`,
      title: "FOULEE.sheet.token.title",
      icon: ICON,
    };
    const label = services.words.t("sheet.token.title");
    const onclick = () => openWindow(look, (frame) => tokenForm(services, token, frame));
    const attributes = {
      type: "button",
      class: "control-icon",
      "aria-label": label,
      "data-tooltip": look.title,
    };
    const opener = el("button", { ...attributes, onclick }, el("i", { class: ICON, inert: true }));
    (html.querySelector(".col.left") ?? html).append(opener);
  });
}
