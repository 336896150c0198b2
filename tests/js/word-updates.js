/** Reads a list of updates and refusals on standard input, and writes every sentence that they give. */

import { json } from "node:stream/consumers";
import { stdin } from "node:process";
import { entrySentence } from "../../foundry-module/client/entries.js";
import { en, fr } from "./support.js";

const present = (records = {}) => Object.values(records).filter(Boolean);

const sentences = (words, { entries, prompts, notices, tokens, error }) => [
  error ? words.error(error) : [],
  present(entries).map((entry) => entrySentence(words, entry)),
  present(prompts).map((prompt) => [words.summary(prompt), words.reasons(prompt)]),
  present(notices).map((notice) => [words.notice(notice), notice.choices.map((c) => words.choice(notice, c))]),
  present(tokens).map((token) => token.conditions.map(({ code }) => words.t(`terms.state.${code}`, token))),
];

const frames = await json(stdin);
const all = [en, fr].map((words) => frames.map((frame) => sentences(words, frame)));
console.log(JSON.stringify(all.flat(Infinity)));
