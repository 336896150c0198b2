/** Runs the self-test: Foundry, the sheets, the scene and the connection. */

import { metresPerUnit } from "../terrain/index.js";
import { readSheet } from "../sheets/index.js";
import { currentPreset } from "../sheets/presets/index.js";
import { savedMapping } from "../sheets/read.js";
import { checkFoundry, checkVeto } from "../foundry/checks.js";
import { lastHello } from "../foundry/pairing.js";
import { probe } from "./reach.js";
import { explain, moduleVersion } from "./status.js";

/** @import {Services} from "../services.js" */
/** @import {Finding} from "../foundry/checks.js" */

/** @param {Services} services @returns {Finding[]} */
function checkScene({ link, words }) {
  const { scene } = canvas;
  if (!scene) return [{ name: words.t("selfTest.check.scene"), result: "skip" }];
  const needs = link.mirror.catalogue?.needs;
  const sheets = scene.tokens.contents.map(readSheet);
  const whole = sheets.filter((sheet) => needs?.every((field) => field in sheet)).length;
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

/** @param {Services} services @returns {Promise<Finding>} */
async function checkConnection(services) {
  const { connection, words } = services;
  const name = words.t("selfTest.check.connection");
  const probed = connection?.status.state === "waiting" ? await probe(connection.status.address) : null;
  const { light, headline, help } = explain(services, probed);
  const detail = [headline, ...help].join(" ");
  if (light !== "green") return { name, result: light === "amber" ? "warn" : "fail", detail };
  try {
    await connection?.request("beat");
    return { name, result: help.length > 0 ? "warn" : "pass", detail };
  } catch (error) {
    return { name, result: "fail", detail: String(error) };
  }
}

/** @param {Services} services @returns {Promise<{host: Finding[], table: Finding[]}>} */
export async function runSelfTest(services) {
  const host = [...checkFoundry(), await checkVeto()];
  return { host, table: [...checkScene(services), await checkConnection(services)] };
}

/**
 * Text for a bug report. It holds no secret, no code, no name of a person and not the world's address.
 * @param {Services} services
 * @param {Finding[]} findings
 */
export function reportOf({ link }, findings) {
  const modules = game.modules.filter(({ active }) => active).map(({ id, version }) => `${id} ${version}`);
  const line = (/** @type {Finding} */ { result, name, detail }) =>
    `${result.toUpperCase()} ${name}${detail ? `: ${detail}` : ""}`;
  const ruleset = link.mirror.settings?.ruleset ?? "?";
  const report = [
    `Foulée ${moduleVersion()}, bridge ${lastHello.version ?? "?"}, ruleset ${ruleset}`,
    `Foundry ${game.version}, ${game.system.id} ${game.system.version}, language ${game.i18n.lang}`,
    `Browser: ${navigator.userAgent}, ${window.location.protocol.replace(":", "")}`,
    `Modules: ${modules.join(", ")}`,
    `Preset: ${currentPreset()?.title ?? "none"}; mapping: ${JSON.stringify(savedMapping())}`,
    "",
    ...findings.filter(({ result }) => result !== "pass").map(line),
    ...findings.filter(({ result }) => result === "pass").map(line),
  ].join("\n");
  // An address behind a proxy may carry a password.
  return report.replace(/:\/\/[^\s/]*@/g, "://");
}
