"""The generated schema and JavaScript types, against what the bridge really takes and sends."""

import json
from random import Random

import pytest
from jsonschema_rs import Draft202012Validator, ValidationError, meta

from scripts.protocol import files
from tests import wire
from tests.bridge.evening import play, run


def test_the_generated_files_are_current():
    for path, text in files().items():
        is_current = path.read_text(encoding="utf-8") == text
        assert is_current, f"{path.name} is stale: run `python -m scripts.protocol`"


def test_the_schema_takes_what_the_bridge_takes_and_refuses_a_bad_request(gm):
    published = json.loads(wire.SCHEMA.read_bytes())
    meta.validate(published)
    validator = Draft202012Validator(published)
    for request, _ in play(gm, Random(4), 100):
        validator.validate(request)
    validator.validate({"id": "1", "type": "hello", "protocol": 1, "role": "console"})
    assert not validator.is_valid({"id": "1", "type": "move", **run(-1)})
    assert not validator.is_valid({"id": "1", "type": "dance"})
    assert not validator.is_valid({"type": "heartbeat"})


def test_replies_and_pushes_are_as_the_schema_describes_them(bridge, gm):
    published = json.loads(wire.SCHEMA.read_bytes())
    assert published["$defs"].keys() >= {"Verdict", "Prompt", "Token", "Notice", "Goal"}
    foundry = bridge.join(role="foundry", watch=True)
    wire.check_result("hello", foundry.welcome)
    wire.check_reply("hello", bridge.join().hello(world=None))
    for ruleset in ("d6", "rinkanou"):
        gm.ok("configure", settings={"ruleset": ruleset})
        for request, reply in play(gm, Random(ruleset), 120):
            wire.check_reply(request["type"], reply)
        imagined = {"sheet": {"move": 10, "souplesse": 12}, "legs": run(20)["legs"], "total": 9}
        for kind, fields in {
            "state": {},
            "log": {},
            "chart": {"clock": "chase"},
            "what_if": imagined,
        }.items():
            wire.check_reply(kind, gm.call(kind, **fields))
    pushes = foundry.take_pushes()
    assert {push["type"] for push in pushes} >= {"update", "prompt", "presence"}
    for push in pushes:
        wire.check("Push", push)


@pytest.mark.parametrize("result", [{}, {"undone": "1"}, {"undone": 1, "more": 2}])
def test_a_result_that_departs_from_its_type_is_caught(result):
    with pytest.raises(ValidationError):
        wire.check_result("undo", result)
