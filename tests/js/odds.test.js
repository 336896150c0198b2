import assert from "node:assert/strict";
import test from "node:test";
import { oddsTone } from "../../foundry-module/client/odds.js";

test("odds change colour at 40% and at 75%", () => {
  const tones = [0, 0.39, 0.4, 0.74, 0.75, 1].map(oddsTone);
  assert.deepEqual(tones, ["unlikely", "unlikely", "chancy", "chancy", "likely", "likely"]);
});
