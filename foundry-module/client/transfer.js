/** A world to a file and back, on either engine. */

/** @import {Link} from "../engine/connection.js" */

/** Well within a frame, even in base64. */
const PART_BYTES = 2 ** 18;
/** How long a part may wait: the last is answered only once the whole history is checked and stored. */
export const IMPORT_MS = 300_000;

/** @param {Blob} file Its bytes as they are, for the core to read. */
export async function base64Of(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/** @param {Link} link @returns {Promise<File>} As `foulee export` writes and names it. */
export async function exportWorld(link) {
  const texts = [];
  for (let after = 0; after !== null; ) {
    const page = await link.request("export", { after });
    texts.push(page.text);
    after = page.next;
  }
  const { world } = JSON.parse(texts[0].split("\n", 1)[0]);
  return new File(texts, `${world.replace(/[^\w-]/g, "_")}.foulee.jsonl`, { type: "application/x-ndjson" });
}

/**
 * Replaces the world with an export, whole or not at all.
 * @param {Link} link
 * @param {Blob} file
 * @returns {Promise<number>} How many changes it held.
 */
export async function importWorld(link, file) {
  for (let part = 0; ; part++) {
    const end = (part + 1) * PART_BYTES;
    const last = end >= file.size;
    const data = await base64Of(file.slice(end - PART_BYTES, end));
    const { changes } = await link.request("import", { part, data, last }, { deadline: IMPORT_MS });
    if (last) return changes;
  }
}
