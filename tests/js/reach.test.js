import assert from "node:assert/strict";
import { test } from "node:test";
import { causesOf } from "../../foundry-module/scripts/settings/reach.js";

const away = { state: "waiting", code: "offline", address: "ws://127.0.0.1:30310/ws" };
const chrome = (version) => `Mozilla/5.0 Chrome/${version}.0.0.0 Safari/537.36`;
const causes = (page, agent, probed = null) => causesOf(away, probed, new URL(page), agent);

test("from Chrome 147, a plain-http world on another machine is told that the browser forbids it", () => {
  assert.deepEqual(causes("http://table.example:30000", chrome(147)), ["forbidden"]);
  assert.deepEqual(causes("http://table.example:30000", chrome(146)), ["notRunning", "plainHttp"]);
  assert.deepEqual(causes("http://table.example:30000", "Firefox/154.0"), ["notRunning", "plainHttp"]);
});

test("the browser is not blamed where it lets the page through", () => {
  assert.deepEqual(causes("http://localhost:30000", chrome(150)), ["notRunning"]);
  assert.deepEqual(causes("http://192.168.1.4", chrome(150), { answers: true }), ["answers"]);
  assert.ok(!causes("https://table.example", chrome(150)).includes("forbidden"));
});
