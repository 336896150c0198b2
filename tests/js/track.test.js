import assert from "node:assert/strict";
import { test } from "node:test";
import { layOut, linesOf } from "../../foundry-module/client/track.js";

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

test("a token that is out hides neither a pursuer nor its gap", () => {
  const [, captor, guard] = layOut([quarry(0), { ...pursuer(30), out: true }, pursuer(32)]);
  assert.ok(guard.leads);
  assert.ok(captor.at - guard.at > 0.05);
});

test("labels keep apart on a short line", () => {
  const labels = (pixels) => layOut([quarry(0), pursuer(10), pursuer(13)], pixels).filter(({ leads }) => leads);
  assert.deepEqual([labels(500).length, labels(200).length], [3, 2]);
});

test("a party has a line for each part that keeps together, in a steady order", () => {
  const hero = (uuid, x) => ({ uuid, x, quarry: true, after: null });
  const guard = (uuid, after) => ({ uuid, quarry: false, after });
  const lines = (...runners) =>
    linesOf(runners, (a, b) => Math.abs(a.x - b.x) <= 5).map((line) => line.map(({ uuid }) => uuid).join(""));
  const guards = [guard("1", "C"), guard("2", "A"), guard("3", null)];
  assert.deepEqual(lines(hero("A", 5), hero("B", 10), hero("C", 0), ...guards), ["ABC12"]);
  assert.deepEqual(lines(hero("A", 30), hero("B", 28), hero("C", 0), ...guards), ["AB2", "C1"]);
  assert.deepEqual(lines(hero("C", 60), hero("B", 28), hero("A", 30), ...guards), ["BA2", "C1"]);
  assert.deepEqual(lines(hero("A", 0), hero("B", 30), hero("C", 60), guard("1", "B")), ["B1", "AC"]);
});
