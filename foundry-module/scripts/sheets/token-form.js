/** The GM's form for one token: values that replace its sheet's, and its own terrain. */
import { el } from "../../client/dom.js";
import { showError, words } from "../foundry/text.js";
import { hint, row, savingForm } from "../foundry/widgets.js";
import { hasTerrain, terrainBox, terrainIn } from "../terrain/scene-form.js";
import { boxFor, checkTyped, fromSheet, labelOf, saveTyped } from "./controls.js";
import { readSheet, sourceOf } from "./source.js";

/** @param {TokenDocument} token @param {import("../foundry/window.js").Frame} frame */
export async function tokenForm(token, frame) {
  const { lines } = await readSheet(sourceOf(token));
  const boxes = lines.map((line) => boxFor(line.field, line.typed, fromSheet(line)));
  const rows = lines.map(({ field }, index) => row(labelOf(field), boxes[index]));
  const terrain = terrainBox(token.getFlag("foulee", "terrain"), words.t("sheet.token.ground"));
  /** @param {typeof lines} read */
  const showThoseThatApply = (read) => read.forEach(({ applies }, index) => (rows[index].hidden = !applies));

  async function save() {
    const typed = await checkTyped(token, boxes);
    if (!form.reportValidity()) return false;
    await saveTyped(token, typed);
    await token.setFlag("foulee", "terrain", terrainIn(terrain));
    return true;
  }
  const form = savingForm(
    frame,
    save,
    el("h3", {}, token.name),
    hint(words.t(token.actorLink ? "sheet.token.linked" : "sheet.token.unlinked")),
    rows,
    hasTerrain() && row(words.t("ground.terrain"), terrain, null, words.t("sheet.token.terrain")),
  );
  form.oninput = () => checkTyped(token, boxes).then(showThoseThatApply, showError);
  showThoseThatApply(lines);
  return form;
}
