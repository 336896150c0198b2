import { App } from "./kit/app.js";
import { div } from "./kit/controls.js";
import { messageView, outageBanner } from "./kit/status.js";
import { waitingView } from "./waiting/waiting.js";

/** @import {Options, View} from "./kit/app.js" */

/** @type {View} */
const panelView = (app) => [outageBanner(app), waitingView(app), div("fc-foot fc-quiet", messageView(app))];

/** @type {(element: HTMLElement, options: Options) => App} Shows only what waits for the GM. */
export const mountPanel = (element, options) => new App(element, options, panelView);
