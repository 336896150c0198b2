"""Whatever the core can send has words, in both languages."""

import json
import re
import subprocess
from pathlib import Path
from random import Random

import pytest

from foulee_bridge.table.games.registry import GAMES
from tests.bridge import evening
from tests.core.socketless import Engine

ROOT = Path(__file__).parents[2]
LANG = ROOT / "foundry-module/lang"
AREAS = sorted({path.name.split(".")[0] for path in LANG.glob("*.json")})


def texts(name, language):
    def flatten(tree, path):
        for key, value in tree.items():
            yield from flatten(value, f"{path}{key}.") if isinstance(value, dict) else [(path + key, value)]

    return dict(flatten(json.loads((LANG / f"{name}.{language}.json").read_text(encoding="utf-8")), ""))


def worded(frames):
    """Every sentence that these frames give rise to: the English ones, then the French."""
    script = ROOT / "tests/js/word-updates.js"
    done = subprocess.run(
        ["node", script], input=json.dumps(frames).encode(), capture_output=True, check=False
    )
    assert done.stderr.decode() == ""
    return json.loads(done.stdout)


@pytest.mark.parametrize("name", AREAS)
def test_english_and_french_have_the_same_keys_and_placeholders(name):
    english, french = (
        {key: set(re.findall(r"{[\w:]+}", text)) for key, text in texts(name, language).items()}
        for language in ("en", "fr")
    )
    assert english == french


@pytest.mark.parametrize("ruleset", GAMES)
def test_every_setting_has_a_name_a_line_of_help_and_named_choices(ruleset):
    client = Engine().join()
    client.ok("configure", settings={"ruleset": ruleset})
    wanted = {
        f"FOULEE.console.setting.{setting['name']}.{part}"
        for setting in client.ok("state")["catalogue"]["settings"]
        for part in ("name", "help", *setting.get("choices", ()))
    }
    assert wanted - {key for name in AREAS for key in texts(name, "en")} == set()


def test_all_that_a_random_evening_brings_is_worded_in_both_languages():
    client = Engine().join(watch=True)
    evening.set_table(client)
    rng = Random(5)
    for _ in range(900):
        kind = rng.choice(evening.WEIGHTED_KINDS)
        client.call(kind, **evening.invent(kind, client.ok("state"), rng))
    sentences = set(worded([push for push in client.take() if push.get("type") == "update"]))
    assert len(sentences) > 500
    unworded = re.compile(r"undefined|null|NaN|FOULEE|[{_–]|^[a-z]+$|^$|\(\)|  ")
    assert [sentence for sentence in sentences if unworded.search(sentence)] == []


def test_what_a_gm_mistypes_in_the_console_is_refused_in_plain_french():
    client = Engine().join()
    evening.set_table(client)
    held = client.ok("move", **evening.run(15))["prompt"]["id"]
    errors = [
        client.call("override", action="set_pace", token="ana", mode="run", metres=-4),
        client.call("override", action="set_distance", prompt=held, metres=-4),
        client.call("override", action="start_breath", token="ana", total=-1),
        client.call("what_if", inputs={"metres": -4}),
        client.call("what_if", inputs={"move": -4}),
        client.call("what_if", inputs={"dice": "trois"}),
        client.call("what_if", inputs={"metres": 1e12}),
        client.call(
            "what_if", settings={"ruleset": "rinkanou"}, inputs={"souplesse": 60, "metres": 5, "total": 0}
        ),
    ]
    assert [" ".join(text.split()) for text in worded(errors)[len(errors) :]] == [
        "Distance : il faut au moins 0.",
        "Distance : il faut au moins 0.",
        "Total : il faut au moins 1.",
        "Distance : il faut au moins 0.",
        "Déplacement : il faut au moins 0.",
        "Course : il faut un code de dés, comme 3D+2.",
        "Distance : pas plus de 1 000 000 000.",
        "Un d100 donne un total de 1 à 100. Tapez 00 pour 100.",
    ]
