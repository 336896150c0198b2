import { el } from "../../client/dom.js";

/** @import {App} from "./app.js" */

/** @type {(app: App, subject: string, extension: string, text: string) => void} */
export function saveFile({ root }, subject, extension, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  const download = `foulee-${subject}-${new Date().toISOString().slice(0, 10)}.${extension}`;
  // The click belongs to the window that the GM clicked in, which Foundry may have detached.
  root.ownerDocument.adoptNode(el("a", { href, download })).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
