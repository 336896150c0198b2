/** A token's sheet: the system's preset, then the GM's mapping, then what was typed for that token. */

import { FIELDS, layered, sheetOf } from "./fields.js";
import { mappedEntries, skillNames } from "./mapping.js";
import { currentPreset } from "./presets/index.js";
import { skillFor } from "./skills.js";
import { at } from "./values.js";

/** @import {Entries} from "./fields.js" */
/** @import {Mapping} from "./mapping.js" */

/** @returns {Mapping} */
export const savedMapping = () => game.settings.get("foulee", "mapping");

/** @param {Actor} actor @param {Mapping} mapping @returns {Entries} */
function systemEntries(actor, mapping) {
  const preset = currentPreset();
  if (!preset) {
    const unmapped = ["souplesse", "movement_score"].filter((key) => !mapping[key]);
    return Object.fromEntries(unmapped.map((key) => [key, at(actor.system, key)]));
  }
  const skills = actor.items.filter((item) => String(item.type) === "skill");
  return preset.read(actor, (mode) => skillFor(skills, mode, skillNames(mapping)));
}

/**
 * What the actor's own sheet gives.
 * @param {Actor | null} actor
 * @param {Mapping} [mapping]
 */
export function actorValues(actor, mapping = savedMapping()) {
  return actor ? layered([systemEntries(actor, mapping), mappedEntries(actor, mapping)]) : {};
}

/**
 * A linked token's typed values are kept on its actor, so that they follow it from scene to scene.
 * @param {TokenDocument} token
 */
const linkedActor = (token) => (token.actorLink ? token.actor : null);

/** @param {TokenDocument} token */
export function typedValues(token) {
  const actor = linkedActor(token);
  return layered([(actor ? actor.getFlag("foulee", "sheet") : token.getFlag("foulee", "sheet")) ?? {}]);
}

/**
 * Replaces what was typed for a token.
 * @param {TokenDocument} token
 * @param {Entries} values
 */
export async function saveTypedValues(token, values) {
  // Foundry merges flags, so a blank has to be written to be cleared.
  const whole = Object.fromEntries(FIELDS.map(({ key }) => [key, values[key] ?? null]));
  const actor = linkedActor(token);
  await (actor ? actor.setFlag("foulee", "sheet", whole) : token.setFlag("foulee", "sheet", whole));
}

/**
 * The protocol's `sheet`: valid values only, and none guessed.
 * @param {TokenDocument} token
 */
export const readSheet = (token) => sheetOf({ ...actorValues(token.actor), ...typedValues(token) });
