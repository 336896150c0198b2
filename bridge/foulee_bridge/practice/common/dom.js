/** @typedef {Node | string | null | undefined | false} Child */

/**
 * Attributes named `on…` become listeners; null and false ones are left out. Strings stay text.
 * @template {Element} T @param {T} element @param {Data} attributes @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value != null && value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
  return element;
}

/** @param {string} tag @param {Data} attributes @param {...Child} children */
export const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

/** @param {string} tag @param {Data} attributes @param {...Child} children */
export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} label @param {Callback} onclick @param {Data} attributes */
export const button = (label, onclick, attributes = {}) =>
  html("button", { type: "button", onclick, ...attributes }, label);

/** @param {Record<string, string>} choices @param {unknown} current @param {Data} attributes */
export function select(choices, current, attributes) {
  const options = Object.entries(choices).map(([value, label]) =>
    html("option", { value, selected: value === String(current) }, label),
  );
  return html("select", attributes, ...options);
}

/**
 * Removes what Foundry removes from chat and dialogs: scripts, styles, frames and handlers.
 * @param {string} markup
 */
export function cleanHTML(markup) {
  const template = document.createElement("template");
  template.innerHTML = markup;
  for (const element of template.content.querySelectorAll("*")) {
    if (element.matches("script, style, link, meta, base, object, embed, iframe, template")) element.remove();
    for (const { name, value } of [...element.attributes]) {
      if (name.startsWith("on") || /^\s*javascript:/i.test(value)) element.removeAttribute(name);
    }
  }
  return template.innerHTML;
}

/** @param {string} url @returns {Promise<Data>} */
export async function fetchJson(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} could not be loaded (${response.status}).`);
  return response.json();
}
