/** What a token's player declares for the round, where its rules have them: other actions, and stunts. */
import { el } from "../../client/dom.js";
import { words } from "../foundry/text.js";
import { button } from "../foundry/widgets.js";
import { link } from "../link/link.js";
import { stepper } from "./widgets.js";

/** @param {import("../../client/protocol.js").Card} card */
export function declarationFields({ prompt: { token }, declares, declared }) {
  if (!declares || !declared) return [];
  /** @param {object} change */
  const declare = (change) => link.request("declare", { token, ...change });
  /** @param {string} stunt */
  function toggle(stunt) {
    const others = declared?.stunts.filter((/** @type {string} */ each) => each !== stunt) ?? [];
    const isOn = Boolean(declared?.stunts.includes(stunt));
    const press = () => declare({ stunts: isOn ? others : [...others, stunt] });
    return button(`stunt-${stunt}`, words.value("stunt", stunt), press, { "aria-pressed": `${isOn}` });
  }
  const group = { class: "foulee-stunts", role: "group", "aria-label": words.t("terms.declare.stunts") };
  return [
    declares.actions &&
      stepper({ name: "actions", value: declared.actions ?? 0, least: 0, most: Infinity }, (actions) =>
        // With nothing declared, nothing changes.
        declare({ actions: actions || null }),
      ),
    declares.stunts?.length ? el("div", group, declares.stunts.map(toggle)) : null,
  ];
}
