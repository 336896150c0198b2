/** Lets a token's owner pin its gait and stance, where the ruleset has them. */
import { el } from "../../client/dom.js";
import { link, onChange } from "../link/link.js";
import { addHudButton } from "../foundry/buttons.js";
import { openWindow } from "../foundry/window.js";
import { say, words } from "../foundry/text.js";
import { choiceField } from "./widgets.js";

/** @param {string} token */
export function pinBoxes(token) {
  const pinned = () => link.mirror.tokens.get(token)?.pin ?? {};
  const boxes = Object.entries(link.mirror.catalogue?.pins ?? {}).map(([name, choices]) =>
    choiceField(
      { name, label: say(`pin.${name}`), chosen: pinned()[name] ?? "" },
      [["", say("pin.free")], ...choices.map((choice) => labelled(name, choice))],
      (choice) => link.request("pin", { token, ...pinned(), [name]: choice || null }),
    ),
  );
  return boxes.length ? [...boxes, el("p", {}, say("pin.hint"))] : [];
}

/** @type {(name: string, choice: string) => [string, string]} */
const labelled = (name, choice) => [choice, words.lookUp(`terms.${name}.${choice}`) ?? choice];

/** @param {TokenDocument} token */
function openPins(token) {
  const look = {
    id: `foulee-pins-${token.id}`,
    title: "FOULEE.module.pin.title",
    icon: "fa-solid fa-thumbtack",
  };
  return openWindow({ ...look, width: 300 }, ({ closed }) => {
    const root = el("div", { class: "foulee-card" });
    const draw = () => root.replaceChildren(el("strong", {}, token.name), ...pinBoxes(token.uuid));
    onChange(link.mirror, (update) => (!update || update.tokens?.[token.uuid]) && draw(), closed);
    draw();
    return root;
  });
}

export function addPinButton() {
  addHudButton(
    { name: "foulee-pins", title: "FOULEE.module.pin.title", icon: "thumbtack", side: "right" },
    (token) => link.mirror.catalogue?.pins && link.mirror.tokens.has(token.uuid),
    openPins,
  );
}
