import assert from "node:assert/strict";
import test from "node:test";
import { Mirror } from "../../foundry-module/client/mirror.js";

test("a carrier's rolls are its pilot's, whoever owns the carrier", () => {
  const mirror = new Mirror();
  const tokens = {
    Mira: { owners: ["ann"], piloted_by: null },
    Guard: { owners: [], piloted_by: null },
    Speeder: { owners: ["bob"], piloted_by: "Guard" },
    Bike: { owners: [], piloted_by: "Mira" },
  };
  mirror.apply({ tokens });
  const players = ["Mira", "Speeder", "Bike", "Nobody"].map((token) => mirror.playersOf(token));
  assert.deepEqual(players, [["ann"], [], ["ann"], []]);
});
