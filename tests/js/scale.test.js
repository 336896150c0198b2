import assert from "node:assert/strict";
import { test } from "node:test";
import { metresPerUnit } from "../../foundry-module/scripts/terrain/scale.js";

const UNITS = [
  [1, ["m", "M", " m. ", "meters", "mètres", "Metres", "MÈTRE"]],
  [0.3048, ["ft", "ft.", "feet", "Foot", "pieds", "'"]],
  [1000, ["km", "Kilomètres", "kms"]],
  [0.9144, ["yds", "yards"]],
  [1609.344, ["mi", "miles"]],
  [null, ["cases", "", "ms", "squares", "constructor"]],
];

test("units are understood as people write them, and never guessed", () => {
  for (const [metres, names] of UNITS)
    for (const units of names) assert.equal(metresPerUnit({ grid: { units }, getFlag() {} }), metres, units);
});
