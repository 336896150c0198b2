/** Throws a prompt's dice with Foundry's own. The bridge has every throw before anyone sees it. */
import { BridgeError } from "../../engine/connection.js";
import { handfulFor, shareOf } from "../../client/handful.js";
import { link } from "../link/link.js";
import { pointsOf } from "../sheets/index.js";
import { say, words } from "../foundry/text.js";
import { gmIds, ownersOf, tokenOf } from "../foundry/documents.js";

/** @import { Dice, DiceTerm, Faces, Prompt } from "../../client/protocol.js" */
/** @typedef {"public" | "gm" | "blind" | "self"} Privacy */

/** @type {Record<string, Privacy>} v13's roll modes, then v14's message modes. */
const PRIVACY = {
  publicroll: "public",
  gmroll: "gm",
  blindroll: "blind",
  selfroll: "self",
  public: "public",
  ic: "public",
  gm: "gm",
  blind: "blind",
  self: "self",
};
/** @type {DiceTerm} */
const POINT_DIE = { role: "points", count: 1, sides: 6, explode: true };

/** A mode that another module added is taken to be private. */
function privacy() {
  const isV13 = game.release.generation < 14;
  const mode = isV13 ? game.settings.get("core", "rollMode") : game.settings.get("core", "messageMode");
  return PRIVACY[mode] ?? "gm";
}

/**
 * Throws dice unseen.
 * @param {Pick<Dice, "terms" | "add"> | null} dice
 */
export async function cast(dice) {
  const { terms = [], add = 0 } = dice ?? {};
  const formula = terms
    .map(({ count, sides, explode }) => `${count}d${sides}${explode ? "x" : ""}`)
    .join(" + ");
  const pips = add ? ` ${add < 0 ? "-" : "+"} ${Math.abs(add)}` : "";
  const roll = formula ? await new Roll(formula + pips).evaluate({ allowInteractive: false }) : null;
  const byTerm = roll?.dice.map(({ results }) => results.map(({ result }) => result)) ?? [];
  /** @type {Faces} */
  const faces = Object.fromEntries(terms.map(({ role }, index) => [role, byTerm[index]]));
  return { roll, faces };
}

/** @param {Roll | null} roll Shows it on this screen alone, if Dice So Nice is there. */
export function showHere(roll) {
  if (roll) game.dice3d?.showForRoll(roll, game.user, false);
}

/**
 * @param {Prompt[]} prompts
 * @param {{shared?: boolean}} [options] With `shared`, one throw serves them all.
 */
export async function throwDice(prompts, { shared = false } = {}) {
  const throws = shared && prompts.length > 1 ? await throwOnce(prompts) : prompts.map(throwFor);
  const failure = (await Promise.allSettled(throws)).find((outcome) => outcome.status === "rejected");
  if (failure) throw failure.reason;
}

/** @param {Prompt} prompt Points that the sheet does not show are the player's to count. */
export function canBoost(prompt) {
  const token = tokenOf(prompt.token);
  return prompt.spends.includes("points") && token !== null && pointsOf(token).character !== 0;
}

/** @param {Prompt} prompt Adds a Character Point's die to its held throw. */
export async function boost(prompt) {
  if (!canBoost(prompt)) throw new BridgeError("no_points");
  const { roll, faces } = await cast({ terms: [POINT_DIE], add: 0 });
  await link.request("boost", { prompt: prompt.id, faces: faces.points });
  await show(prompt, roll, say("card.boosted"));
}

/** A GM's private roll is as secret from the token's player as that player's own blind one. */
const isSecret = () => (game.user.isGM ? privacy() !== "public" : privacy() === "blind");

/** @param {Prompt} prompt */
async function throwFor(prompt) {
  if (isSecret() && !game.user.isGM) return link.request("throw_blind", { prompt: prompt.id });
  const { roll, faces } = await cast(prompt.dice);
  await link.request("throw", {
    prompt: prompt.id,
    faces,
    hold: canBoost(prompt) && !game.user.isGM,
    blind: isSecret(),
  });
  return show(prompt, roll, caption(prompt, roll));
}

/**
 * Foundry adds up every die, and the bridge may have counted fewer.
 * @param {Prompt} prompt Just thrown for.
 * @param {Roll | null} roll
 */
function caption(prompt, roll) {
  const thrown = (link.mirror.prompts.get(prompt.id) ?? link.mirror.rollOf(prompt)?.prompt)?.thrown;
  const asked = `${words.rollName(prompt)}, ${words.goal(prompt)}`;
  if (!thrown || thrown.total === roll?.total) return asked;
  return say("card.counted", { asked, total: words.number(thrown.total), why: words.wildOne(thrown) ?? "" });
}

/** @param {Prompt[]} prompts */
async function throwOnce(prompts) {
  const { roll, faces } = await cast({ terms: handfulFor(prompts), add: 0 });
  const throws = prompts.map((prompt) =>
    link.request("throw", {
      prompt: prompt.id,
      faces: shareOf(prompt, faces),
      shared: true,
      blind: isSecret(),
    }),
  );
  await Promise.allSettled(throws);
  showHere(roll);
  return throws;
}

/**
 * Every browser receives every chat message, however private, so a secret throw makes none.
 * @param {Prompt} prompt
 * @param {Roll | null} roll
 * @param {string} flavor
 */
async function show(prompt, roll, flavor) {
  const token = tokenOf(prompt.token);
  if (!roll || !token || token.hidden || !ownersOf(token).length || isSecret()) {
    showHere(roll);
    return;
  }
  const whisper = { public: [], gm: gmIds(), blind: gmIds(), self: [game.user.id] }[privacy()];
  const speaker = ChatMessage.getSpeaker({ token });
  await ChatMessage.create({ rolls: [roll], speaker, flavor: foundry.utils.escapeHTML(flavor), whisper });
}
