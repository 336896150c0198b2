/** The self-test's window: what it found, and a report to paste. */

import { el } from "../../client/dom.js";
import { reportOf, runSelfTest } from "./self-test.js";
import { button, hint } from "../foundry/widgets.js";
import { openWindow, registerMenu } from "../foundry/window.js";

/** @import {Services} from "../services.js" */
/** @import {Finding} from "../foundry/checks.js" */

const LOOK = {
  id: "foulee-self-test",
  title: "FOULEE.selfTest.title",
  icon: "fa-solid fa-stethoscope",
  width: 600,
};

/** @param {Services} services */
function selfTestForm(services) {
  const { words } = services;
  const verdict = el("p", { class: "foulee-light", role: "status" });
  const list = el("ul", { class: "foulee-findings" });
  const report = el("textarea", { readonly: true, rows: 8, "aria-label": words.t("selfTest.report") });

  /** @param {Finding} finding */
  const item = ({ name, result, detail }) =>
    el(
      "li",
      { "data-result": result },
      el("strong", {}, words.t(`selfTest.result.${result}`)),
      " ",
      name,
      detail ? hint(detail) : null,
    );

  const run = async () => {
    again.disabled = true;
    verdict.dataset.light = "grey";
    verdict.textContent = words.t("selfTest.running");
    const { host, table } = await runSelfTest(services);
    const passed = host.filter(({ result }) => result === "pass").length;
    const broken = host.some(({ result }) => result === "fail");
    const doubtful = [...host, ...table].some(({ result }) => result === "warn" || result === "fail");
    verdict.dataset.light = broken ? "red" : doubtful ? "amber" : "green";
    verdict.textContent = words.t(`selfTest.verdict.${verdict.dataset.light}`);
    /** @type {Finding} */
    const summary = {
      name: words.t("selfTest.check.host", { passed, all: host.length }),
      result: broken ? "fail" : "pass",
    };
    list.replaceChildren(...[summary, ...host.filter(({ result }) => result !== "pass"), ...table].map(item));
    report.value = reportOf(services, [...table, ...host]);
    again.disabled = false;
  };

  // A page served over plain http has no clipboard; the text is then left selected.
  const copy = async () => {
    report.select();
    const copied = await navigator.clipboard?.writeText(report.value).then(
      () => true,
      () => false,
    );
    ui.notifications.info(words.t(copied ? "selfTest.copied" : "selfTest.selected"));
  };

  const again = button("again", words.t("selfTest.again"), run);
  run();
  const footer = el("footer", { class: "form-footer" }, button("copy", words.t("selfTest.copy"), copy), again);
  return el(
    "div",
    { class: "standard-form" },
    verdict,
    list,
    report,
    hint(words.t("selfTest.private")),
    footer,
  );
}

/** @param {Services} services */
export const openSelfTest = (services) => openWindow(LOOK, () => selfTestForm(services));

/** @param {Services} services */
export const registerSelfTestMenu = (services) =>
  registerMenu("selfTest", LOOK, () => selfTestForm(services));
