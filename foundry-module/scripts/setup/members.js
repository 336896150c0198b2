/** Each member of Foundry that the module calls. `A#b` is a member of the instances of `A`. */

/** @param {string} owner @param {string} names */
const of = (owner, names) => names.split(" ").map((name) => `${owner}${name}`);

export const MEMBERS = [
  ...of("CONFIG.Token.documentClass#", "move measureMovementPath getCompleteMovementPath"),
  ...of("CONFIG.Token.documentClass#", "segmentizeRegionMovementPath getFlag setFlag"),
  ...of("CONFIG.Token.rulerClass#", "_getWaypointLabelContext _getSegmentStyle _getGridHighlightStyle"),
  "CONFIG.Token.movement.actions",
  "CONST.REGION_MOVEMENT_SEGMENTS.MOVE",
  ...of("game.socket.", "on emit"),
];
