/**
 * What nobody could establish about the real Foundry. Each switch has two answers; these are the defaults.
 */
const QUIRKS = {
  optionsSurviveLegs: false,
  passedHasIntermediates: true,
  pendingHasIntermediates: false,
  pendingHasIds: false,
  preMoveHookFires: true,
  undoRevertsWholeDrag: true,
  undoDisplaces: false,
  undoNamedOutsideCombat: true,
  planKeepsId: true,
  apiMovesWhilePaused: true,
  constrainedMoveResolvesTrue: true,
  recipientsHonoured: true,
  queriesTimeOut: false,
  turnChangeFiresOnRewind: false,
  activeGmIsFirst: true,
  timersThrottled: false,
  secureContext: false,
  swimCostsDouble: false,
  unfamiliarNames: false,
  hexRoundingShows: false,
  stepsSnapElevation: false,
  oddSizesThrow: false,
  rulerLinksSteps: false,
};

/** @param {Record<string, boolean>} chosen */
export function chooseQuirks(chosen = {}) {
  const unknown = Object.keys(chosen).find((name) => !(name in QUIRKS));
  if (unknown)
    throw new Error(`There is no quirk "${unknown}". Choose from: ${Object.keys(QUIRKS).join(", ")}.`);
  return { ...QUIRKS, ...chosen };
}
