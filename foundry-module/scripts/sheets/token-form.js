/** The GM's form for one token: values that replace its sheet's, and its own terrain. */

import { el } from "../../client/dom.js";
import { hasTerrain, terrainBox, terrainIn } from "../terrain/scene-form.js";
import { addHudButton } from "../foundry/buttons.js";
import { hint, row, savingForm } from "../foundry/widgets.js";
import { openWindow } from "../foundry/window.js";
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
  const terrain = terrainBox(token.getFlag("foulee", "terrain"), words.t("sheet.token.ground"));

  const save = async () => {
    const values = valuesOf(words, controls);
    if (!values) return false;
    await saveTypedValues(token, { ...typedValues(token), ...values });
    await token.setFlag("foulee", "terrain", terrainIn(terrain));
    return true;
  };
  return savingForm(
    frame,
    save,
    el("h3", {}, token.name),
    hint(words.t(token.actorLink ? "sheet.token.linked" : "sheet.token.unlinked")),
    controls.map(({ field, box }) => row(labelOf(words, field), box)),
    hasTerrain() && row(words.t("ground.terrain"), terrain, null, words.t("sheet.token.terrain")),
  );
}

/** @param {Services} services */
export function addTokenHudButton(services) {
  const title = "FOULEE.sheet.token.title";
  addHudButton(
    { name: "foulee-sheet", title, icon: "person-running", side: "left" },
    () => game.user.isGM,
    (token) => {
      const look = { id: `foulee-token-${token.parent?.id}-${token.id}`, title, icon: ICON };
      return openWindow(look, (frame) => tokenForm(services, token, frame));
    },
  );
}
