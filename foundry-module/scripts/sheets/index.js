/** Sheets are read, not retyped: presets, the GM's mapping, and a form for each token. */

import { registerMappingMenu } from "./mapping-form.js";
import { ask } from "./missing.js";
import { addTokenHudButton } from "./token-form.js";
import { touchAllSheets } from "./watch.js";

export { pointsOf, spendPoints } from "./points.js";
export { readSheet } from "./read.js";
export { watchSheets } from "./watch.js";

/** @type {import("../services.js").Services} */
let services;

/**
 * Call in `init`.
 * @param {import("../services.js").Services} given
 */
export function registerSheets(given) {
  services = given;
  game.settings.register("foulee", "mapping", {
    scope: "world",
    config: false,
    type: Object,
    default: {},
    onChange: touchAllSheets,
  });
  registerMappingMenu(services);
  addTokenHudButton(services);
}

/** @param {TokenDocument} token @param {readonly string[]} missing Names of sheet fields. */
export const askForMissing = (token, missing) => ask(services, token, missing);
