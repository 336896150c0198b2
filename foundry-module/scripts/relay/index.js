/** Makes a GM's tab the relay whenever it holds the engine's slot. */
import { channel } from "../link/channel.js";
import { onChange } from "../link/link.js";
import { explainLastingOutage } from "../drags/explain.js";
import { runEngine } from "../engines/index.js";
import { watchSheets } from "../sheets/index.js";
import { engine, post } from "./engine.js";
import { bookIfUnreported } from "./unreported.js";
import { Session } from "./session.js";
import { watchStairs } from "./stairs.js";
import { watchAbsences } from "./witness.js";

/** After any of these, the core's tokens and clocks may be out of date. */
const RECONCILING = /** @type {const} */ ([
  "createCombat",
  "updateCombat",
  "deleteCombat",
  "createCombatant",
  "deleteCombatant",
  "createToken",
  "deleteToken",
  "deleteActor",
  "updateScene",
  "deleteScene",
  "updateUser",
]);

/** @type {Session | null} */
let session = null;

export function offerToRelay() {
  engine.addEventListener("status", () => {
    session?.end();
    session = engine.status.state === "open" ? new Session() : null;
    if (engine.status.state === "waiting" && engine.status.code === "offline") explainLastingOutage();
  });
  onChange(engine.mirror, (update) => update && session?.publish(update));
  listenToPeers();
  listenToFoundry();
  watchAbsences();
  watchStairs();
  runEngine(engine);
}

function listenToPeers() {
  channel.on("who", (_, from) => {
    if (!session) return;
    channel.probe();
    channel.send(from, "relay", {});
  });
  channel.on("hello", (hello, from) => session?.welcome(from, hello));
  channel.on("request", (request, from) => session?.answer(from, request));
  channel.on("accept", ({ order }, from) => session?.dispatcher.accept(order, from));
  channel.on("viewing", ({ scene }, from) => {
    session?.viewers.set(from.tab, { peer: from, scene });
    session?.reconcile();
  });
  channel.on("leave", (_, from) =>
    session?.dismiss(({ user, tab }) => tab === from.tab && user === from.user),
  );
}

function listenToFoundry() {
  let isDue = false;
  // Twenty combatants added together are one change.
  const reconcileSoon = () => {
    if (isDue) return;
    isDue = true;
    queueMicrotask(() => {
      isDue = false;
      session?.reconcile();
    });
  };
  Hooks.on("updateCombat", (combat, changed) => void ("round" in changed && session?.turn(combat)));
  for (const hook of RECONCILING) Hooks.on(hook, reconcileSoon);
  Hooks.on("updateCombatant", (_combatant, changed) => {
    if (["tokenId", "sceneId", "hidden"].some((key) => key in changed)) reconcileSoon();
  });
  Hooks.on("updateToken", (token, changed) => {
    if (["name", "hidden", "actorId", "actorLink"].some((key) => key in changed)) session?.describe(token);
  });
  watchSheets((token) => session?.describe(token));
  Hooks.on("deleteChatMessage", ({ id, flags }) => {
    if (session && flags.foulee?.cards) post("repost", { message: id });
  });
  Hooks.on("userConnected", (user, connected) => {
    if (!connected) session?.dismiss((peer) => peer.user.id === user.id);
    session?.tellPresence();
  });
  Hooks.on("moveToken", (token, movement, operation, user) => {
    const peers = [...(session?.viewers.values() ?? [])].map(({ peer }) => peer);
    if (session) bookIfUnreported(token, { movement, operation, user }, peers);
  });
}
