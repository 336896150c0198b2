/** OpenD6 Space counts scores in pips, and a skill's score leaves out its attribute. */

import { PIPS_PER_DIE, at, codeOf, numberFrom, poolOfPips } from "../values.js";

/** What each mode falls back on without its skill. */
const ATTRIBUTES = { run: "agi", swim: "str", climb: "str", jump: "str", fly: "agi" };

/**
 * Dice lost at each wound level, by the system's deadliness setting. It keeps these tables to itself.
 * @type {Record<number, number[]>}
 */
const WOUND_PENALTIES = {
  1: [0, 0, 0, 1, 1, 2, 3],
  2: [0, 0, 1, 1, 2, 3],
  3: [0, 0, 1, 2, 3],
  4: [0, 1, 2, 3],
  5: [0, 1, 2, 3],
};
const USUAL_DEADLINESS = 3;
const BODY_POINTS_WITH_WOUNDS = 1;

/** By the system's `default_wild_one`. At 0 it asks each time, which leaves it to the world. */
const WILD_ONE = [undefined, "complication", "cancel", "complication"];

/**
 * One of the system's settings, or undefined where its version lacks it.
 * @param {string} key
 */
function setting(key) {
  /** @type {{settings: ReadonlyMap<string, unknown>, get(namespace: string, key: string): unknown}} */
  const settings = game.settings;
  return settings.settings.has(`${game.system.id}.${key}`) ? settings.get(game.system.id, key) : undefined;
}

/** @param {unknown} data @param {string} path */
const numberAt = (data, path) => numberFrom(at(data, path));

/** @param {unknown} holder An attribute, or a skill's data. */
function scoreOf(holder) {
  const base = numberAt(holder, "base");
  return numberAt(holder, "score") || (base ?? 0) + (numberAt(holder, "mod") ?? 0);
}

/** @param {Actor} actor @param {Item | undefined} skill @param {string} usual */
function poolOf(actor, skill, usual) {
  const key = String(at(skill, "system.attribute") || usual).toLowerCase();
  const attribute = scoreOf(at(actor, `system.attributes.${key}`));
  const own = scoreOf(skill?.system);
  const modifier = numberAt(actor, "system.roll_mod") ?? 0;
  const perDie = numberFrom(setting("pip_per_dice")) || PIPS_PER_DIE;
  if (setting("flat_skills")) {
    const { dice, pips } = poolOfPips(attribute + modifier, perDie);
    return { dice, pips: pips + own };
  }
  return poolOfPips(own + (at(skill, "system.isAdvancedSkill") ? 0 : attribute) + modifier, perDie);
}

/** @param {Actor} actor */
function penaltyOf(actor) {
  const key = ["npc", "creature"].includes(actor.type) ? `${actor.type}-deadliness` : "deadliness";
  const fixed = numberFrom(setting("bodypoints")) === BODY_POINTS_WITH_WOUNDS;
  const table = WOUND_PENALTIES[(!fixed && numberFrom(setting(key))) || USUAL_DEADLINESS];
  const wounds = table?.[numberAt(actor, "system.wounds.value") ?? 0] ?? 0;
  const actions = actor.items.filter((item) => String(item.type) === "action").length;
  return wounds + (numberAt(actor, "system.stuns.current") ?? 0) + Math.max(0, actions - 1);
}

/**
 * A starship's Move is a rating, not metres; a vehicle's 0 is a box left blank.
 * @param {Actor} actor
 */
function moveOf(actor) {
  const move = numberAt(actor, "system.move.value");
  const type = String(actor.type);
  return type === "starship" || (type === "vehicle" && move === 0) ? undefined : move;
}

/** @type {import("./index.js").Preset} */
export const openD6Space = {
  title: "OpenD6 Space",
  systems: ["nonex-ist-od6s", "od6s"],
  points: { character: "system.characterpoints.value", fate: "system.fatepoints.value" },
  read: (actor, skill) => ({
    move: moveOf(actor),
    ...Object.fromEntries(
      Object.entries(ATTRIBUTES).map(([mode, usual]) => [
        `dice_${mode}`,
        codeOf(poolOf(actor, skill(mode), usual)),
      ]),
    ),
    trained_climb: scoreOf(skill("climb")?.system) > 0,
    penalty: penaltyOf(actor),
    wild_die: setting("use_wild_die") !== false && at(actor, "system.use_wild_die") !== false,
    wild_one: WILD_ONE[numberFrom(setting("default_wild_one")) ?? 0],
  }),
};
