"""Holds what the core really sends to the protocol's schema. A field that no type declares is a fault."""

import json
from functools import cache

from jsonschema import Draft202012Validator

from scripts.protocol import schema

_passed = set()


@cache
def _definitions():
    return {
        name: {"additionalProperties": False, **shape} if "properties" in shape else shape
        for name, shape in schema()["$defs"].items()
    }


@cache
def _validator(pointer):
    return Draft202012Validator({"$defs": _definitions(), "$ref": f"#/$defs/{pointer}"})


def _outline(value):
    if isinstance(value, dict):
        return tuple(
            (k, v if k in ("kind", "type", "code") and isinstance(v, str) else _outline(v))
            for k, v in value.items()
        )
    return frozenset(map(_outline, value)) if isinstance(value, list) else type(value)


def check(pointer, value):
    """Validating is slow, so each outline of fields and types is validated once."""
    value = json.loads(json.dumps(value))
    if (key := (pointer, _outline(value))) not in _passed:
        _validator(pointer).validate(value)
        _passed.add(key)


def check_result(kind, result):
    check(f"Results/properties/{kind}" if kind in _definitions()["Results"]["properties"] else "Done", result)


def check_reply(kind, reply):
    check("Reply", reply)
    if reply["ok"]:
        check_result(kind, reply["result"])
