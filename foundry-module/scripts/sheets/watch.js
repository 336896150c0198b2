import { crewOf } from "./source.js";

const allTokens = () => game.scenes.contents.flatMap((scene) => scene.tokens.contents);

/** @param {(token: TokenDocument) => void} watcher Is told when a token's sheet may have changed. */
export function watchSheets(watcher) {
  /** @type {Set<TokenDocument>} One edit can fire dozens of hooks: a token is reported once for them all. */
  const touched = new Set();
  const report = () => touched.forEach((token) => touched.delete(token) && watcher(token));
  /** @param {TokenDocument[]} tokens */
  function touch(tokens) {
    if (touched.size === 0) queueMicrotask(report);
    for (const token of tokens) touched.add(token);
  }

  /**
   * An unlinked token's actor concerns that token alone; a world actor, every token made from it.
   * Either concerns the vehicles that it crews.
   * @param {foundry.abstract.Document.Any} document An actor, or an item or effect inside one.
   */
  function touchOwner(document) {
    if (document.documentName !== "Actor") return void (document.parent && touchOwner(document.parent));
    const isOwn = (/** @type {TokenDocument} */ token) =>
      document.parent ? token === document.parent : token.actorId === document.id;
    touch(allTokens().filter((token) => isOwn(token) || crewOf(token.actor) === document));
  }

  for (const change of /** @type {const} */ (["create", "update", "delete"])) {
    for (const kind of /** @type {const} */ (["Actor", "Item", "ActiveEffect"]))
      Hooks.on(`${change}${kind}`, touchOwner);
    Hooks.on(`${change}Setting`, (/** @type {Setting} */ { key }) => {
      if (key === "foulee.mapping" || key.startsWith(`${game.system.id}.`)) touch(allTokens());
    });
  }
  Hooks.on("updateToken", (token, changed) => {
    if (["flags", "delta", "actorId", "actorLink"].some((key) => key in changed)) touch([token]);
  });
}
