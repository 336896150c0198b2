/** The window where the GM says where a system keeps its values, and sees at once what that reads. */

import { el } from "../../client/dom.js";
import { choiceBox, hint, row, savingForm, textBox } from "../foundry/widgets.js";
import { openWindow, registerMenu } from "../foundry/window.js";
import { fieldsInPlay, labelOf, wordValue } from "./controls.js";
import { MAPPED_FIELDS, mappedEntries, pathsIn } from "./mapping.js";
import { POINT_KINDS, purseOf } from "./points.js";
import { currentPreset } from "./presets/index.js";
import { actorValues, savedMapping } from "./read.js";
import { USUAL_NAMES } from "./skills.js";

/** @import {Services} from "../services.js" */
/** @import {Field} from "./fields.js" */
/** @import {Mapping} from "./mapping.js" */

/** @typedef {(actor: Actor, mapping: Mapping) => string} Preview */

const LOOK = {
  id: "foulee-mapping",
  title: "FOULEE.mapping.title",
  icon: "fa-solid fa-table-list",
  width: 680,
};
const ACTOR_PATHS = "foulee-actor-paths";
const ITEM_PATHS = "foulee-item-paths";

class MappingForm {
  #saved = savedMapping();
  /** @type {(HTMLInputElement | HTMLSelectElement)[]} */
  #boxes = [];
  /** @type {Map<HTMLOutputElement, Preview>} */
  #previews = new Map();
  #actorPaths = el("datalist", { id: ACTOR_PATHS });
  #itemPaths = el("datalist", { id: ITEM_PATHS });
  #actors = actorsToPreview();
  #actorBox = choiceBox(
    "preview",
    this.#actors.map(({ name }, index) => [index, name]),
    0,
  );
  #words;

  /** @param {Services} services @param {import("../foundry/window.js").Frame} frame */
  constructor(services, frame) {
    const { words } = services;
    this.#words = words;
    const fields = fieldsInPlay(services);
    const pools = fields.filter(({ name }) => name === "dice");
    const preset = currentPreset();
    const save = async () => Boolean(await game.settings.set("foulee", "mapping", this.#mapping()));
    this.element = savingForm(
      frame,
      save,
      hint(preset ? words.t("mapping.preset", { title: preset.title }) : words.t("mapping.noPreset")),
      row(words.t("mapping.preview"), this.#actorBox),
      this.#group("values", fields.filter((field) => MAPPED_FIELDS.includes(field)).map(this.#valueRow)),
      pools.length > 0 && this.#group("skills", [...this.#diceRows(), ...pools.map(this.#skillRow)]),
      pools.length > 0 && this.#group("points", POINT_KINDS.map(this.#pointsRow)),
      this.#actorPaths,
      this.#itemPaths,
    );
    this.element.addEventListener("input", () => this.#refresh());
    this.#refresh();
  }

  /**
   * Entries that this ruleset does not show are kept.
   * @returns {Mapping}
   */
  #mapping() {
    const typed = Object.fromEntries(this.#boxes.map(({ name, value }) => [name, value.trim()]));
    return Object.fromEntries(Object.entries({ ...this.#saved, ...typed }).filter(([, value]) => value));
  }

  #refresh() {
    const actor = this.#actors[Number(this.#actorBox.value)];
    const mapping = this.#mapping();
    for (const [output, preview] of this.#previews) output.textContent = actor ? preview(actor, mapping) : "";
    if (!actor || this.#actorPaths.dataset.actor === this.#actorBox.value) return;
    this.#actorPaths.dataset.actor = this.#actorBox.value;
    this.#actorPaths.replaceChildren(...suggestions([actor]));
    this.#itemPaths.replaceChildren(...suggestions(actor.items.contents));
  }

  /** @param {string} key @param {HTMLElement[]} rows */
  #group(key, rows) {
    const legend = el("legend", {}, this.#words.t(`mapping.${key}.title`));
    return el("fieldset", {}, legend, hint(this.#words.t(`mapping.${key}.hint`)), rows);
  }

  /** @param {string} key @param {string} [placeholder] @param {string} [paths] */
  #pathBox(key, placeholder = "system.…", paths = ACTOR_PATHS) {
    const box = textBox(key, this.#saved[key], placeholder);
    box.setAttribute("list", paths);
    this.#boxes.push(box);
    return box;
  }

  /** @param {string} key @param {Preview} preview */
  #output(key, preview) {
    const output = el("output", { name: `reads_${key}` });
    this.#previews.set(output, preview);
    return output;
  }

  /** @param {Field} field */
  #valueRow = (field) => {
    const output = this.#output(field.key, (actor, mapping) => {
      const misses = mapping[field.key] && field.read(mappedEntries(actor, mapping)[field.key]) === undefined;
      if (misses) return this.#words.t("mapping.unreadable");
      return wordValue(this.#words, field, actorValues(actor, mapping)[field.key]);
    });
    return row(labelOf(this.#words, field), this.#pathBox(field.key), output);
  };

  #diceRows() {
    const { t } = this.#words;
    /** @param {string} key @param {string[]} values */
    const choice = (key, values) => {
      const box = choiceBox(
        key,
        values.map((value) => [value, t(`mapping.choice.${value}`)]),
        this.#saved[key],
      );
      this.#boxes.push(box);
      return row(t(`mapping.label.${key}`), box);
    };
    return [
      row(t("mapping.label.item_dice"), this.#pathBox("item_dice", undefined, ITEM_PATHS)),
      choice("bare", ["dice", "pips"]),
      choice("skills", ["whole", "added"]),
    ];
  }

  /** @param {Field} field */
  #skillRow = (field) => {
    const { key, mode = "" } = field;
    const skill = this.#pathBox(`skill_${mode}`, USUAL_NAMES[mode]);
    const attribute = this.#pathBox(`attribute_${mode}`, this.#words.t("mapping.label.attribute"));
    attribute.ariaLabel = `${this.#words.skill(mode)}, ${attribute.placeholder}`;
    const output = this.#output(key, (actor, mapping) => {
      const values = actorValues(actor, mapping);
      const dice = wordValue(this.#words, field, values[key]);
      return values[`trained_${mode}`] ? this.#words.t("mapping.trained", { dice }) : dice;
    });
    return row(this.#words.skill(mode), skill, [attribute, output]);
  };

  /** @param {(typeof POINT_KINDS)[number]} kind */
  #pointsRow = (kind) => {
    const output = this.#output(kind, (actor, mapping) => {
      const purse = purseOf(actor, kind, mapping);
      return purse ? this.#words.number(purse.count) : this.#words.t("sheet.nothing");
    });
    return row(this.#words.t(`mapping.label.${kind}`), this.#pathBox(kind), output);
  };
}

/** The selected tokens' actors first, then the world's. */
function actorsToPreview() {
  const selected = (canvas.tokens?.controlled ?? []).flatMap(({ document }) => document.actor ?? []);
  return [...new Set([...selected, ...game.actors.contents])];
}

/** @param {{system: unknown}[]} documents */
function suggestions(documents) {
  const paths = new Map(documents.flatMap(({ system }) => pathsIn(system, "system")));
  return [...paths].map(([path, value]) => el("option", { value: path, label: value }));
}

/** @param {Services} services */
export const openMapping = (services) =>
  openWindow(LOOK, (frame) => new MappingForm(services, frame).element);

/** @param {Services} services */
export function registerMappingMenu(services) {
  registerMenu("mapping", LOOK, (frame) => new MappingForm(services, frame).element);
}
