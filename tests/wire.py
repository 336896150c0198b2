"""Holds what the core really sends to the protocol's schema. A field that no type declares is a fault."""

import json
from functools import cache

from jsonschema import Draft202012Validator

from scripts.protocol import schema

_TAGS = ("kind", "type", "code")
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
    """Its fields and their types. Keys that are ids count as one."""
    if isinstance(value, dict):
        return frozenset(
            (k if k.isidentifier() else "", v if k in _TAGS and isinstance(v, str) else _outline(v))
            for k, v in value.items()
        )
    return frozenset(map(_outline, value)) if isinstance(value, list | tuple) else type(value)


def check(pointer, value):
    """Validating is slow, so each outline is validated once."""
    if (key := (pointer, _outline(value))) not in _passed:
        _validator(pointer).validate(json.loads(json.dumps(value)))
        _passed.add(key)


def check_update(update):
    """Part by part, since parts come again far more often than whole updates do."""
    for name, part in update.items():
        check("UpdatePush", {"type": update["type"], name: part})


def check_result(kind, result):
    check(f"Results/properties/{kind}" if kind in _definitions()["Results"]["properties"] else "Done", result)


def check_reply(kind, reply):
    check("Reply", reply)
    if reply["ok"]:
        check_result(kind, reply["result"])
