"""Holds what the core really sends to the protocol's schema. A field that no type declares is a fault."""

import json
from functools import cache
from pathlib import Path

from jsonschema_rs import Draft202012Validator
from pydantic_core import from_json, to_json

#: `test_schema.py` checks that it is current.
SCHEMA = Path(__file__).parents[1] / "docs/protocol.schema.json"


def as_sent(value):
    """As a client reads it. A number that is not finite is a fault."""
    return from_json(to_json(value), allow_inf_nan=False)


@cache
def _definitions():
    return {
        name: {"additionalProperties": False, **shape} if "properties" in shape else shape
        for name, shape in json.loads(SCHEMA.read_bytes())["$defs"].items()
    }


@cache
def _validator(pointer):
    return Draft202012Validator({"$defs": _definitions(), "$ref": f"#/$defs/{pointer}"})


def check(pointer, value):
    """Gives the value as a client reads it."""
    _validator(pointer).validate(sent := as_sent(value))
    return sent


def check_result(kind, result):
    check(f"Results/properties/{kind}" if kind in _definitions()["Results"]["properties"] else "Done", result)


def check_reply(kind, reply):
    check("Reply", reply)
    if reply["ok"]:
        check_result(kind, reply["result"])
