/** Star Wars D6 works out each skill's whole pool, and its wound penalties, by itself. */

import { at, codeOf, numberFrom, poolFrom } from "../values.js";

/** What each mode falls back on without its skill. The game has no attribute for flying. */
const ATTRIBUTES = { run: "DEX", swim: "STR", climb: "STR", jump: "STR", fly: null };

/** @param {unknown} document @param {string} key */
const count = (document, key) => numberFrom(at(document, `system.${key}`)) ?? 0;

/** @param {Actor} actor @param {Item | undefined} skill @param {string | null} usual */
function poolOf(actor, skill, usual) {
  if (skill) return { dice: count(skill, "dicePool"), pips: count(skill, "pips") };
  return usual ? poolFrom(at(actor, `system.${usual}`)) : undefined;
}

/** @type {import("./index.js").Preset} */
export const starWars = {
  title: "Star Wars D6",
  systems: ["starwarsd6"],
  points: { character: "system.characterPoints", fate: "system.forcePoints" },
  read: (actor, skill) => ({
    move: at(actor, "system.move"),
    ...Object.fromEntries(
      Object.entries(ATTRIBUTES).map(([mode, usual]) => [
        `dice_${mode}`,
        codeOf(poolOf(actor, skill(mode), usual)),
      ]),
    ),
    trained_climb: count(skill("climb"), "rank") + count(skill("climb"), "rankPips") > 0,
    penalty: count(actor, "penaltyDice") + count(actor, "keepUpPenalty"),
    penalty_pips: count(actor, "penaltyPips"),
  }),
};
