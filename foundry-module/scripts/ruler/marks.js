/** Words and colours for a point of a drag. Pure. */

import { oddsTone } from "../../client/odds.js";

/** @import {Bands, Leg} from "../../client/protocol.js" */
/** @import {Words} from "../../client/words.js" */
/** @import {Reading} from "./lookup.js" */

/**
 * @typedef {object} Mark
 * @property {keyof typeof TONES | null} tone Null leaves the ruler's own colours.
 * @property {() => string[]} lines The first stands alone; the rest are for the end of the drag.
 */

/**
 * Colours that stay apart under the common colour blindnesses. Each tone also has its own sign and width of
 * line, and tints spaces more densely as the risk grows, so none depends on colour.
 */
export const TONES = {
  free: { sign: "✓", color: 0x009e73, width: 1, alpha: 0.6 },
  likely: { sign: "▲", color: 0x56b4e9, width: 1.5, alpha: 0.8 },
  chancy: { sign: "▲▲", color: 0xf0e442, width: 2, alpha: 1 },
  unlikely: { sign: "▲▲▲", color: 0xd55e00, width: 2.5, alpha: 1.3 },
  barred: { sign: "✕", color: 0x8c8c8c, width: 0.5, alpha: 0.4 },
};

/** Metres. The one band of a token that is never judged ends this far off, and is no step. */
const ENDLESS = 1e8;

/**
 * Without dice on the sheet, the tone darkens with each band that takes a roll.
 * @param {Reading} reading
 */
function toneOf({ refused, cut, hopeless, band, rank = 0 }) {
  if (refused || cut) return "barred";
  if (hopeless) return "unlikely";
  if (!band?.roll) return "free";
  if (band.chance !== null) return oddsTone(band.chance);
  return rank > 2 ? "unlikely" : rank > 1 ? "chancy" : "likely";
}

/** @param {(string | false | null | undefined)[]} parts */
const joined = (parts) => parts.filter(Boolean).join(" · ");

/** @param {Words} words @param {Bands} bands @param {Reading} reading */
function wordBand(words, { says }, { band, metres = 0, hopeless }) {
  if (!band || !says) return words.t(hopeless ? "ruler.hopeless" : "ruler.noRoll");
  // Half a centimetre off, as the core rounds a distance before it counts it.
  const row = { ...band, segments: Math.ceil((metres - 0.005) / band.per_segment) };
  const text = words.t(`terms.band.${says}`, row);
  if (!band.roll) return words.lookUp(`terms.band.${says}_free`, row) ?? text;
  return joined([text, band.chance !== null && words.percent(band.chance)]);
}

/** @param {Words} words @param {Bands} bands @param {Reading} reading */
function wordReading(words, bands, reading) {
  const { refused, cut, mode, metres, left = ENDLESS, isLast, window } = reading;
  if (refused) return words.lookUp(`ruler.refused.${refused}`) ?? words.error(refused);
  if (!mode) return words.t("ruler.spent");
  const next = !cut && left < ENDLESS && words.t(isLast ? "ruler.toLimit" : "ruler.toStep", { left });
  return [
    joined([cut && words.t("ruler.cut", { metres }), wordBand(words, bands, reading)]),
    joined([words.t(bands.pooled ? "ruler.covered" : "ruler.coveredIn", { metres, mode }), next]),
    ...(window ? [words.t("ruler.window", { window })] : []),
  ].join("\n");
}

/** @param {Words} words @param {Bands} bands @param {Reading} reading @returns {Mark | null} */
export function checkMark(words, bands, reading) {
  if (!reading.refused && !reading.cut && !reading.hopeless && !reading.band && !reading.free) return null;
  const tone = toneOf(reading);
  return { tone, lines: () => `${TONES[tone].sign} ${wordReading(words, bands, reading)}`.split("\n") };
}

/** @param {Words} words @param {NonNullable<Bands["travel"]>} travel @param {Leg[]} legs @returns {Mark} */
export function travelMark(words, travel, legs) {
  const seconds = legs.reduce((sum, { metres }) => sum + metres, 0) / travel.m_per_s;
  return { tone: null, lines: () => [words.t("terms.band.travel", { ...travel, seconds })] };
}
