/** Log entries as plain sentences. */

/** @import {Entry, Leg, SettingValue} from "../client/protocol.js" */
/** @import {Words} from "../client/words.js" */

/** @type {(words: Words, name: string) => string} */
export const settingName = (words, name) => words.lookUp(`console.setting.${name}.name`) ?? name;

/**
 * @param {Words} words
 * @param {string} name
 * @param {SettingValue} value
 */
export function settingValue(words, name, value) {
  if (typeof value === "number") return words.number(value);
  if (typeof value === "string") return words.lookUp(`console.setting.${name}.${value}`) ?? value;
  return words.t(`console.value.${value}`);
}

/**
 * @param {Words} words
 * @param {Entry} entry
 */
function overrideSentence(words, { name, data }) {
  const isRuling = typeof data.to === "string";
  const values = {
    name: name ?? "",
    entry: data.entry,
    total: words.number(data.total ?? (isRuling ? 0 : data.to)),
    value: (data.action === "set_modifier" ? words.signed : words.number)(data.value ?? 0),
    metres: words.metres(data.metres),
    mode: data.mode && words.mode(data.mode),
    terrain: words.terrain(data.terrain ?? 0),
  };
  /** @type {Record<string, unknown>} */
  const variants = {
    set_rate: data.metres == null && "sheet",
    exempt: !data.exempt && "off",
    amend: isRuling && data.to,
    answer: data.choice === "apply" && data.code === "drowning_damage" ? "damage" : data.choice,
  };
  const key = `console.override.${data.action}`;
  return (
    words.lookUp(`${key}_${variants[data.action]}`, values) ??
    words.lookUp(key, values) ??
    `${values.name}: ${data.action}`
  );
}

/**
 * @param {Words} words
 * @param {Entry} entry
 */
function dragSentence(words, { code, name, data }) {
  /** @type {(key: string, values?: Record<string, string>) => string} */
  const t = (key, values) => words.t(`console.entry.${key}`, values);
  const legs = data.legs.map((/** @type {Leg} */ leg) =>
    t(`leg.${leg.mode}`, { metres: words.metres(leg.metres) }),
  );
  const values = { name: name ?? "", legs: legs.join(t("then")), granted: words.metres(data.granted) };
  if (code === "book") return t(data.cause === "free" ? "moved" : `book_${data.cause}`, values);
  if (data.status === "roll") return t(data.cut ? "asked_cut" : "asked", values);
  return t(data.cut ? "granted" : "moved", values);
}

/**
 * @param {Words} words
 * @param {Entry} entry
 */
function roundSentence(words, { code, round, data }) {
  const values = {
    clock: data.name || words.t(`console.clock.${data.chase === false ? "combat" : "chase"}`),
  };
  const number = round ?? 0;
  let key = "round";
  if (code === "end") key = "end";
  else if (data.was === null) key = "round_first";
  else if (data.was > number) key = "round_back";
  else if (data.was === number) key = data.chase ? "round_chase" : "round_fight";
  return words.t(`console.entry.${key}`, { ...values, round: number });
}

/**
 * @param {Words} words
 * @param {Entry} entry
 * @returns {string}
 */
export function entrySentence(words, entry) {
  const { code, data } = entry;
  /** @type {(values?: Record<string, string>, key?: string) => string} */
  const sentence = (values, key = code) =>
    words.lookUp(`console.entry.${key}`, { name: entry.name ?? "", ...values }) ?? code;
  switch (code) {
    case "move":
    case "book":
      return dragSentence(words, entry);
    case "override":
      return overrideSentence(words, entry);
    case "round":
    case "end":
      return roundSentence(words, entry);
    case "roll":
      return sentence({
        skill: words.rollName(data.prompt),
        result: words.result(/** @type {any} */ (data)),
      });
    case "undo":
      return sentence({}, data.forget_roll ? "undo_rolls" : code);
    case "pin": {
      const pins = [data.gait && words.gait(data.gait), data.stance && words.stance(data.stance)].filter(
        Boolean,
      );
      return sentence({ pins: pins.join(", ") }, pins.length ? code : "unpin");
    }
    case "configure": {
      const changes = Object.entries(data.settings).map(([name, value]) =>
        sentence({ setting: settingName(words, name), value: settingValue(words, name, value) }, "setting"),
      );
      return changes.join(" ");
    }
    default:
      return sentence({ metres: words.metres(data.metres ?? data.granted), total: words.number(data.total) });
  }
}
