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

test("French elides before a name that begins with a vowel", () => {
  const waits = (names) => fr.t("console.waiting.for", { names }).replace("En attente ", "");
  const names = ["Anna", "Éloi", "Ysolde", "Yoda", "Han", "8", ""];
  assert.deepEqual(names.map(waits), ["d’Anna", "d’Éloi", "d’Ysolde", "de Yoda", "de Han", "de 8", "de "]);
});

test("a typed number is read with either decimal mark", () => {
  const typed = ["12,5", " 12.5 ", "−3", "+4", "1 200", ",5"];
  assert.deepEqual(typed.map(fr.parseNumber), [12.5, 12.5, -3, 4, 1200, 0.5]);
  for (const text of ["", "ten", "1,2,3", "1e3", "1 2", "0x10", "Infinity"]) {
    assert.equal(en.parseNumber(text), null);
  }
});

test("thousands are read as they were meant", () => {
  const thousands = ["1,000", "12,500", "1,234,567", "1,200.5", "1.200,5", "1 000", "1\u202f000,5", "1’000"];
  assert.deepEqual(thousands.map(en.parseNumber), [1000, 12500, 1234567, 1200.5, 1200.5, 1000, 1000.5, 1000]);
  assert.deepEqual(["0,125", "2.125", "1000,125"].map(en.parseNumber), [0.125, 2.125, 1000.125]);
  assert.deepEqual(["2,125", "1.000.000", "-1 500"].map(fr.parseNumber), [2.125, 1e6, -1500]);
  for (const text of ["1,00,000", "1,000,5", "1.000.5", "1 000 5"]) assert.equal(en.parseNumber(text), null);
});

test("a number that could be read in two ways is refused for that reason", () => {
  assert.throws(() => en.readNumber("1.000", { label: "Pace" }), /“1.000” can be read in two ways/);
  for (const text of ["1,000", "1.000", "2.500"]) {
    assert.equal(fr.parseNumber(text), null);
    assert.throws(() => fr.readNumber(text, { label: "Cadence" }), /peut se lire de deux façons/);
  }
});

test("a number that is not the one wanted is refused in plain words", () => {
  const refusal = (words, typed, wanted) => {
    try {
      return words.readNumber(typed, { label: "X", ...wanted });
    } catch (error) {
      return error.message.replace(/\s/g, " ");
    }
  };
  assert.equal(refusal(en, "fast"), "“X” needs a number.");
  assert.equal(refusal(en, "1.5", { kind: "integer" }), "“X” needs a whole number.");
  assert.equal(refusal(fr, "-4", { min: 0 }), "« X » doit valoir au moins 0.");
  assert.equal(refusal(fr, "101", { min: 1, max: 100 }), "« X » va de 1 à 100.");
});

test("00 on real dice is 100", () => {
  const totals = ["00", " 00 ", "0", "07"].map((typed) =>
    en.readNumber(typed, { label: "X", isTotal: true }),
  );
  assert.deepEqual(totals, [100, 100, 0, 7]);
  assert.equal(en.readNumber("00", { label: "Modifier" }), 0);
});

test("a roll changed to a ruling shows no total that nobody rolled", () => {
  const roll = { prompt: { difficulty: 10 }, total: 10, outcome: "passed", covered: 25, forced: "amend" };
  const sentence = "Passed (the GM’s ruling, at difficulty 10): covers 25 m this round.";
  assert.equal(en.result({ ...roll, ruling: "pass" }), sentence);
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

test("a withdrawn roll gives its true reason", () => {
  const notice = (why) => ({ code: "withdrawn", name: "Ana", label: "Ana (2)", data: { metres: 9, why } });
  assert.equal(en.notice(notice("round")), "Ana (2) had not rolled for 9 m when the round ended.");
  assert.equal(en.notice(notice("moved")), `Ana (2)’s roll is withdrawn: ${en.t("terms.withdrawn.moved")}.`);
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
