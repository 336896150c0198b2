/** Chases: the GM's buttons and windows, the players' strip, and what Foundry measures for a pursuit. */
import { askForSheets, clearBackstage } from "./mapless.js";
import { showStrip } from "./strip.js";
import { surveyChases } from "./survey.js";
import { popUpPanel } from "./windows.js";

export { addControls } from "./controls.js";

/** Call in `ready`. */
export function watchChases() {
  showStrip();
  if (!game.user.isGM) return;
  surveyChases();
  askForSheets();
  clearBackstage();
  popUpPanel();
}
