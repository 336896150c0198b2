import assert from "node:assert/strict";
import { test } from "node:test";
import { turnsOf } from "../../foundry-module/scripts/measure/turns.js";

const SLACK = 0.75;
const path = (...pairs) => pairs.map(([x, y]) => ({ x, y }));
const sharpest = (points, heading) => Math.max(...turnsOf(points, SLACK, heading).turns);

test("a turn is the change of heading between two straight stretches", () => {
  assert.deepEqual(turnsOf(path([0, 0], [10, 0], [20, 10], [10, 20]), SLACK), {
    turns: [0, 45, 90, 0],
    heading: { x: -10, y: 10 },
  });
  assert.equal(sharpest(path([0, 0], [10, 0], [0, 0])), 180);
  assert.equal(sharpest(path([0, 0], [10, 0], [4, 0])), 180);
  assert.equal(sharpest(path([0, 0], [20, 0], [20, 1])), 90);
});

test("the grid steps of a straight line are no turns, at any slope", () => {
  for (let rise = 0; rise <= 20; rise++) {
    const steps = Array.from({ length: 21 }, (_, x) => ({ x, y: Math.round((x * rise) / 20) }));
    assert.equal(sharpest(steps), 0, `20 across and ${rise} down`);
  }
  assert.equal(sharpest(path([0, 0], [1, 0], [1, 1], [2, 1], [2, 2], [3, 2], [3, 3])), 0);
});

test("the first stretch is compared with the heading that led to it", () => {
  assert.equal(sharpest(path([5, 5], [5, 25])), 0);
  assert.equal(sharpest(path([5, 5], [5, 25]), { x: 0, y: 30 }), 0);
  assert.deepEqual(turnsOf(path([5, 5], [5, 25]), SLACK, { x: 30, y: 0 }).turns, [90, 0]);
  assert.equal(sharpest(path([5, 5], [5, 25]), { x: 0, y: -30 }), 180);
});

test("a point that comes twice, as the start does on a ruler with a history, keeps its turn", () => {
  assert.deepEqual(turnsOf(path([5, 5], [5, 5], [5, 25]), SLACK, { x: 30, y: 0 }).turns, [0, 90, 0]);
  assert.deepEqual(turnsOf(path([0, 0], [9, 0], [9, 0], [9, 9]), SLACK).turns, [0, 0, 90, 0]);
});

test("arrow keys that zigzag along a diagonal make no turn", () => {
  let [at, heading] = [{ x: 0, y: 0 }, undefined];
  for (let step = 0; step < 12; step++) {
    const next = { x: at.x + (step % 2), y: at.y + 1 - (step % 2) };
    const found = turnsOf([at, next], SLACK, heading);
    assert.deepEqual(found.turns, [0, 0]);
    [at, heading] = [next, found.heading];
  }
});

test("a move straight up or down keeps the heading", () => {
  const heading = { x: 3, y: 0 };
  assert.deepEqual(turnsOf(path([1, 1], [1, 1]), SLACK, heading), { turns: [0, 0], heading });
});
