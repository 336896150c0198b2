import assert from "node:assert/strict";
import { test } from "node:test";
import { layOut } from "../../foundry-module/client/track.js";

const quarry = (behind) => ({ behind, quarry: true });
const pursuer = (behind) => ({ behind, quarry: false });
const places = (...runners) => layOut(runners).map(({ at }) => Math.round(at * 100));

test("the line runs from the last token to the leader, to scale", () => {
  assert.deepEqual(places(quarry(0), pursuer(25), pursuer(100)), [100, 75, 0]);
});

test("a close chase looks close", () => {
  assert.deepEqual(places(quarry(0), pursuer(4)), [100, 80]);
});

test("a leader that is out of sight leaves no mark on the scale", () => {
  assert.deepEqual(places(quarry(70), pursuer(110)), places(quarry(0), pursuer(40)));
});

test("a crowd is one pile under one label, and never hides its quarry or leaves the line", () => {
  const laid = layOut([quarry(0), ...Array.from({ length: 30 }, () => pursuer(0)), quarry(50), pursuer(50)]);
  assert.equal(laid.filter(({ leads }) => leads).length, 4);
  assert.ok(laid[0].at - laid[1].at > 0.05);
  assert.ok(laid.every(({ at }) => at >= 0 && at <= 1));
});
