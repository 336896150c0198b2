"""An error is a code with values, and the module has words for each cause."""

import json
import re
from pathlib import Path

import pytest

from tests.core.socketless import Engine

ROOT = Path(__file__).parents[2]
MOVE = {"token": "a", "clock": "c"}
LINE = {"origin": {"x": 0, "y": 0}, "waypoints": [{"x": 100, "y": 0}]}


@pytest.mark.parametrize(
    ("kind", "fields", "fault"),
    [
        ("move", {**MOVE, "legs": [{"mode": "run", "metres": -1}]}, ("metres", "at_least", 0)),
        ("move", {**MOVE, "legs": [{"mode": "run", "metres": "far"}]}, ("metres", "number")),
        ("move", {**MOVE, "legs": [{"mode": "hop", "metres": 1}]}, ("mode", "choice")),
        ("move", {**MOVE, "legs": []}, ("legs", "too_short", 1)),
        ("move", MOVE, ("legs", "missing")),
        ("prepare", {"prompt": "p", "points": 21}, ("points", "at_most", 20)),
        ("roll", {"prompt": "p", "total": 1.5}, ("total", "whole")),
        ("end", {"clock": "c", "colour": 1}, ("colour", "unexpected")),
        ("override", {"action": "dance"}, ("action", "choice")),
        ("token", {"token": "a", "sheet": {"move": 0.001}}, ("move", "at_least", 0.01)),
        ("token", {"token": "a", "sheet": {"dice": {"run": "many"}}}, ("run", "bad_dice")),
    ],
)
def test_a_bad_field_is_named_with_its_kind_of_fault_and_its_bound(kind, fields, fault):
    error = Engine().join().call(kind, **fields)["error"]
    assert error["code"] == "bad_request"
    assert error["values"] == {"why": "invalid", **dict(zip(("field", "kind", "bound"), fault, strict=False))}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (5, "line: Input should be an object."),
        ({**LINE, "steps": 5}, "line.steps: Input should be a valid array."),
        ({**LINE, "steps": [5]}, "line.steps.0: Input should be an array or an object."),
    ],
)
def test_a_value_of_the_wrong_shape_is_refused_in_the_terms_of_json(line, message):
    reply = Engine().join().call("move", **MOVE, legs=[{"mode": "run", "metres": 1}], line=line)
    assert reply["error"]["message"] == message


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_every_cause_has_its_words(lang):
    sources = (path.read_text(encoding="utf-8") for path in (ROOT / "bridge").rglob("*.py"))
    causes = {
        why for text in sources for why in re.findall(r'Refusal\((?:(?!raise).)*?why="(\w+)"', text, re.S)
    }
    files = (json.loads(path.read_bytes()) for path in (ROOT / "foundry-module/lang").glob(f"*.{lang}.json"))
    worded = {why for file in files for why in file["FOULEE"].get("terms", {}).get("why", {})}
    assert len(causes) > 5
    assert causes - worded == set()
