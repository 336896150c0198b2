/** Adds difficulty and colour bands to whichever token ruler the game system has configured. */

import { createMarks } from "./drag.js";
import { TONES } from "./marks.js";

/** @import {RulerWaypoint} from "./drag.js" */
/** @import {Mark} from "./marks.js" */
/** @typedef {typeof foundry.canvas.placeables.tokens.TokenRuler} RulerClass */

let warned = false;

/**
 * A fault of ours leaves Foundry's ruler as it was, and is logged once, not at every frame.
 * @param {() => void} change
 */
function harmlessly(change) {
  try {
    change();
  } catch (error) {
    if (!warned) console.warn("Foulée could not annotate the ruler.", error);
    warned = true;
  }
}

/**
 * Our lines follow the unit, which every label template shows as text, so a system keeps its own template.
 * @param {foundry.canvas.placeables.tokens.TokenRuler.WaypointContext} context
 * @param {Mark} mark
 * @param {boolean} isLast
 */
function annotate(context, mark, isLast) {
  const text = mark
    .lines()
    .slice(0, isLast ? undefined : 1)
    .join("\n");
  const holder = context.cost ?? context;
  holder.units = `${holder.units ?? ""}\n${text}`;
  context.cssClass = `${context.cssClass ?? ""} foulee-ruler foulee-${mark.tone ?? "travel"}`;
}

/**
 * Call in `setup`, once the system has set its own class.
 * @param {import("../services.js").Services} services
 */
export function installRuler(services) {
  const Configured = /** @type {RulerClass | null} */ (CONFIG.Token.rulerClass);
  if (!Configured) return;

  const markAt = createMarks(services);

  /** @param {TokenDocument} token @param {RulerWaypoint} point @param {(mark: Mark) => void} use */
  const withMark = (token, point, use) =>
    harmlessly(() => {
      const mark = markAt(token, point);
      if (mark) use(mark);
    });

  CONFIG.Token.rulerClass = class FouleeRuler extends Configured {
    /**
     * @override
     * @param {RulerWaypoint} point
     * @param {foundry.canvas.placeables.tokens.TokenRuler.State} state
     */
    _getWaypointLabelContext(point, state) {
      const context = super._getWaypointLabelContext(point, state);
      const isLast = !point.next || point.next.unreachable;
      if (context) withMark(this.token.document, point, (mark) => annotate(context, mark, isLast));
      return context;
    }

    /** @override @param {RulerWaypoint} point */
    _getSegmentStyle(point) {
      let style = super._getSegmentStyle(point);
      withMark(this.token.document, point, ({ tone }) => {
        if (tone) style = { ...style, color: TONES[tone].color, width: style.width * TONES[tone].width };
      });
      return style;
    }

    /** @override @param {RulerWaypoint} point @param {foundry.grid.BaseGrid.Offset3D} offset */
    _getGridHighlightStyle(point, offset) {
      let style = super._getGridHighlightStyle(point, offset);
      withMark(this.token.document, point, ({ tone }) => {
        if (!tone) return;
        style = {
          ...style,
          color: TONES[tone].color,
          alpha: Math.min(1, (style.alpha ?? 0.5) * TONES[tone].alpha),
        };
      });
      return style;
    }
  };
}
