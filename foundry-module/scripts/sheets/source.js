/** Collects what the core asks for of an actor. It is the core that reads it. */
import { at } from "../foundry/documents.js";
import { link } from "../link/link.js";

/** @import {Catalogue, SheetForms, Wanted} from "../../client/protocol.js" */

export const savedMapping = () => game.settings.get("foulee", "mapping");

/**
 * A value as JSON, to some depth. A data model's own `toJSON` would leave out what it derives.
 * @type {(value: unknown, depth: number) => unknown}
 */
export function plain(value, depth) {
  if (Object(value) !== value) return value;
  if (!depth || value instanceof foundry.abstract.Document) return undefined;
  if (Array.isArray(value)) return value.map((each) => plain(each, depth - 1));
  return Object.fromEntries(Object.entries(Object(value)).map(([key, it]) => [key, plain(it, depth - 1)]));
}

/** @param {Actor | Item} document @param {string[]} paths */
function extract(document, paths) {
  const data = Object.fromEntries(paths.map((path) => [path, plain(at(document, path), 3)]));
  return { name: document.name, type: `${document.type}`, data };
}

/** @param {Actor} actor @param {Wanted} wanted @param {string[]} mapped The mapping's paths. */
function extractActor(actor, wanted, mapped) {
  const items = actor.items
    .filter((item) => wanted.item_types.includes(item.type) || mapped.some((path) => at(item, path) != null))
    .map((item) => extract(item, [...wanted.item, ...mapped]));
  return { ...extract(actor, [...wanted.actor, ...mapped]), items };
}

/** @param {Actor | null} actor @param {Catalogue | null} [catalogue] */
export function actorSource(actor, mapping = savedMapping(), catalogue = link.mirror.catalogue) {
  const { id } = game.system;
  const wanted = catalogue?.sources?.[id] ?? catalogue?.sources?.[""];
  if (!actor || !wanted) return { system: id, mapping };
  /** @type {{settings: ReadonlyMap<string, unknown>, get(namespace: string, key: string): unknown}} */
  const settings = game.settings;
  const keys = wanted.settings.filter((key) => settings.settings.has(`${id}.${key}`));
  const crew = crewOf(actor, wanted);
  return {
    system: id,
    settings: Object.fromEntries(keys.map((key) => [key, settings.get(id, key)])),
    mapping,
    actor: extractActor(actor, wanted, Object.values(mapping).filter((entry) => /^\w+\./.test(entry))),
    crew: crew && extractActor(crew, wanted, []),
  };
}

/** @param {Actor | null} actor @returns {Actor | null} The actor that its sheet names as its pilot. */
export function crewOf(actor, wanted = link.mirror.catalogue?.sources?.[game.system.id]) {
  const uuid = wanted?.crew && at(actor, wanted.crew);
  const found = /** @type {any} */ (typeof uuid === "string" && fromUuidSync(uuid, { strict: false }));
  return found?.items ? found : (found?.actor ?? null);
}

/**
 * A linked token's typed values are kept on its actor, so that they follow it from scene to scene.
 * @type {(token: TokenDocument) => TokenDocument}
 */
export const keeperOf = (token) => /** @type {any} */ ((token.actorLink && token.actor) || token);

/** @param {TokenDocument} token @param {Catalogue | null} [catalogue] */
export function sourceOf(token, catalogue) {
  const typed = { ...keeperOf(token).getFlag("foulee", "sheet") };
  return { ...actorSource(token.actor, savedMapping(), catalogue), typed };
}

/** @type {(source: object) => Promise<SheetForms>} */
export const readSheet = (source) => link.request("read_sheet", { source });
