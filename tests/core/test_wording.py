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
    updates = json.dumps([push for push in client.take() if push.get("type") == "update"])
    worded = subprocess.run(
        ["node", ROOT / "tests/js/word-updates.js"], input=updates.encode(), capture_output=True, check=False
    )
    assert worded.stderr.decode() == ""
    sentences = set(json.loads(worded.stdout))
    assert len(sentences) > 500
    unworded = re.compile(r"undefined|null|NaN|FOULEE|[{_–]|^[a-z]+$|^$|\(\)|  ")
    assert [sentence for sentence in sentences if unworded.search(sentence)] == []
