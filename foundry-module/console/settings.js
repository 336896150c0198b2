/** The table's settings, as the catalogue lists them. */

import { el } from "../client/dom.js";
import { hint, numberField, segments } from "./controls.js";
import { settingName, settingValue } from "./log-words.js";

/** @import {SettingSpec, SettingValue} from "../client/protocol.js" */
/** @import {Desk} from "./desk.js" */

/**
 * @param {Desk} desk
 * @param {SettingSpec} spec
 */
function control(desk, { name, kind, choices, nullable, min = -Infinity, max }) {
  const { words } = desk;
  const label = settingName(words, name);
  const current = desk.mirror.settings?.[name];
  /** @param {SettingValue} value */
  const configure = (value) => desk.send("configure", { settings: { [name]: value } });
  if (kind === "choice" || kind === "flag") {
    /** @type {SettingValue[]} */
    const values = choices ?? [false, true];
    return segments({
      label,
      values,
      current,
      name: (value) => settingValue(words, name, value),
      onPick: configure,
    });
  }
  return numberField(desk, {
    key: `setting ${name}`,
    label,
    bare: true,
    value: typeof current === "number" ? current : null,
    whole: kind === "integer",
    min,
    max,
    signed: min < 0,
    optional: nullable,
    placeholder: nullable ? settingValue(words, name, null) : undefined,
    onSubmit: configure,
  });
}

/** @param {Desk} desk */
export function settingsView(desk) {
  const { words } = desk;
  return el(
    "div",
    { class: "fc-card fc-settings" },
    desk.mirror.catalogue?.settings.map((spec) =>
      el(
        "div",
        { class: "fc-setting", "data-key": spec.name },
        el(
          "div",
          {},
          el("strong", {}, settingName(words, spec.name)),
          hint(words.lookUp(`console.setting.${spec.name}.help`)),
        ),
        control(desk, spec),
      ),
    ),
  );
}
