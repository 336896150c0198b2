/** Keeps one chat card for each prompt of a player's token. The GM's own tokens never get one. */
import { Recent } from "../recent.js";
import { words } from "../text.js";
import { cardOf } from "../ui/card.js";
import { gmIds, ownersOf, tokenOf } from "../world.js";
import { bridge } from "./bridge.js";

/** @import { Entry, Prompt, SettledRoll } from "../../client/protocol.js" */
/** @import { Card } from "../ui/card.js" */
/** @typedef {{message: ChatMessage, card: Card}} Posted */

const blind = new Recent();
/** @type {Entry[]} Rolls as the log has them: one settled by the end of its round is nowhere else. */
let logged = [];
let work = Promise.resolve();
let isQueued = false;

/** @param {Pick<Prompt, "id" | "token">} prompt */
const keyOf = ({ id, token }) => `${token}/${id}`;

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
  const prompts = [...bridge.mirror.prompts.values()].filter(({ token }) => ownersOf(tokenOf(token)).length);
  const unposted = new Map(prompts.map((prompt) => [prompt.token, prompt]));
  const settled = new Set();
  const writes = [];

  for (const { message, card } of posted().reverse()) {
    const key = keyOf(card.prompt);
    const open = unposted.get(card.prompt.token);
    const roll = settled.has(key) ? undefined : rollOf(card, entries);
    if (roll && (card.result || open?.id !== card.prompt.id)) {
      settled.add(key);
      writes.push(rewrite(message, cardFor(roll.prompt, roll)));
    } else if (card.result) continue;
    else if (open?.round === card.prompt.round) {
      unposted.delete(open.token);
      writes.push(rewrite(message, cardFor(open)));
    } else writes.push(message.delete());
  }
  for (const prompt of unposted.values()) {
    const speaker = { ...ChatMessage.getSpeaker({ token: tokenOf(prompt.token) }), alias: prompt.name };
    writes.push(ChatMessage.create({ ...dataOf(cardFor(prompt)), speaker }));
  }
  await Promise.allSettled(writes);
}

/**
 * @param {Card} card
 * @param {Entry[]} entries
 * @returns {Omit<SettledRoll, "id"> | undefined}
 */
function rollOf({ prompt }, entries) {
  const current = bridge.mirror.tokens.get(prompt.token)?.rolls.find((roll) => roll.prompt.id === prompt.id);
  if (current) return current.prompt.round === prompt.round ? current : undefined;
  const data = entries.findLast((entry) => entry.token === prompt.token && entry.data.prompt.id === prompt.id)?.data;
  return data && { ...(/** @type {SettledRoll} */ (data)), prompt: { ...prompt, ...data.prompt } };
}

/**
 * @param {Prompt} prompt
 * @param {Omit<SettledRoll, "id">} [roll]
 * @returns {Card}
 */
function cardFor(prompt, roll) {
  if (isBlind(prompt)) return { prompt: { ...prompt, thrown: null }, blind: true, result: roll ? "hidden" : null };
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
