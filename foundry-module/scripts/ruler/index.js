/** Adds difficulty and colour bands to whichever token ruler the game system has configured. */

import { labelAt, markAt } from "./drag.js";
import { TONES } from "./marks.js";

/** @import {RulerWaypoint} from "./drag.js" */
/** @import {Mark} from "./marks.js" */
/** @typedef {typeof foundry.canvas.placeables.tokens.TokenRuler} RulerClass */

/** Foundry's labels scale with the map, from some 24 px. Ours always have this share of that size. */
const LABEL_SCALE = 0.6;

let warned = false;

/**
 * Our lines follow the unit, which every label template shows as text, so a system keeps its own template.
 * @param {foundry.canvas.placeables.tokens.TokenRuler.WaypointContext} context
 * @param {Mark} mark
 * @param {boolean} isLast
 */
function annotate(context, { lines, tone }, isLast) {
  const holder = context.cost ?? context;
  holder.units = [holder.units ?? "", ...lines().slice(0, isLast ? undefined : 1)].join("\n");
  context.cssClass = `${context.cssClass ?? ""} foulee-ruler foulee-${tone ?? "travel"}`;
  context.uiScale = LABEL_SCALE / (canvas.stage?.scale.x ?? 1);
}

/**
 * Call in `setup`, once the system has set its own class.
 * @param {(token: TokenDocument) => boolean} isChecked Whether this user's drag of it would be judged.
 */
export function installRuler(isChecked) {
  const Configured = /** @type {RulerClass | null} */ (CONFIG.Token.rulerClass);
  if (!Configured) return;

  CONFIG.Token.rulerClass = class FouleeRuler extends Configured {
    /**
     * A fault of ours leaves Foundry's ruler as it was, and is logged once, not at every frame.
     * @template T
     * @param {RulerWaypoint} point
     * @param {(mark: Mark) => T} use
     */
    #withMark(point, use) {
      try {
        const mark = markAt(this.token.document, point, isChecked);
        return mark && use(mark);
      } catch (error) {
        if (!warned) console.warn("Foulée could not annotate the ruler.", error);
        warned = true;
      }
    }

    /**
     * @override
     * @param {RulerWaypoint} point
     * @param {foundry.canvas.placeables.tokens.TokenRuler.State} state
     */
    _getWaypointLabelContext(point, state) {
      const context = super._getWaypointLabelContext(point, state);
      if (!context) return context;
      const isSpokenFor = this.#withMark(point, (mark) => {
        const label = labelAt(this.token.document, point, mark, isChecked);
        if (label) annotate(context, label, point.next?.unreachable ?? true);
        return !label;
      });
      return isSpokenFor ? undefined : context;
    }

    /** @override @param {RulerWaypoint} point */
    _getSegmentStyle(point) {
      const style = super._getSegmentStyle(point);
      const look = this.#withMark(point, ({ tone }) => tone && TONES[tone]);
      return look ? { ...style, color: look.color, width: style.width * look.width } : style;
    }

    /** @override @param {RulerWaypoint} point @param {foundry.grid.BaseGrid.Offset3D} offset */
    _getGridHighlightStyle(point, offset) {
      const style = super._getGridHighlightStyle(point, offset);
      const look = this.#withMark(point, ({ tone }) => tone && TONES[tone]);
      if (!look) return style;
      return { ...style, color: look.color, alpha: Math.min(1, (style.alpha ?? 0.5) * look.alpha) };
    }
  };
}
