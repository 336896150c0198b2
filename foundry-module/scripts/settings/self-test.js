/** Runs the self-test: Foundry, the sheets, the scene and the connection. */

import { metresPerUnit } from "../terrain/index.js";
import { savedMapping } from "../sheets/source.js";
import { link } from "../link/link.js";
import { bridge } from "../relay/bridge.js";
import { words } from "../foundry/text.js";
import { checkFoundry, checkVeto } from "../foundry/checks.js";
import { lastHello } from "../foundry/pairing.js";
import { probe } from "./reach.js";
import { explain, moduleVersion } from "./status.js";

/** @import {Finding} from "../foundry/checks.js" */

/** @returns {Finding[]} */
function checkScene() {
  const { scene } = canvas;
  if (!scene) return [{ name: words.t("selfTest.check.scene"), result: "skip" }];
  const needs = link.mirror.catalogue?.needs;
  const sheets = scene.tokens.contents.map(({ uuid }) => link.mirror.tokens.get(uuid));
  const whole = sheets.filter((known) => known?.missing.length === 0).length;
  const scale = metresPerUnit(scene);
  return [
    {
      name: words.t("selfTest.check.scale"),
      result: scale ? "pass" : "warn",
      detail: `1 ${scene.grid.units} = ${scale ?? "?"} m`,
    },
    {
      name: words.t("selfTest.check.sheets"),
      result: !needs || sheets.length === 0 ? "skip" : whole === sheets.length ? "pass" : "warn",
      detail:
        needs &&
        words.t("selfTest.sheets", {
          whole,
          all: sheets.length,
          needs: needs.map(words.sheetField).join(", "),
        }),
    },
  ];
}

/** @returns {Promise<Finding>} */
async function checkConnection() {
  const name = words.t("selfTest.check.connection");
  const probed = bridge.status.state === "waiting" ? await probe(bridge.status.address) : null;
  const { light, headline, help } = explain(probed);
  const detail = [headline, ...help].join(" ");
  if (light !== "green") return { name, result: light === "amber" ? "warn" : "fail", detail };
  try {
    await bridge.request("beat");
    return { name, result: help.length > 0 ? "warn" : "pass", detail };
  } catch (error) {
    return { name, result: "fail", detail: String(error) };
  }
}

/** @returns {Promise<{found: Finding[], table: Finding[]}>} */
export async function runSelfTest() {
  const found = [...checkFoundry(), await checkVeto()];
  return { found, table: [...checkScene(), await checkConnection()] };
}

/**
 * Text for a bug report. It holds no secret, no code, no name of a person and not the world's address.
 * @param {Finding[]} findings
 */
export function reportOf(findings) {
  const modules = game.modules.filter(({ active }) => active).map(({ id, version }) => `${id} ${version}`);
  const line = (/** @type {Finding} */ { result, name, detail }) =>
    `${result.toUpperCase()} ${name}${detail ? `: ${detail}` : ""}`;
  const ruleset = link.mirror.settings?.ruleset ?? "?";
  const report = [
    `Foulée ${moduleVersion()}, bridge ${lastHello.version ?? "?"}, ruleset ${ruleset}`,
    `Foundry ${game.version}, ${game.system.id} ${game.system.version}, language ${game.i18n.lang}`,
    `Browser: ${navigator.userAgent}, ${window.location.protocol.replace(":", "")}`,
    `Modules: ${modules.join(", ")}`,
    `Preset: ${Boolean(link.mirror.catalogue?.sources?.[game.system.id])}; mapping: ${JSON.stringify(savedMapping())}`,
    "",
    ...findings.filter(({ result }) => result !== "pass").map(line),
    ...findings.filter(({ result }) => result === "pass").map(line),
  ].join("\n");
  // An address behind a proxy may carry a password.
  return report.replace(/:\/\/[^\s/]*@/g, "://");
}
