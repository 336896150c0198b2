import assert from "node:assert/strict";
import test from "node:test";
import { importWorld } from "../../foundry-module/client/transfer.js";

// A few of the module's files make an element as they load.
globalThis.document = { createElement: () => ({ setAttribute() {}, append() {} }) };
const { engine } = await import("../../foundry-module/scripts/relay/engine.js");
const { forward } = await import("../../foundry-module/scripts/relay/forward.js");

test("the relay waits for an import as long as the console that sent it", async ({ mock }) => {
  const passedOn = mock.method(engine, "request", async () => ({ changes: 3 }));
  const peer = { user: { id: "gm", name: "GM", isGM: true }, tab: "other" };
  const request = mock.fn((type, fields) => forward(peer, { id: "1", type, fields }));
  assert.equal(await importWorld({ request }, new Blob(["é"])), 3);
  const [sent, passed] = [request, passedOn].map((each) => each.mock.calls[0].arguments);
  assert.equal(passed[1].data, "w6k=");
  assert.deepEqual([sent[2].deadline, passed[2].deadline], [300_000, 300_000]);
});
