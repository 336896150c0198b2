/**
 * Foundry's sidebar starts collapsed, and shows one tab at a time. This one starts open, and keeps the tracker
 * beside the chat; only a script can hide the chat, by collapsing the sidebar or by choosing another tab.
 */
import { ui } from "../api/session.js";
import { strict } from "../api/strict.js";
import { byId } from "../common/dom.js";

let expanded = true;
const tabGroups = { primary: "chat" };

function draw() {
  byId("combat").hidden = !expanded;
  byId("chat").hidden = !expanded || tabGroups.primary !== "chat";
}

/** @param {boolean} wanted */
function toggleExpanded(wanted = !expanded) {
  expanded = wanted;
  draw();
}

/**
 * Leaves a collapsed sidebar collapsed.
 * @param {string} tab @param {string} group
 */
function changeTab(tab, group) {
  if (group !== "primary") throw new Error(`The sidebar has no tab group "${group}".`);
  tabGroups.primary = tab;
  draw();
}

export function startSidebar() {
  ui.sidebar = strict("ui.sidebar", {
    tabGroups,
    changeTab,
    toggleExpanded,
    expand: () => toggleExpanded(true),
    collapse: () => toggleExpanded(false),
    get expanded() {
      return expanded;
    },
  });
}
