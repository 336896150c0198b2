/** The members of Foundry that the module calls. `A#b` is a member of the instances of `A`. */

/** @param {string} owner @param {string} names */
const of = (owner, names) => names.split(" ").map((name) => `${owner}${name}`);

/** Without one of these, moves cannot be judged or rolled for. */
export const NEEDED = [
  ...of("CONFIG.Token.documentClass#", "move stopMovement measureMovementPath getCompleteMovementPath"),
  "CONFIG.Token.documentClass#getSnappedPosition",
  ...of("CONFIG.Actor.documentClass#", "testUserPermission getFlag setFlag"),
  ...of("CONFIG.Combat.documentClass#", "started nextRound previousRound"),
  ...of("CONFIG.", "Token.movement.actions statusEffects"),
  "CONST.GRID_TYPES.GRIDLESS",
  ...of("ChatMessage.", "create getSpeaker"),
  "Roll#evaluate",
  "foundry.utils.escapeHTML",
  ...of("game.", "socket.on socket.emit i18n.format combats messages paused user.isSelf"),
];

/** Without one of these, only its own feature is lost. */
export const WANTED = [
  ...of(
    "foundry.canvas.placeables.tokens.TokenRuler#",
    "_getWaypointLabelContext _getSegmentStyle _getGridHighlightStyle",
  ),
  "CONFIG.Token.documentClass#segmentizeRegionMovementPath",
  "CONST.REGION_MOVEMENT_SEGMENTS.MOVE",
  "CONFIG.Actor.documentClass#toggleStatusEffect",
  "CONFIG.RegionBehavior.documentClass#active",
];
