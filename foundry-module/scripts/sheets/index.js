/** Sheets are read, not retyped: the module sends the raw data, and draws the core's forms. */
import { addHudButton } from "../foundry/buttons.js";
import { openWindow, registerMenu } from "../foundry/window.js";
import { MAPPING, mappingForm } from "./mapping-form.js";
import { tokenForm } from "./token-form.js";

export { askForMissing } from "./missing.js";
export { adjustPoints } from "./points.js";
export { sourceOf } from "./source.js";
export { watchSheets } from "./watch.js";

/** Call in `init`. */
export function registerSheets() {
  game.settings.register("foulee", "mapping", { scope: "world", config: false, type: Object, default: {} });
  registerMenu("mapping", MAPPING, mappingForm);
  const look = { title: "FOULEE.sheet.token.title", icon: "fa-solid fa-person-running" };
  addHudButton(
    { name: "foulee-sheet", title: look.title, icon: "person-running", side: "left" },
    () => game.user.isGM,
    (token) => {
      const id = `foulee-token-${token.parent?.id}-${token.id}`;
      return openWindow({ ...look, id, width: 640 }, (frame) => tokenForm(token, frame));
    },
  );
}
