/** Reads an actor through the data paths and skill names that the GM has mapped. */

import { FIELDS, MODES } from "./fields.js";
import { skillFor } from "./skills.js";
import { PIPS_PER_DIE, at, codeOf, poolFrom, poolOfPips } from "./values.js";

/**
 * Flat, as its form is. A blank entry maps nothing.
 * - A field of `MAPPED_FIELDS`, `character` or `fate`: a path on the actor.
 * - `skill_MODE`: names of the skill's item, or the skill's path on the actor.
 * - `attribute_MODE`: the path of what is rolled without the skill.
 * - `item_dice`: the path of the dice on a skill's item.
 * - `bare`: what a bare number counts, `dice` or `pips`.
 * - `skills`: `whole`, or `added` to the attribute.
 * @typedef {Partial<Record<string, string>>} Mapping
 */

export const MAPPED_FIELDS = FIELDS.filter(({ kind, mode }) => kind !== "choice" && !mode);

const DEEPEST_SUGGESTION = 5;

/** @param {string | undefined} text */
const isPath = (text) => /^(system|flags)\./.test(text ?? "");

/** @param {unknown} document @param {string | undefined} path */
const mapped = (document, path) => (path ? at(document, path) : undefined);

/** @param {Mapping} mapping @returns {import("./skills.js").SkillNames} */
export const skillNames = (mapping) =>
  Object.fromEntries(MODES.map((mode) => [mode, mapping[`skill_${mode}`]]));

/** @param {Actor} actor @param {Mapping} mapping @param {string} mode */
function skillEntries(actor, mapping, mode) {
  const where = mapping[`skill_${mode}`];
  const bare = mapping.bare || "dice";
  const items = actor.items.filter((item) => poolFrom(mapped(item, mapping.item_dice), bare) !== undefined);
  const raw = isPath(where)
    ? mapped(actor, where)
    : mapped(skillFor(items, mode, skillNames(mapping)), mapping.item_dice);
  const skill = poolFrom(raw, bare);
  const attribute = poolFrom(mapped(actor, mapping[`attribute_${mode}`]), bare);
  if (!skill || (skill.dice === 0 && skill.pips === 0)) return [[`dice_${mode}`, codeOf(attribute)]];

  const total = attribute && (skill.dice + attribute.dice) * PIPS_PER_DIE + skill.pips + attribute.pips;
  const pool = mapping.skills !== "added" ? skill : total === undefined ? undefined : poolOfPips(total);
  // Sheets that list every skill show the bare attribute for those never learnt.
  const trained = codeOf(pool) !== codeOf(attribute) || !attribute;
  return [
    [`dice_${mode}`, codeOf(pool)],
    [`trained_${mode}`, trained],
  ];
}

/** @param {Actor} actor @param {Mapping} mapping @returns {import("./fields.js").Entries} */
export function mappedEntries(actor, mapping) {
  return Object.fromEntries([
    ...MAPPED_FIELDS.map(({ key }) => [key, mapped(actor, mapping[key])]),
    ...MODES.flatMap((mode) => skillEntries(actor, mapping, mode)),
  ]);
}

/**
 * Every path under some data that holds a number or dice, with what it holds, to suggest to the GM.
 * @param {unknown} data
 * @param {string} path Where `data` is.
 * @returns {[path: string, value: string][]}
 */
export function pathsIn(data, path) {
  if (typeof data !== "object" || data === null) return poolFrom(data, "dice") ? [[path, String(data)]] : [];
  if (path.split(".").length > DEEPEST_SUGGESTION) return [];
  const pool = "dice" in data && codeOf(poolFrom(data));
  if (pool) return [[path, pool]];
  return Object.entries(data)
    .filter(([, value]) => !(value instanceof foundry.abstract.Document))
    .flatMap(([key, value]) => pathsIn(value, `${path}.${key}`));
}
