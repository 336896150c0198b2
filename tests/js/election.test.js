import assert from "node:assert/strict";
import { test } from "node:test";
import { answerTo } from "../../foundry-module/engine/election.js";

/** What each of two tabs does on hearing the other. */
function meet(first, second) {
  const [a, b] = [{ stage: first, tab: "a" }, { stage: second, tab: "b" }];
  return [answerTo(a, b), answerTo(b, a)];
}

test("the tab that is further on keeps the engine, whatever its name", () => {
  for (const [ahead, behind] of [["running", "starting"], ["running", "asking"], ["starting", "asking"]]) {
    assert.deepEqual(meet(ahead, behind), ["object", "yield"]);
    assert.deepEqual(meet(behind, ahead), ["yield", "object"]);
  }
});

test("of two that are as far on, exactly one yields", () => {
  for (const stage of ["starting", "running"]) assert.deepEqual(meet(stage, stage), ["object", "yield"]);
});

test("a tab that only asks, or has stopped, displaces nobody, and a tab ignores its own word", () => {
  assert.deepEqual(meet("asking", "asking"), [null, null]);
  assert.deepEqual(meet("running", "stopped"), [null, null]);
  assert.deepEqual(meet("running", "nonsense"), [null, null]);
  assert.equal(answerTo({ stage: "running", tab: "a" }, { stage: "starting", tab: "a" }), null);
});
