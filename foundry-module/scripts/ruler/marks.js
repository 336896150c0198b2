/** Words and colours for a point of a drag. Pure. */

/** @import {Bands, Leg} from "../../client/protocol.js" */
/** @import {Words} from "../../client/words.js" */
/** @import {Band, Reading} from "./lookup.js" */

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

const LIKELY = 0.75;
const CHANCY = 0.4;
/** Metres. The one band of a token that is never judged ends this far off, and is no step. */
const ENDLESS = 1e8;

/**
 * Without dice on the sheet, the tone darkens with each band that takes a roll.
 * @param {Reading} reading
 */
function toneOf({ refused, cut, hopeless, band }) {
  if (refused || cut) return "barred";
  if (hopeless) return "unlikely";
  if (!band?.roll) return "free";
  const { chance, rank } = band;
  if (chance === null ? rank <= 1 : chance >= LIKELY) return "likely";
  return (chance === null ? rank === 2 : chance >= CHANCY) ? "chancy" : "unlikely";
}

/** @param {(string | false | null | undefined)[]} parts */
const joined = (parts) => parts.filter(Boolean).join(" · ");

/** @param {Words} words @param {Band} band */
function wordBand(words, { roll, chance, difficulty, gait, stance = "", segments = 0 }) {
  const odds = roll && chance !== null && words.percent(chance);
  if (gait) {
    const pace = { gait: words.gait(gait), stance: words.stance(stance) };
    return joined([words.plural("ruler.gait", segments, pace), odds]);
  }
  if (!roll) return words.t("ruler.noRoll");
  return joined([words.t("ruler.difficulty", { value: words.number(difficulty ?? 0) }), odds]);
}

/** @param {Words} words @param {Reading} reading @param {boolean} pooled */
function wordReading(words, { refused, cut, hopeless, band, mode, metres, left, top, window }, pooled) {
  if (refused) return [words.lookUp(`ruler.refused.${refused}`) ?? words.error(refused)];
  if (cut && !band && !hopeless) return [words.t("ruler.spent")];
  const distance = { metres: words.metres(metres) };
  const odds = hopeless ? words.t("ruler.hopeless") : band && wordBand(words, band);
  const atTop = left !== null && top !== null && metres + left > top - 0.005;
  const next =
    !cut &&
    left !== null &&
    left < ENDLESS &&
    words.t(atTop ? "ruler.toLimit" : "ruler.toStep", { metres: words.metres(left) });
  const covered = words.t(pooled ? "ruler.covered" : "ruler.coveredIn", {
    ...distance,
    mode: words.mode(mode ?? ""),
  });
  return [
    joined([cut && words.t("ruler.cut", distance), odds]) || words.t("ruler.noRoll"),
    joined([covered, next]),
    window ? words.t("ruler.window", { range: words.range(window) }) : "",
  ].filter(Boolean);
}

/** @param {Words} words @param {Reading} reading @param {boolean} pooled @returns {Mark | null} */
export function checkMark(words, reading, pooled) {
  if (!reading.refused && !reading.cut && !reading.hopeless && !reading.band && !reading.free) return null;
  const tone = toneOf(reading);
  const lines = () => {
    const [first, ...rest] = wordReading(words, reading, pooled);
    return [`${TONES[tone].sign} ${first}`, ...rest];
  };
  return { tone, lines };
}

/**
 * @param {Words} words
 * @param {NonNullable<Bands["travel"]>} travel
 * @param {Leg[]} legs
 * @returns {Mark | null}
 */
export function travelMark(words, { gait, m_per_s: speed }, legs) {
  if (!(speed > 0)) return null;
  const seconds = legs.reduce((sum, { metres }) => sum + metres, 0) / speed;
  const lines = () => [words.t("ruler.travel", { time: words.duration(seconds), gait: words.gait(gait) })];
  return { tone: null, lines };
}
