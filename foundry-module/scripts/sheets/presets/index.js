/** The game systems whose sheets are read with no mapping. */

import { openD6Space } from "./opend6-space.js";
import { starWars } from "./star-wars.js";

/**
 * @typedef {object} Preset
 * @property {string} title
 * @property {string[]} systems The ids under which the system is published.
 * @property {{character: string, fate: string}} points Where an actor keeps its points.
 * @property {(actor: Actor, skill: SkillOf) => import("../fields.js").Entries} read
 */

/** @typedef {(mode: string) => Item | undefined} SkillOf The actor's skill for a mode. */

/** @type {Preset[]} */
const PRESETS = [openD6Space, starWars];

export const currentPreset = () => PRESETS.find(({ systems }) => systems.includes(game.system.id));
