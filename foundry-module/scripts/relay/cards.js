/** Keeps one chat card for each prompt of a player's token. The GM's own tokens never get one. */
import { Recent } from "../foundry/recent.js";
import { words } from "../foundry/text.js";
import { cardOf } from "../cards/card.js";
import { gmIds, ownersOf, tokenOf } from "../foundry/documents.js";
import { bridge } from "./bridge.js";

/** @import { Entry, Prompt, SettledRoll } from "../../client/protocol.js" */
/** @import { Card } from "../cards/card.js" */
/** @typedef {{message: ChatMessage, card: Card}} Posted */

const blind = new Recent();
/** @type {Entry[]} Rolls as the log has them: one settled by the end of its round is nowhere else. */
let logged = [];
let work = Promise.resolve();
let isQueued = false;

/** @param {Prompt} prompt A roll stands for its round, where a later prompt may show the same total. */
const keyOf = ({ token, clock, round, mode }) => `${token} ${clock} ${round} ${mode}`;

/** @returns {Posted[]} */
const posted = () =>
  game.messages.contents.flatMap((message) => {
    const card = cardOf(message);
    return card ? [{ message, card }] : [];
  });

/** @param {Prompt} prompt */
export const isBlind = (prompt) => blind.has(keyOf(prompt));

/** Learns from the cards which rolls an earlier host kept secret. */
export function recallBlindRolls() {
  for (const { card } of posted()) if (card.blind) blind.add(keyOf(card.prompt));
}

/** @param {Prompt} prompt Resolves once its card says so, for any later host to find. */
export function makeBlind(prompt) {
  blind.add(keyOf(prompt));
  return syncCards();
}

/** @param {Entry[]} [entries] What is new in the log. */
export function syncCards(entries = []) {
  logged.push(...entries.filter(({ code }) => code === "roll"));
  if (isQueued) return work;
  isQueued = true;
  work = work.then(reconcile).catch(console.error);
  return work;
}

async function reconcile() {
  isQueued = false;
  const entries = logged;
  logged = [];
  if (bridge.status.state !== "open") return;
  const unposted = new Map([...bridge.mirror.prompts.values()].map((prompt) => [prompt.token, prompt]));
  const shown = new Set();
  const writes = [];

  for (const { message, card } of posted().reverse()) {
    const open = unposted.get(card.prompt.token);
    const roll = shown.has(card.prompt.id) ? undefined : rollOf(card, entries);
    if (roll) {
      shown.add(card.prompt.id);
      writes.push(rewrite(message, cardFor(roll.prompt, roll)));
    } else if (card.result) continue;
    else if (open?.round === card.prompt.round) {
      unposted.delete(open.token);
      writes.push(rewrite(message, cardFor(open)));
    } else writes.push(message.delete());
  }
  // A standing roll that is compared anew settles without ever having been a prompt.
  const unasked = entries.flatMap(({ token, data }) => {
    const roll = bridge.mirror.rollOf({ token: token ?? "", id: data.prompt.id });
    return roll && !shown.has(roll.id) ? [cardFor(roll.prompt, roll)] : [];
  });
  const fresh = [...unasked, ...[...unposted.values()].map((prompt) => cardFor(prompt))];
  await Promise.allSettled([...writes, ...fresh.map(create)]);
}

/** @param {Card} card */
async function create(card) {
  const token = tokenOf(card.prompt.token);
  if (!ownersOf(token).length) return;
  const speaker = { ...ChatMessage.getSpeaker({ token }), alias: card.prompt.name };
  await ChatMessage.create({ ...dataOf(card), speaker });
}

/**
 * @param {Card} card
 * @param {Entry[]} entries
 * @returns {Omit<SettledRoll, "id"> | undefined}
 */
function rollOf({ prompt }, entries) {
  const current = bridge.mirror.rollOf(prompt);
  if (current) return current;
  const data = entries.findLast(
    (entry) => entry.token === prompt.token && entry.data.prompt.id === prompt.id,
  )?.data;
  return data && { .../** @type {SettledRoll} */ (data), prompt: { ...prompt, ...data.prompt } };
}

/**
 * @param {Prompt} prompt
 * @param {Omit<SettledRoll, "id">} [roll]
 * @returns {Card}
 */
function cardFor(prompt, roll) {
  if (isBlind(prompt))
    return { prompt: { ...prompt, thrown: null }, blind: true, result: roll ? "hidden" : null };
  if (!roll) return { prompt, blind: false, result: null };
  const { total, outcome, covered, forced } = roll;
  return { prompt, blind: false, result: { total, outcome, covered, forced } };
}

/** @param {Card} card Its content is what remains readable without the module. */
function dataOf(card) {
  const { prompt, result } = card;
  const outcome = result && result !== "hidden" && words.result({ ...result, prompt });
  const lines = [`${words.rollName(prompt)}. ${words.summary(prompt)}`, ...(outcome ? [outcome] : [])];
  return {
    content: lines.map((line) => `<p>${foundry.utils.escapeHTML(line)}</p>`).join(""),
    whisper: [...ownersOf(tokenOf(prompt.token)), ...gmIds()],
    // As text, because Foundry merges an object into the old one, and expands keys that have dots.
    flags: { foulee: { card: JSON.stringify(card) } },
  };
}

/**
 * @param {ChatMessage} message
 * @param {Card} card
 */
async function rewrite(message, card) {
  const data = dataOf(card);
  const isSame = message.getFlag("foulee", "card") === data.flags.foulee.card;
  if (!isSame || `${message.whisper}` !== `${data.whisper}`) await message.update(data);
}
