/** The bridge sends codes and numbers; this words them, in one language and as plain text. */

/** @import {LegalWindow, Notice, Prompt, Reason, SettledRoll, Thrown} from "./protocol.js" */
/** @typedef {Record<string, string | number>} Data */
/** @typedef {{lang: string, text: (key: string, data?: any) => string}} Language */
/** @typedef {ReturnType<typeof createWords>} Words */

/**
 * Text without case, accents or outer spaces, to compare names.
 * @param {string} text
 */
export const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();

/** @param {Language} language `text` is given whole keys, and returns the key where it has no text. */
export function createWords(language) {
  const terms = createTerms(language);
  return { ...terms, ...createSentences(terms) };
}

/** @param {Language} language */
function createTerms({ lang, text }) {
  const decimals = new Intl.NumberFormat(lang, { maximumFractionDigits: 2 });
  const percents = new Intl.NumberFormat(lang, { style: "percent" });
  const plurals = new Intl.PluralRules(lang);

  /** @type {(key: string, data?: Data) => string} */
  const t = (key, data = {}) => text(`FOULEE.${key}`, data);
  /** @type {(key: string, data?: Data) => string | null} Null where there is no such text. */
  const lookUp = (key, data) => {
    const found = t(key, data);
    return found === `FOULEE.${key}` ? null : found;
  };
  /** @type {(group: string) => (code: string) => string} */
  const named = (group) => (code) => lookUp(`terms.${group}.${code}`) ?? code;
  /** @param {number} value */
  const number = (value) => decimals.format(value || 0).replace("-", "−");
  /** @param {number} value */
  const signed = (value) => (value < 0 ? number(value) : `+${number(value)}`);
  /** @type {(unit: string, value: number) => string} */
  const measure = (unit, value) => t(`terms.unit.${unit}`, { value: number(value) });

  return {
    lang,
    t,
    lookUp,
    number,
    signed,
    mode: named("mode"),
    skill: named("skill"),
    gait: named("gait"),
    stance: named("stance"),
    outcome: named("outcome"),
    sheetField: named("sheet"),
    /** @param {number} value */
    metres: (value) => measure("metres", value),
    /** @param {LegalWindow} window */
    range: ([low, high]) => t("terms.range", { low: number(low), high: measure("metres", high) }),
    /** @param {number} count "four" for a small count, digits for a large one. */
    spelled: (count) => lookUp(`terms.count.${count}`) ?? number(count),
    /** @param {number} modifier */
    terrain: (modifier) => lookUp(`terms.terrain.${modifier}`) ?? signed(modifier),

    /** @type {(key: string, count: number, data?: Data) => string} Reads `key.one` or `key.other`. */
    plural: (key, count, data) =>
      t(`${key}.${plurals.select(count) === "one" ? "one" : "other"}`, { count: number(count), ...data }),

    /** @param {number} chance From 0 to 1. Only a certainty reads as 0% or 100%. */
    percent(chance) {
      if (chance > 0 && chance < 0.005) return `< ${percents.format(0.01)}`;
      if (chance < 1 && chance >= 0.995) return `> ${percents.format(0.99)}`;
      return percents.format(chance);
    },

    /** @param {number} seconds */
    duration(seconds) {
      if (seconds < 59.95) return measure("seconds", Math.round(seconds * 10) / 10);
      const whole = Math.round(seconds);
      const minutes = Math.round(seconds / 60);
      const parts =
        whole < 3600
          ? { minutes: Math.floor(whole / 60), seconds: whole % 60 }
          : { hours: Math.floor(minutes / 60), minutes: minutes % 60 };
      return Object.entries(parts)
        .filter(([, value]) => value)
        .map(([unit, value]) => measure(unit, value))
        .join(" ");
    },

    /** @param {string} typed With a decimal point or comma. Null where it is not a number. */
    parseNumber(typed) {
      const plain = typed
        .trim()
        .replace(/\s(?=\d{3}\b)/g, "")
        .replace("−", "-")
        .replace(",", ".");
      return /^[+-]?(\d+\.?\d*|\.\d+)$/.test(plain) && Number.isFinite(+plain) ? +plain : null;
    },

    /** @param {string | {code?: string, message?: string}} error A code, or an error that has one. */
    error(error) {
      const { code = "", message = "" } = typeof error === "string" ? { code: error } : error;
      return lookUp(`terms.error.${code}`, { message })?.trim() ?? (message || code);
    },
  };
}

/** @param {ReturnType<typeof createTerms>} terms */
function createSentences(terms) {
  const { t, lookUp, number, signed, metres, plural } = terms;

  /** @param {Prompt} prompt "difficulty 15", or "target 60". */
  const goal = ({ target, difficulty = 0 }) =>
    target === undefined
      ? t("terms.goal.difficulty", { value: number(difficulty) })
      : t("terms.goal.target", { value: number(target) });

  /** @param {Prompt} prompt A climb or a jump does not get harder by whole Moves. */
  const countsMoves = ({ mode }) => mode !== "climb" && mode !== "jump";

  /** @param {Prompt} prompt */
  function distance(prompt) {
    const { gait, stance = "", segments = 0, moves = 0 } = prompt;
    const data = { metres: metres(prompt.metres) };
    if (gait) {
      const pace = { gait: terms.gait(gait), stance: terms.stance(stance) };
      return plural("terms.summary.gait", segments, { ...data, ...pace });
    }
    if (!prompt.metres) return t("terms.summary.afloat");
    if (!moves || !countsMoves(prompt)) return data.metres;
    return plural("terms.summary.moves", moves, { ...data, count: terms.spelled(moves) });
  }

  /**
   * @param {Prompt} prompt
   * @param {Reason} reason
   */
  function reasonLabel(prompt, { code, value, count = 0 }) {
    if (code === "extra") return plural(`terms.reason.${countsMoves(prompt) ? "moves" : "steps"}`, count);
    if (code === "drowning") return plural("terms.reason.drowning", count);
    return lookUp(`terms.reason.${code}`, { terrain: terms.terrain(value) }) ?? code;
  }

  /** @param {Pick<SettledRoll, "prompt" | "total" | "forced">} roll */
  function cause({ prompt, total, forced }) {
    const decided = forced && lookUp(`terms.forced.${forced}`, { goal: goal(prompt) });
    if (decided || total === null) return decided || goal(prompt);
    const data = { total: number(total), bonus: number(prompt.bonus ?? 0), goal: goal(prompt) };
    return t(prompt.bonus ? "terms.against.bonus" : "terms.against.plain", data);
  }

  return {
    goal,

    /** @param {Prompt} prompt What is rolled: "Running", or "Combat movement". */
    rollName: (prompt) => terms.skill(prompt.mode ?? "any"),

    /** @param {Prompt} prompt */
    summary(prompt) {
      const aim = prompt.prepared?.aim;
      return [
        t("terms.summary.main", { distance: distance(prompt), goal: goal(prompt) }),
        aim && aim > prompt.metres && t("terms.summary.aim", { metres: metres(aim) }),
        prompt.window && t("terms.summary.window", { range: terms.range(prompt.window) }),
        prompt.action === false && prompt.metres > 0 && t("terms.summary.short"),
      ]
        .filter(Boolean)
        .join(t("terms.separator"));
    },

    /**
     * The itemised sum, one line an item, then any run-up: ["Base 0", "3 extra Moves +15"].
     * @param {Prompt} prompt
     */
    reasons(prompt) {
      const items = prompt.reasons.map(
        (reason, index) => `${reasonLabel(prompt, reason)} ${(index ? signed : number)(reason.value)}`,
      );
      return prompt.bonus ? [...items, t("terms.reason.bonus", { bonus: signed(prompt.bonus) })] : items;
    },

    /** @param {Thrown} thrown What a 1 on its wild die did, if it shows one. */
    wildOne({ faces, complication }) {
      if (faces.wild?.[0] !== 1) return null;
      return t(complication ? "terms.wild_one.complication" : "terms.wild_one.cancel");
    },

    /** @param {Omit<SettledRoll, "id">} roll */
    result(roll) {
      const { outcome, prompt } = roll;
      const data = { cause: cause(roll), metres: metres(roll.covered) };
      return (
        lookUp(`terms.result.${outcome}_${prompt.metres === 0 ? "afloat" : prompt.mode}`, data) ??
        lookUp(`terms.result.${outcome}`, data) ??
        outcome
      );
    },

    /** @param {Notice} notice */
    notice({ code, name, data, dice }) {
      const values = { name, metres: metres(data.metres ?? 0), dice: dice?.code ?? "" };
      return (
        lookUp(`terms.notice.${code}_${data.metres === 0 ? "still" : data.cause}`, values) ??
        lookUp(`terms.notice.${code}`, values) ??
        `${name}: ${code}`
      );
    },

    /** @type {(notice: Pick<Notice, "code">, choice: string) => string} The label of one of its `choices`. */
    choice: ({ code }, choice) =>
      lookUp(`terms.choice.${code}_${choice}`) ?? lookUp(`terms.choice.${choice}`) ?? choice,
  };
}
