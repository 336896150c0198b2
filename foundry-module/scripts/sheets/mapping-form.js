/** The window where the GM says where a system keeps its values, and sees at once what that reads. */
import { el } from "../../client/dom.js";
import { showError, words } from "../foundry/text.js";
import { choiceBox, hint, row, savingForm, textBox } from "../foundry/widgets.js";
import { labelOf, wordReading } from "./controls.js";
import { actorSource, plain, readSheet, savedMapping } from "./source.js";

/** @import {MappingBox, MappingLine} from "../../client/protocol.js" */

const icon = "fa-solid fa-table-list";
export const MAPPING = { id: "foulee-mapping", title: "FOULEE.mapping.title", icon, width: 720 };

/** @type {(data: unknown, path: string) => [string, string][]} The paths that hold a number or dice. */
function pathsIn(data, path) {
  if (Object(data) !== data) return /^[-+]?\d/.test(`${data}`) ? [[path, `${data}`]] : [];
  const entries = Object.entries(Object(data));
  if ("dice" in Object(data)) return [[path, entries.map((entry) => entry.join(" ")).join(", ")]];
  return entries.flatMap(([key, value]) => pathsIn(value, `${path}.${key}`));
}

/** @param {{system: unknown}[]} documents */
function suggestions(documents) {
  const paths = new Map(documents.flatMap(({ system }) => pathsIn(plain(system, 5), "system")));
  return [...paths].map(([value, label]) => el("option", { value, label }));
}

/** @param {MappingBox} box */
function boxOf({ name, choices, placeholder, suggests }) {
  const saved = savedMapping()[name];
  /** @type {(choice: string) => [string, string]} */
  const option = (choice) => [choice, words.t(`mapping.choice.${choice}`)];
  if (choices) return choiceBox(name, choices.map(option), saved);
  const example = words.lookUp(`mapping.blank.${name.split("_")[0]}`) ?? "system.…";
  const box = textBox(name, saved, placeholder ?? example);
  if (suggests) box.setAttribute("list", `foulee-${suggests}-paths`);
  return box;
}

/** @param {MappingLine} line */
function rowOf({ key, field, boxes, read }) {
  const name = field && (field.mode ? words.skill(field.mode) : labelOf(field));
  const label = name ?? words.t(`mapping.label.${key}`);
  const [first, ...others] = boxes.map(boxOf);
  for (const box of others) box.ariaLabel = `${label}, ${box.getAttribute("placeholder")}`;
  return row(label, first, [...others, read !== undefined && el("output", { name: `reads_${key}` })]);
}

/** @param {import("../foundry/window.js").Frame} frame */
export async function mappingForm(frame) {
  const selected = (canvas.tokens?.controlled ?? []).flatMap(({ document }) => document.actor ?? []);
  const actors = [...new Set([...selected, ...game.actors.contents])];
  const chosen = choiceBox("preview", [...actors.map(({ name }) => name).entries()], 0);
  const lists = [el("datalist", { id: "foulee-actor-paths" }), el("datalist", { id: "foulee-item-paths" })];
  const { preset, mapping } = await readSheet(actorSource(null));
  const groups = Object.entries(mapping).map(([key, lines]) => {
    const legend = el("legend", {}, words.t(`mapping.${key}.title`));
    return el("fieldset", {}, legend, hint(words.t(`mapping.${key}.hint`)), lines.map(rowOf));
  });

  /** Entries that this ruleset does not show are kept. */
  function typed() {
    const { preview: _, ...boxes } = Object.fromEntries(new FormData(form));
    const entries = Object.entries({ ...savedMapping(), ...boxes }).map(([key, it]) => [key, `${it}`.trim()]);
    return Object.fromEntries(entries.filter(([, value]) => value));
  }
  async function preview() {
    const actor = actors[Number(chosen.value)];
    const lines = actor ? (await readSheet(actorSource(actor, typed()))).mapping : {};
    for (const line of Object.values(lines).flat())
      form.querySelector(`[name=reads_${line.key}]`)?.replaceChildren(wordReading(line));
  }
  function suggest(actor = actors[Number(chosen.value)]) {
    lists[0].replaceChildren(...suggestions(actor ? [actor] : []));
    lists[1].replaceChildren(...suggestions(actor?.items.contents ?? []));
  }

  const save = async () => Boolean(await game.settings.set("foulee", "mapping", typed()));
  const about = hint(preset ? words.t("mapping.preset", { title: preset }) : words.t("mapping.noPreset"));
  const form = savingForm(frame, save, about, row(words.t("mapping.preview"), chosen), groups, lists);
  form.oninput = () => preview().catch(showError);
  chosen.onchange = () => suggest();
  suggest();
  await preview();
  return form;
}
