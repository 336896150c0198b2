import assert from "node:assert/strict";
import test from "node:test";
import { settingsOf } from "../../foundry-module/console/rules/draft.js";
import { en } from "./support.js";

const columns = [
  { name: "degrees", kind: "integer", optional: true, min: 1, max: 180 },
  { name: "difficulty", kind: "integer", optional: false, min: 0, max: 1000 },
];
const read = (rows) => settingsOf(en, [{ name: "d6_turns", columns }], { d6_turns: rows, trip_margin: 5 });

test("typed cells become numbers, and the rest of a draft is left as it is", () => {
  const rows = [
    { degrees: 15, difficulty: " 1,000 " },
    { degrees: "", difficulty: 9 },
  ];
  const d6_turns = [
    { degrees: 15, difficulty: 1000 },
    { degrees: null, difficulty: 9 },
  ];
  assert.deepEqual(read(rows), { d6_turns, trip_margin: 5 });
  assert.deepEqual(read(null), { d6_turns: null, trip_margin: 5 });
});

test("a cell that cannot be read is named by its row and column", () => {
  const rows = (difficulty) => [
    { degrees: 15, difficulty: 5 },
    { degrees: 45, difficulty },
  ];
  assert.throws(() => read(rows("")), /row 2: Difficulty” needs a whole number/);
  assert.throws(() => read(rows("-1")), /row 2: Difficulty” goes from 0 to 1,000/);
});
