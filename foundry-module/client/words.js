/** The core sends codes and numbers; this words them, in one language and as plain text. */

import { createReader } from "./typed.js";

/** @import {Catalogue, Notice, Pick as Offered, Prompt, Thrown} from "./protocol.js" */
/** @typedef {Record<string, any>} Data */
/** @typedef {{lang: string, text: (key: string) => string}} Language */
/** @typedef {ReturnType<typeof createWords>} Words */

/** `{name}` is put in as it is, and `{name:format}` as `value` words it. */
const PLACEHOLDER = /{(\w+)(?::(\w+))?}/g;

const MOST_REMEMBERED = 2000;

/**
 * A ruler's label asks for the same few texts and numbers at every move of the mouse.
 * @type {<Key, Value>(work: (key: Key) => Value) => (key: Key) => Value}
 */
export function remembering(work) {
  const known = new Map();
  return (key) => {
    if (known.size > MOST_REMEMBERED) known.clear();
    return known.get(key) ?? known.set(key, work(key)).get(key);
  };
}

/** A text's first words, and then of each placeholder its name, its format and the words after it. */
const partsOf = remembering((/** @type {string} */ text) => text.split(PLACEHOLDER));
const wholeKey = remembering((/** @type {string} */ key) => `FOULEE.${key}`);

/**
 * Text without case, accents or outer spaces, to compare names.
 * @param {string} text
 */
export const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();

/** @type {(before: string, word: string) => string} "d’Anna" and "d’Ysolde", but "de Yoda". Spelling does not tell a mute h. */
const elided = (before, word) =>
  (/^([aeiouæœ]|y[^aeiouy])/.test(folded(word.slice(0, 3))) ? before.replace(/(?<!\p{L})(d|qu)e $/iu, "$1’") : before) + word;

/** @param {Language} language `text` is given whole keys, and returns the key where it has no text. */
export function createWords(language) {
  const terms = createTerms(language);
  return { ...terms, ...createReader(terms), ...createSentences(terms) };
}

/** @param {Language} language */
function createTerms({ lang, text }) {
  const decimals = new Intl.NumberFormat(lang, { maximumFractionDigits: 2 });
  const asPercent = remembering(new Intl.NumberFormat(lang, { style: "percent" }).format);
  const plurals = new Intl.PluralRules(lang);
  /** @type {(before: string, word: string) => string} */
  const join = lang.startsWith("fr") ? elided : (before, word) => before + word;

  /** @type {{catalogue: Catalogue | null} | undefined} */
  let world;

  /** @param {string} key */
  function find(key) {
    const whole = wholeKey(key);
    const found = text(whole);
    return found === whole ? null : found;
  }

  /**
   * A text may have the forms `one` and `other`. Its `count` names the field that picks one, if not "count".
   * @type {(key: string, data?: Data) => string | null} Null where there is no such text.
   */
  function lookUp(key, data = {}) {
    const form = () => (plurals.select(data[find(`${key}.count`) ?? "count"]) === "one" ? "one" : "other");
    const found = find(key) ?? find(`${key}.${form()}`);
    if (found === null) return null;
    const parts = partsOf(found);
    let filled = parts[0];
    for (let at = 1; at < parts.length; at += 3) {
      const [given, how] = [data[parts[at]], parts[at + 1]];
      filled = join(filled, `${how ? value(how, given) : given}`) + parts[at + 2];
    }
    return filled;
  }
  /** @type {(key: string, data?: Data) => string} */
  const t = (key, data) => lookUp(key, data) ?? `FOULEE.${key}`;
  const number = remembering((/** @type {number} */ value) => decimals.format(value || 0).replace("-", "−"));
  /** @param {number} value */
  const signed = (value) => (value < 0 ? number(value) : `+${number(value)}`);
  /** @type {(unit: string, value: number) => string} */
  const measure = (unit, value) => t(`terms.unit.${unit}`, { value: number(value) });

  const formats = {
    number,
    signed,
    text: String,
    /** @param {number} value */
    metres: (value) => measure("metres", value),
    /** @param {number[]} window Distances are compared to the centimetre, so "from 5.01" is "over 5". */
    range([low, high]) {
      const isOver = Math.round(low * 100) % 10 === 1;
      const ends = { low: number(isOver ? low - 0.01 : low), high: measure("metres", high) };
      return t(isOver ? "terms.range_over" : "terms.range", ends);
    },
    /** @param {number} count "four" for a small count, digits for a large one. */
    spelled: (count) => lookUp(`terms.count.${count}`) ?? number(count),
    /** @param {string} name Of a request's field, or of a sheet's, where dice go by their skill. */
    field: (name) =>
      ["field", "sheet", "skill"].map((group) => find(`terms.${group}.${name}`)).find(Boolean) ?? name,
    /** @param {number} terrain Named as the world's game names it. */
    worldTerrain: (terrain) =>
      lookUp(`terms.${world?.catalogue?.terrain_terms ?? "terrain"}.${terrain}`) ?? signed(terrain),

    /** @param {number} chance From 0 to 1. Only a certainty reads as 0% or 100%. */
    percent(chance) {
      if (chance > 0 && chance < 0.005) return `< ${asPercent(0.01)}`;
      if (chance < 1 && chance >= 0.995) return `> ${asPercent(0.99)}`;
      return asPercent(chance);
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
  };

  /**
   * @param {string} how One of `formats`, or else a group of terms, such as "mode".
   * @param {any} given A list of numbers fills the text `terms.HOW`.
   * @returns {string}
   */
  function value(how, given) {
    if (given == null) return "–";
    if (Object.hasOwn(formats, how)) return Reflect.get(formats, how)(given);
    if (Array.isArray(given)) return t(`terms.${how}`, given.map(number));
    return lookUp(`terms.${how}.${given}`) ?? `${given}`;
  }
  /** @type {(group: string) => (code: string) => string} */
  const named = (group) => (code) => value(group, code);

  return {
    ...formats,
    lang,
    t,
    lookUp,
    value,
    /** @param {{catalogue: Catalogue | null}} mirror The world whose game names the terrains. */
    follow: (mirror) => void (world = mirror),
    /** @param {number} terrain For a menu: its name, and its number in this world. */
    terrainChoice(terrain) {
      const { terrains = [], terrain_numbers: numbers, terrain_terms: group } = world?.catalogue ?? {};
      const name = formats.worldTerrain(terrain).replace(/^./, (first) => first.toUpperCase());
      const known = numbers?.[terrains.indexOf(terrain)];
      return known === undefined ? name : t(`terms.menu.${group}`, { name, number: known });
    },
    mode: named("mode"),
    skill: named("skill"),
    outcome: named("outcome"),
    sheetField: named("sheet"),
    /** @param {string} name Of something that a roll can spend, or a token declare. */
    option: (name, part = "label") => t(`terms.option.${name}.${part}`),

    /** @param {string | {code?: string, message?: string, values?: Data}} error A code, or an error. */
    error(error) {
      const { code = "", message = "", values = {} } = typeof error === "string" ? { code: error } : error;
      const why = `terms.why.${values.why}`;
      const exact = lookUp(`${why}.${values.kind}`, values) ?? lookUp(why, values);
      return exact ?? lookUp(`terms.error.${code}`, { ...values, message })?.trim() ?? (message || code);
    },
  };
}

/** @param {ReturnType<typeof createTerms>} terms */
function createSentences({ t, lookUp, metres, number, signed, skill }) {
  /** @param {Data} prompt The field that holds its number. An older record does not name it. */
  const goalField = (prompt) =>
    prompt.goal ?? Object.keys(prompt).find((field) => lookUp(`terms.goal.${field}`));
  /** @param {Data} prompt "difficulty 15", or "target 60". */
  const goal = (prompt) => t(`terms.goal.${goalField(prompt)}`, { value: prompt[goalField(prompt)] });

  /** @param {Data} prompt The field, if any, whose value is added to the total. */
  const addedField = (prompt) =>
    Object.keys(prompt).find((field) => prompt[field] && lookUp(`terms.against.${field}`));

  /** @param {Data} roll */
  function cause({ prompt, total, forced, ruling }) {
    const data = { ...prompt, total, goal: goal(prompt) };
    const against = total === null ? data.goal : t(`terms.against.${addedField(prompt) ?? "plain"}`, data);
    return lookUp(`terms.forced.${ruling ?? forced}`, data) ?? against;
  }

  return {
    goal,
    /** @type {(prompt: Data) => number} Its difficulty or its target; a step's too. */
    goalOf: (prompt) => prompt[goalField(prompt)],
    /** @param {Prompt} prompt */
    goalName: (prompt) => t(`terms.goal_name.${goalField(prompt)}`),

    /** @param {Prompt} prompt What is rolled: "Running", or "Combat movement". */
    rollName: (prompt) => skill(prompt.mode ?? "any"),

    /** @param {Offered} pick Its rolls, each named by its skill where the distance is covered in several modes. */
    pickRolls({ goals, modes, ground }) {
      const isMixed = new Set(ground.map(({ mode }) => mode)).size > 1;
      return goals.map(([name, value], index) => {
        const [text, mode] = [t(`terms.goal.${name}`, { value }), modes[index]];
        return isMixed && mode ? t("chase.pick.roll", { skill: skill(mode), goal: text }) : text;
      });
    },

    /** @param {Prompt} prompt */
    summary(prompt, withGoal = true) {
      const [distance, ...more] = prompt.says.map((key) => t(`terms.summary.${key}`, prompt));
      const main = withGoal ? t("terms.summary.main", { distance, goal: goal(prompt) }) : distance;
      return [prompt.stretch ? t("terms.summary.stretch", { stretch: prompt.stretch, main }) : main, ...more].join(t("terms.separator"));
    },

    /** @param {Prompt} prompt The itemised sum, then what the total gains: ["Base 0", "3 extra Moves +15"]. */
    reasons(prompt) {
      const items = prompt.reasons.map((reason, index) => {
        const label = lookUp(`terms.reason.${reason.word ?? reason.code}`, reason) ?? reason.code;
        return `${label} ${(index ? signed : number)(reason.value)}`;
      });
      const added = addedField(prompt);
      return added ? [...items, t(`terms.reason.${added}`, prompt)] : items;
    },

    /** @param {Thrown} thrown Why its total is what it is, where the dice do not say. */
    thrownNote: ({ note }) => (note ? t(`terms.${note}`) : null),

    /** @param {Thrown} thrown What its points were added to, such as "4 +", where that total was typed. */
    typedPart({ faces: { points = [], ...others }, total }) {
      const isTyped = points.length > 0 && !Object.keys(others).length;
      return isTyped ? `${number(points.reduce((rest, face) => rest - face, total))} + ` : null;
    },

    /** @param {Data} roll A settled one, or its entry in the log. */
    result(roll) {
      const key = `terms.result.${roll.outcome}`;
      const data = { ...roll, cause: cause(roll) };
      const variant = roll.prompt.variant ?? roll.prompt.mode;
      const special = lookUp(`${key}_${variant}`, data) ?? lookUp(`terms.result.any_${variant}`, data);
      const text = special ?? lookUp(key, data) ?? roll.outcome;
      const saysNoMetres = roll.covered === 0 && text.includes(` ${metres(0)}`);
      return saysNoMetres ? t("terms.result.any_nowhere", data) : text;
    },

    /** @param {Notice} notice Its text may use any of its `data`. */
    notice({ code, label, name, data, dice }) {
      const values = { name: label ?? name, dice: dice?.code, ...data };
      return (
        (data.why && data.why !== "round" ? lookUp(`terms.notice.${code}_why`, values) : null) ??
        lookUp(`terms.notice.${code}_${data.cause ?? (data.metres === 0 ? "still" : "")}`, values) ??
        lookUp(`terms.notice.${code}`, values) ??
        `${name}: ${code}`
      );
    },

    /** @type {(notice: Pick<Notice, "code" | "data">, choice: string) => string} The label of one of its `choices`. */
    choice: ({ code, data }, choice) =>
      [`${code}_${choice}`, `${choice}_${data.mode}`, choice]
        .map((key) => lookUp(`terms.choice.${key}`))
        .find(Boolean) ?? choice,
  };
}
