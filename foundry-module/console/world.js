/** Takes a world's whole history to a file, and back: as a backup, or to move it to another engine. */

import { el } from "../client/dom.js";
import { exportWorld, importWorld } from "../client/transfer.js";
import { button, confirmation, div, hint, PRIMARY, row } from "./kit/controls.js";
import { fileButton, saveFile } from "./kit/files.js";

/** @type {import("./kit/app.js").View} */
export function worldView(app) {
  const { link, memory, t } = app;
  const save = async () => saveFile(app, await exportWorld(link));
  /** @type {File | undefined} */
  const file = memory.get("import");
  /** @type {(key: string, work: () => Promise<string>) => unknown} */
  const transfer = (key, work) =>
    app.attempt("transfer", async () => {
      app.remember("transfer", t(`world.${key}`));
      try {
        app.remember("transfer", await work());
      } catch (error) {
        app.forget("transfer");
        throw error;
      }
    });
  const exportIt = () => transfer("exporting", () => save().then(() => t("world.exported")));
  /** @param {File} chosen */
  const replace = async (chosen) => t("world.imported", { count: await importWorld(link, chosen) });
  /** @param {File} chosen What it replaces is saved first. If that is too damaged, the GM is asked again. */
  const importIt = (chosen) =>
    transfer("importing", async () => {
      try {
        await save();
      } catch (/** @type {any} */ error) {
        if (error.values?.why !== "storage_damaged") throw error;
        app.remember("damaged", chosen);
        return "";
      }
      return replace(chosen);
    });
  /** @type {File | undefined} */
  const cure = memory.get("damaged");
  /** @param {File} chosen */
  const askAgain = (chosen) =>
    confirmation(app, "damaged", "world.damaged", { name: chosen.name }, () =>
      transfer("importing", () => replace(chosen)),
    );
  return [
    div(
      "fc-card",
      el("h2", {}, t("world.export_title")),
      hint(t("world.export_help")),
      row(button(t("world.export"), exportIt, PRIMARY)),
    ),
    div(
      "fc-card",
      el("h2", {}, t("world.import_title")),
      hint(t("world.import_help")),
      row(fileButton(app, t("world.import"), (chosen) => app.remember("import", chosen))),
      file && confirmation(app, "import", "world.import", { name: file.name }, () => importIt(file)),
      cure && !file && askAgain(cure),
    ),
    el("p", { class: "fc-transfer", role: "status" }, memory.get("transfer")),
  ];
}
