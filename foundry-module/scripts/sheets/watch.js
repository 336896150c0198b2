/** Tells when a token's sheet may have changed. */

/** @type {Set<(token: TokenDocument) => void>} */
const watchers = new Set();

/**
 * One edit can fire dozens of hooks: each token is reported once for them all.
 * @type {Set<TokenDocument>}
 */
const touched = new Set();

/** @param {TokenDocument[]} tokens */
function touch(tokens) {
  if (watchers.size === 0 || tokens.length === 0) return;
  if (touched.size === 0) queueMicrotask(report);
  for (const token of tokens) touched.add(token);
}

function report() {
  const tokens = [...touched];
  touched.clear();
  for (const token of tokens) for (const watcher of watchers) watcher(token);
}

const allTokens = () => game.scenes.contents.flatMap((scene) => scene.tokens.contents);

export const touchAllSheets = () => touch(allTokens());

/**
 * An unlinked token's actor concerns that token alone; a world actor, every token made from it.
 * @param {foundry.abstract.Document.Any | null} document An actor, or an item or effect inside one.
 */
function touchOwner(document) {
  if (!document) return;
  if (document.documentName === "Token") touch([/** @type {TokenDocument} */ (document)]);
  else if (document.parent) touchOwner(document.parent);
  else if (document.documentName === "Actor")
    touch(allTokens().filter(({ actorId }) => actorId === document.id));
}

/** @param {Setting} setting */
function touchIfSystem(setting) {
  if (setting.key.startsWith(`${game.system.id}.`)) touchAllSheets();
}

function listen() {
  Hooks.on("updateActor", touchOwner);
  Hooks.on("deleteActor", touchOwner);
  for (const change of /** @type {const} */ (["create", "update", "delete"])) {
    Hooks.on(`${change}Item`, touchOwner);
    Hooks.on(`${change}ActiveEffect`, touchOwner);
  }
  Hooks.on("createSetting", touchIfSystem);
  Hooks.on("updateSetting", touchIfSystem);
  Hooks.on("updateToken", (token, changed) => {
    if (["flags", "delta", "actorId", "actorLink"].some((key) => key in changed)) touch([token]);
  });
}

/** @param {(token: TokenDocument) => void} watcher */
export function watchSheets(watcher) {
  if (watchers.size === 0) listen();
  watchers.add(watcher);
}
