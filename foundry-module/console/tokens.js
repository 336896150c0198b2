/** The table of tokens. Its columns follow the fields that the ruleset sends. */

import { el } from "../client/dom.js";
import { folded } from "../client/words.js";
import { chip, opener } from "./controls.js";
import { lazy } from "./patch.js";
import { tokenEditor } from "./token-editor.js";

/** @import {Child} from "../client/dom.js" */
/** @import {Token} from "../client/protocol.js" */
/** @import {Desk} from "./desk.js" */

const NOTHING = "–";

/**
 * @param {Desk} desk
 * @param {Iterable<Token>} tokens
 */
export function byName({ words }, tokens) {
  const { compare } = new Intl.Collator(words.lang, { numeric: true });
  return [...tokens].sort((a, b) => compare(a.name, b.name));
}

/**
 * The modes worth a line: those that the token is moving in, or was last round.
 * @param {Desk} desk
 * @param {Token} token
 */
function activeModes(desk, token) {
  const modes = desk.mirror.catalogue?.modes ?? [];
  const current = token.drowning ? "swim" : token.mode;
  const active = modes.filter((mode) => token.covered[mode] || token.pace?.[mode] || mode === current);
  return active.length ? active : modes.slice(0, 1);
}

/**
 * @param {Desk} desk
 * @param {Token} sample
 * @returns {Record<string, (token: Token) => Child>} How to fill each column, by its name.
 */
function columnsFor(desk, sample) {
  const { words, t } = desk;
  /** @type {(line: (token: Token, mode: string) => string) => (token: Token) => Child} */
  const byMode = (line) => (token) =>
    activeModes(desk, token).map((mode) => el("div", {}, line(token, mode)));
  if ("gait" in sample) {
    return {
      gait: ({ gait }) => (gait ? words.gait(gait) : NOTHING),
      stance: ({ stance }) => (stance ? words.stance(stance) : NOTHING),
      covered: ({ covered }) => words.metres(Object.values(covered).reduce((sum, metres) => sum + metres, 0)),
      segments: ({ segments = 0, round_segments = 0 }) =>
        t("token.segments", { spent: words.number(segments), of: words.number(round_segments) }),
    };
  }
  return {
    mode: byMode((_token, mode) => words.mode(mode)),
    pace: byMode(({ pace }, mode) => words.metres(pace?.[mode] ?? 0)),
    covered: byMode(({ covered }, mode) => words.metres(covered[mode] ?? 0)),
    window: byMode(({ window }, mode) => (window?.[mode] ? words.range(window[mode]) : NOTHING)),
  };
}

/**
 * @param {Desk} desk
 * @param {Token} token
 * @param {boolean} isAwaited
 */
function stateChips({ words, t }, token, isAwaited) {
  const { run_up, fatigue, drowning, damage, breath, modifier } = token;
  return [
    isAwaited && chip(t("state.awaited"), "accent"),
    ...token.missing.map((field) => chip(t("state.missing", { field: words.sheetField(field) }), "bad")),
    token.exempt && chip(t("token.exempt")),
    token.tripped && chip(words.outcome("tripped"), "bad"),
    !!drowning && chip(words.plural("console.state.drowning", drowning), "bad"),
    !!damage && chip(t("state.damage", { damage: words.number(damage) }), "bad"),
    breath != null && chip(t("state.breath", { time: words.duration(breath) }), breath ? "accent" : "bad"),
    !!fatigue && chip(t("state.fatigue", { value: words.signed(fatigue) }), "warn"),
    !!run_up && chip(t("state.run_up", { value: words.signed(run_up) })),
    !!modifier && chip(t("state.modifier", { value: words.signed(modifier) }), "warn"),
    Object.values(token.pin ?? {}).some(Boolean) && chip(t("state.pinned")),
  ];
}

/**
 * @param {Desk} desk
 * @param {Token[]} tokens
 */
export function tokenTable(desk, tokens) {
  const { words, t } = desk;
  const sought = folded(desk.memory.get("find") ?? "");
  const found = sought ? tokens.filter(({ name }) => folded(name).includes(sought)) : tokens;
  if (!found.length)
    return el("p", { class: "fc-empty" }, t(tokens.length ? "token.not_found" : "token.none"));

  const columns = Object.entries(columnsFor(desk, found[0]));
  const awaited = new Set(Array.from(desk.mirror.prompts.values(), (prompt) => prompt.token));
  /** @param {Token} token */
  const rows = (token) => {
    const key = `token ${token.token}`;
    const isAwaited = awaited.has(token.token);
    // An open editor also shows what is being typed, so it is always rebuilt.
    const editor =
      desk.memory.has(key) &&
      el("tr", {}, el("td", { colspan: columns.length + 1 }, tokenEditor(desk, token)));
    return lazy(el("tbody", { "data-key": token.token }), [token, isAwaited, editor], () => [
      el(
        "tr",
        { class: "fc-token" },
        el(
          "th",
          { scope: "row" },
          el("div", {}, opener(desk, key, token.name), stateChips(desk, token, isAwaited)),
        ),
        columns.map(([name, fill]) => el("td", { class: `fc-column-${name}` }, fill(token))),
      ),
      editor,
    ]);
  };
  const headings = ["token", ...columns.map(([name]) => name)].map((name) =>
    el("th", { scope: "col", class: `fc-column-${name}` }, words.t(`console.column.${name}`)),
  );
  const playersFirst = byName(desk, found).sort((a, b) => +!a.owners.length - +!b.owners.length);
  return el("table", { class: "fc-tokens" }, el("thead", {}, el("tr", {}, headings)), playersFirst.map(rows));
}
