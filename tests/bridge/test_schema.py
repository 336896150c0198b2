"""The JSON Schema of requests. `python -m tests.bridge.test_schema` writes it anew."""

import json
from pathlib import Path
from random import Random

from jsonschema import Draft202012Validator

from foulee_bridge.core import request_schema
from tests.bridge.evening import play, run

COMMITTED = Path(__file__).parents[2] / "docs" / "protocol.schema.json"


def test_the_committed_schema_is_current():
    assert json.loads(COMMITTED.read_bytes()) == request_schema(), "run `python -m tests.bridge.test_schema`"


def test_the_schema_takes_what_the_bridge_takes_and_refuses_a_bad_request(gm):
    Draft202012Validator.check_schema(request_schema())
    validator = Draft202012Validator(request_schema())
    for request, _ in play(gm, Random(4), 100):
        validator.validate(request)
    validator.validate({"id": "1", "type": "hello", "protocol": 1, "role": "console"})
    assert not validator.is_valid({"id": "1", "type": "move", **run(-1)})
    assert not validator.is_valid({"id": "1", "type": "dance"})


if __name__ == "__main__":
    COMMITTED.write_bytes(json.dumps(request_schema(), indent=1, ensure_ascii=False).encode() + b"\n")
