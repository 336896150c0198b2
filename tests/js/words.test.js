/** Numbers and sentences read as people write them. */

import assert from "node:assert/strict";
import test from "node:test";
import { en, fr } from "./support.js";

test("numbers, chances and times", () => {
  assert.equal(fr.metres(12.5), "12,5 m");
  assert.equal(en.number(-0), "0");
  assert.deepEqual([0, 0.001, 0.5, 0.999, 1].map(en.percent), ["0%", "< 1%", "50%", "> 99%", "100%"]);
  const times = [4.26, 59.99, 90, 3599.9, 9000].map(en.duration);
  assert.deepEqual(times, ["4.3 s", "1 min", "1 min 30 s", "1 h", "2 h 30 min"]);
});

test("a typed number is read with either decimal mark", () => {
  const typed = ["12,5", " 12.5 ", "−3", "+4", "1 200", ",5"];
  assert.deepEqual(typed.map(fr.parseNumber), [12.5, 12.5, -3, 4, 1200, 0.5]);
  for (const text of ["", "ten", "1,2,3", "1e3", "1 2", "0x10", "Infinity"]) {
    assert.equal(en.parseNumber(text), null);
  }
});

test("a value is worded by its format, or as a term", () => {
  const worded = [en.value("range", [0, 20]), en.value("share", [48, 50]), fr.value("mode", "swim")];
  assert.deepEqual(worded, ["0 to 20 m", "48 of 50", "Natation"]);
  assert.deepEqual([en.value("metres", null), en.value("mode", "burrow")], ["–", "burrow"]);
});

test("an error that has no words keeps its message", () => {
  assert.equal(en.error({ code: "new_code", message: "As the bridge said." }), "As the bridge said.");
});

test("a name is never read as a placeholder", () => {
  assert.equal(en.notice({ code: "prone", name: "{metres} $&", data: {} }), "{metres} $& tripped.");
});

test("a roll withdrawn for no distance names none", () => {
  const notice = { code: "withdrawn", name: "Ana", data: { metres: 0 } };
  assert.equal(en.notice(notice), "Ana had not rolled when the round ended.");
});

test("a summary holds the texts that its prompt names", () => {
  const prompt = { metres: 2, mode: "swim", moves: 1, difficulty: 5, says: ["moves", "short"] };
  assert.equal(en.summary(prompt), "2 m, one Move: difficulty 5; a move this short is not an action");
});

test("a result shows its bonus", () => {
  const prompt = { mode: "jump", difficulty: 15, bonus: 5 };
  assert.equal(
    en.result({ prompt, total: 10, outcome: "passed", covered: 5 }),
    "Passed (10 + 5 for the run-up against difficulty 15): covers 5 m this round.",
  );
});
