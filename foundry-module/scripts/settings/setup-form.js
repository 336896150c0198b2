/** The window where a GM pairs this browser with the bridge, and sees how the connection stands. */

import { el } from "../../client/dom.js";
import { DEFAULT_ADDRESS, bridgeAddress, connect, credentials, unpair } from "../foundry/pairing.js";
import { words } from "../foundry/text.js";
import { openWindow } from "../foundry/window.js";
import { bridge } from "../relay/bridge.js";
import { probe } from "./reach.js";
import { SELF_TEST, selfTestForm } from "./self-test-form.js";
import { explain } from "./status.js";
import { button, refuse, row, textBox } from "../foundry/widgets.js";

/** @param {import("../foundry/window.js").Frame} frame */
export function setupForm(frame) {
  const headline = el("p", { class: "foulee-light" });
  const help = el("div", { class: "foulee-help" });
  const code = textBox("code", "");
  const address = textBox("address", bridgeAddress(), DEFAULT_ADDRESS);
  const forget = button("forget", words.t("setup.forget"), () => unpair(bridge));
  /** @type {import("./reach.js").Probe | null} */
  let probed = null;

  const show = () => {
    const explanation = explain(probed);
    headline.dataset.light = explanation.light;
    // Left alone through retries, so that it can be selected, and is read aloud only once.
    if (headline.textContent !== explanation.headline) headline.textContent = explanation.headline;
    if (help.textContent !== explanation.help.join("")) {
      help.replaceChildren(...explanation.help.map((text) => el("p", {}, text)));
    }
    forget.hidden = !credentials();
    if (explanation.light === "green") code.value = "";
  };

  const look = async () => {
    const tried = bridgeAddress();
    const found = await probe(tried);
    if (tried === bridgeAddress()) probed = found;
    show();
  };

  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    probed = null;
    await connect(bridge, address.value, code.value);
    if (!credentials() && !code.value.trim()) refuse(code, words.t("setup.needsCode"));
  };

  const follow = () => {
    show();
    if (bridge.status.state === "waiting") look();
  };
  bridge.addEventListener("status", follow, { signal: frame.closed });
  bridge.addEventListener("hello", show, { signal: frame.closed });
  follow();

  return el(
    "form",
    { class: "standard-form", onsubmit },
    el("div", { role: "status" }, headline, help),
    row(words.t("setup.code"), code, null, words.t("setup.codeHint")),
    row(words.t("setup.address"), address, null, words.t("setup.addressHint")),
    el(
      "footer",
      { class: "form-footer" },
      el("button", { type: "submit" }, words.t("setup.connect")),
      forget,
      button("open", words.t("selfTest.open"), () => openWindow(SELF_TEST, selfTestForm)),
    ),
  );
}
