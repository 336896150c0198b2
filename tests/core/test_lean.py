"""Lean updates, filled out by the module's own code, are the whole ones."""

import json
import subprocess
from pathlib import Path
from random import Random

from foulee_bridge.core import lean
from tests import wire
from tests.bridge.evening import WEIGHTED_KINDS, invent, run, set_table
from tests.core.socketless import Engine

FILL_OUT = """
import { readFileSync } from "node:fs";
import { Tables } from "./foundry-module/client/lean.js";
import { Mirror } from "./foundry-module/client/mirror.js";

const [state, updates] = JSON.parse(readFileSync(0, "utf8"));
const [mirror, tables] = [new Mirror(), new Tables()];
mirror.load(state);
for (const lean of updates) {
  const update = tables.fillOut(lean, mirror.tokens);
  mirror.apply(update);
  console.log(JSON.stringify(update));
}
"""


def an_evening(**hello):
    """A relay's state and updates, with a player watching and a store that fails at times."""
    engine, rng = Engine(), Random(3)
    gm = engine.join()
    set_table(gm)
    relay = engine.join("foundry", watch=True, relay=True, **hello)
    relay.ok("view", tab="t", viewer={"user": "u", "name": "U", "gm": False})
    for _ in range(200):
        kind = rng.choice(WEIGHTED_KINDS)
        fields = invent(kind, gm.ok("state"), rng) | ({"owners": ["u"]} if kind == "token" else {})
        engine.store.is_full = rng.random() < 0.05
        gm.call(kind, **fields)
        gm.take()
    return relay.welcome, [frame for frame in relay.take() if frame.get("type") == "update"]


def test_the_module_makes_lean_updates_whole_again(monkeypatch):
    monkeypatch.setattr(lean, "_MOST_TABLES", 30)
    (_, whole), (state, thin) = an_evening(), an_evening(lean=True)
    node = subprocess.run(
        ["node", "--input-type=module", "--eval", FILL_OUT],
        input=json.dumps([state, thin]),
        cwd=Path(__file__).parents[2],
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    assert [json.loads(line) for line in node.stdout.splitlines()] == whole
    assert any("band_ids" in (update["views"].get("t") or {}) for update in thin)
    for update in thin:
        wire.check_update(update)


def test_a_round_of_ten_tokens_is_under_ten_kilobytes():
    foundry = Engine().join("foundry", watch=True, lean=True)
    tokens = tuple(f"Scene.Qw7Ty21BnVc9xLkJ.Token.{number:016d}" for number in range(10))
    set_table(foundry, tokens)
    for token in tokens:
        foundry.ok("roll", prompt=foundry.ok("move", **run(20, token))["prompt"]["id"], total=14)
    foundry.take()
    foundry.ok("round", clock="chase", round=2)
    assert len(json.dumps(foundry.take(), separators=(",", ":"))) < 10_000
