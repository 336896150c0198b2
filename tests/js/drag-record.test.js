import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { begin, drags, dragsOf, step } from "../../foundry-module/scripts/drags/record.js";

const [mira, guard] = [{ uuid: "mira" }, { uuid: "guard" }];
const drop = (id, token = mira) => begin({ id, token, origin: { x: 0, y: 0, elevation: 0 } });

function statesAfter(...events) {
  const drag = drop("a");
  return events.map((event) => (step(drag, event), drag.state));
}

beforeEach(() => drags.clear());

test("a held drag is asked about, and travels once for each leg that a roll grants", () => {
  assert.equal(drop("a").state, "held");
  const states = statesAfter("answer", "leave", "arrive", "leave", "stop");
  assert.deepEqual(states, ["asked", "travelling", "done", "travelling", "stopped"]);
});

test("an answer that its own order has overtaken changes nothing", () => {
  const states = statesAfter("leave", "answer", "arrive", "refuse");
  assert.deepEqual(states, ["travelling", "travelling", "done", "done"]);
});

test("a refused drag is stopped, and one that has not left cannot arrive", () => {
  assert.deepEqual(statesAfter("arrive", "refuse", "arrive"), ["held", "stopped", "stopped"]);
});

test("a token's drags are listed in the order in which they last moved", () => {
  const [first] = [drop("a"), drop("b"), drop("c", guard)];
  step(first, "leave");
  assert.deepEqual(
    dragsOf(mira).map(({ id }) => id),
    ["b", "a"],
  );
});

test("a long evening forgets its oldest drags", () => {
  for (let count = 0; count < 2500; count++) drop(`${count}`);
  assert.deepEqual([drags.size, drags.has("499"), drags.has("500")], [2000, false, true]);
});
