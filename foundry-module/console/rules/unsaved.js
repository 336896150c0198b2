/** A draft of the house rules stays in this browser until it is saved or discarded, by world and game. */

import { storedRecord } from "../kit/storage.js";

/** @import {App} from "../kit/app.js" */
/** @import {Draft} from "./draft.js" */

/** @type {{kept: Partial<Record<string, Draft>>, keep: (drafts: Partial<Record<string, Draft>>) => void}} */
const drafts = storedRecord("foulee.drafts");

/** @param {App} app */
const keyOf = ({ options, mirror }) => `${options.world}/${mirror.settings?.ruleset}`;

/** @type {(app: App) => Draft | undefined} */
export const draftOf = (app) => drafts.kept[keyOf(app)];

/** @type {(app: App, draft?: Draft) => void} With none, it discards the draft. */
export function keepDraft(app, draft) {
  drafts.keep({ [keyOf(app)]: draft });
  app.draw();
}
