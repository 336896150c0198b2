/** Character Points and Fate Points on an actor's sheet. */

import { currentPreset } from "./presets/index.js";
import { savedMapping } from "./read.js";
import { at, numberFrom } from "./values.js";

export const POINT_KINDS = /** @type {const} */ (["character", "fate"]);

/**
 * @param {Actor | null} actor
 * @param {(typeof POINT_KINDS)[number]} kind
 * @param {import("./mapping.js").Mapping} [mapping]
 * @returns {{path: string, count: number, asText: boolean} | null}
 */
export function purseOf(actor, kind, mapping = savedMapping()) {
  const given = mapping[kind] || currentPreset()?.points[kind];
  if (!given) return null;
  const path = at(actor, `${given}.value`) === undefined ? given : `${given}.value`;
  const raw = at(actor, path);
  const count = numberFrom(raw);
  return count === undefined ? null : { path, count: Math.max(0, count), asText: typeof raw === "string" };
}

/**
 * @param {TokenDocument} token
 * @returns {{character: number | null, fate: number | null}} Null for points that the sheet does not show.
 */
export const pointsOf = (token) => ({
  character: purseOf(token.actor, "character")?.count ?? null,
  fate: purseOf(token.actor, "fate")?.count ?? null,
});

/**
 * Takes points off the sheet, down to none; a negative number gives them back. Unknown points are left alone.
 * @param {TokenDocument} token
 * @param {{character?: number, fate?: number}} spent
 */
export async function spendPoints(token, spent) {
  const changes = POINT_KINDS.flatMap((kind) => {
    const purse = purseOf(token.actor, kind);
    if (!purse || !spent[kind]) return [];
    const left = Math.max(0, purse.count - spent[kind]);
    return [[purse.path, purse.asText ? String(left) : left]];
  });
  if (changes.length > 0) await token.actor?.update(Object.fromEntries(changes));
}
