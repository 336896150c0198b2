/** The GM's form for a scene's terrain and scale. */

import { el } from "../../client/dom.js";
import { choiceBox, hint, refuse, row, savingForm, textBox } from "../foundry/widgets.js";
import { numberFrom } from "../sheets/values.js";
import { metresOfUnit, typedScale } from "./scale.js";
import { TERRAINS, terrainFrom } from "./terrain.js";

/** @import {Words} from "../../client/words.js" */
/** @import {Services} from "../services.js" */

const LARGEST_SPACE_METRES = 1e7;

/**
 * Whether the world's ruleset has terrain; assumed until the bridge has said.
 * @param {Services} services
 */
export const hasTerrain = ({ link }) => link.mirror.catalogue?.terrains.some(Boolean) ?? true;

/**
 * @param {Words} words
 * @param {unknown} chosen
 * @param {string} [none] The label of no choice, if it is one.
 */
export function terrainBox(words, chosen, none) {
  /** @type {[number | null, string][]} */
  const choices = TERRAINS.map((terrain) => [terrain, words.t(`ground.choice.${terrain}`)]);
  return choiceBox("terrain", none ? [[null, none], ...choices] : choices, terrainFrom(chosen));
}

/** @param {HTMLSelectElement} box */
export const terrainIn = (box) => terrainFrom(numberFrom(box.value));

/**
 * @param {Services} services
 * @param {Scene | null | undefined} scene
 * @param {import("../foundry/window.js").Frame} frame
 */
export function sceneForm(services, scene, frame) {
  const { words } = services;
  if (!scene) return hint(words.t("ground.noScene"));
  const { distance, units } = scene.grid;
  const [known, typed] = [metresOfUnit(units), typedScale(scene)];
  const shown =
    typed && (typed * distance).toLocaleString(words.lang, { useGrouping: false, maximumFractionDigits: 6 });
  const scale = textBox("scale", shown, known ? words.number(known * distance) : "");
  const terrain = terrainBox(words, scene.getFlag("foulee", "terrain"));

  const save = async () => {
    const metres = numberFrom(scale.value) ?? 0;
    if (scale.value.trim() && !(metres > 0 && metres <= LARGEST_SPACE_METRES)) {
      return refuse(scale, words.t("ground.expected"));
    }
    await scene.setFlag("foulee", "scale", { units, metres: metres / distance || null });
    await scene.setFlag("foulee", "terrain", terrainIn(terrain));
    return true;
  };
  const space = { distance: words.number(distance), units };
  return savingForm(
    frame,
    save,
    el("h3", {}, scene.name),
    row(words.t("ground.scale"), scale, null, words.t(known ? "ground.known" : "ground.unknown", space)),
    hasTerrain(services) && row(words.t("ground.terrain"), terrain, null, words.t("ground.regions")),
  );
}
