/** The Region behaviour that marks terrain and water. It has no events, so it never splits a drag. */

import { BEHAVIOR_TYPE, TERRAINS } from "./terrain.js";

function terrainSchema() {
  const { BooleanField, NumberField } = foundry.data.fields;
  return {
    terrain: new NumberField({
      required: true,
      nullable: false,
      initial: 0,
      choices: Object.fromEntries(TERRAINS.map((terrain) => [terrain, `FOULEE.ground.choice.${terrain}`])),
      label: "FOULEE.ground.terrain",
      hint: "FOULEE.ground.behavior.terrain",
    }),
    water: new BooleanField({ label: "FOULEE.ground.water", hint: "FOULEE.ground.behavior.water" }),
  };
}

export function registerBehavior() {
  /** @extends {foundry.data.regionBehaviors.RegionBehaviorType<ReturnType<typeof terrainSchema>>} */
  class TerrainBehavior extends foundry.data.regionBehaviors.RegionBehaviorType {
    /** @override */
    static defineSchema() {
      return terrainSchema();
    }
  }
  Object.assign(CONFIG.RegionBehavior.dataModels, { [BEHAVIOR_TYPE]: TerrainBehavior });
  Object.assign(CONFIG.RegionBehavior.typeIcons, { [BEHAVIOR_TYPE]: "fa-solid fa-mountain" });
}
