import { api, fireHooks } from "./api.js";
import { registerGround } from "./ground/index.js";
import { offerToHost } from "./host/index.js";
import { channel } from "./link/channel.js";
import { link } from "./link/link.js";
import { backlog, openBacklog } from "./play/backlog.js";
import { watchDrags } from "./play/drags.js";
import { watchOutages } from "./play/explain.js";
import { watchJourneys } from "./play/journeys.js";
import { registerMemory } from "./play/memory.js";
import { registerInvertKey, rememberPolicy } from "./play/policy.js";
import { awaitOrders } from "./play/travel.js";
import { installRuler } from "./ruler/index.js";
import { services } from "./services.js";
import { registerSetup } from "./setup/index.js";
import { registerSheets } from "./sheets/index.js";
import { loadWords } from "./text.js";
import { drawCards } from "./ui/card.js";
import { popUpChat } from "./ui/chat.js";
import { addControls } from "./ui/controls.js";
import { addPinButton } from "./ui/pins.js";
import { popUpPanel } from "./ui/windows.js";

Hooks.once("init", () => {
  registerMemory();
  registerInvertKey();
  registerSetup(services);
  registerSheets(services);
  registerGround(services);
  drawCards();
  addControls();
  addPinButton();
  Object.assign(game.modules.get("foulee"), { api });
});

Hooks.once("i18nInit", loadWords);

Hooks.once("setup", () => installRuler(services));

Hooks.once("ready", () => {
  channel.open();
  openBacklog();
  rememberPolicy();
  watchJourneys();
  watchDrags();
  watchOutages();
  awaitOrders();
  fireHooks();
  link.open(backlog);
  if (game.user.isGM) {
    popUpPanel();
    offerToHost();
  } else popUpChat();
});
