"""What holds for every game and kind of mover."""

import json
import re
import subprocess
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest

from foulee_bridge.table import Refusal
from foulee_bridge.table.games.referee import SentLeg
from foulee_bridge.table.games.registry import GAMES
from foulee_bridge.table.state.world import referee_of
from foulee_rules import d6
from tests.table.playing import Table, expect, start

MOVERS = [(name, kind) for name, game in GAMES.items() for kind in game.referees]
SHEET = {"move": 10, "fly": 10, "souplesse": 60, "dice": dict.fromkeys((*d6.MODES, "drive"), "3D")}


@pytest.mark.parametrize(("ruleset", "kind"), MOVERS)
def test_what_ifs_form_asks_a_question_as_it_starts(ruleset, kind):
    initial = {each["name"]: each["initial"] for each in GAMES[ruleset].what_if}
    inputs = initial | ({"kind": kind} if "kind" in initial else {})
    answer = Table().send("what_if", settings={"ruleset": ruleset}, inputs=inputs)
    expect(answer, verdict={"status": "roll"}, token={"kind": kind}, leg={"metres": 25})
    assert len(answer["token"]["lines"][0]) == len(answer["catalogue"]["columns"])


@pytest.mark.parametrize(("ruleset", "kind"), [each for each in MOVERS if each[0] != "rinkanou"])
def test_the_spread_of_a_leg_is_what_each_total_grants(ruleset, kind):
    table, pool = start({**SHEET, "kind": kind}, ruleset=ruleset, pace=20), d6.Pool(3)
    referee = referee_of(table.world.settings, table.world.tokens["a"])
    [leg] = referee.legs([SentLeg(mode="run", metres=35, terrain=5)])
    needed, found = table.move(("run", 35, 5))["prompt"]["difficulty"], {}
    for total in range(3, needed + 1):
        granted = table.roll(total)["granted"]
        chance = pool.chance(total) - (pool.chance(total + 1) if total < needed else 0)
        found[granted] = found.get(granted, Fraction(0)) + chance
        table.undo(forget_roll=True)
        table.move(("run", 35, 5))
    assert {metres: chance for chance, metres in referee.spread(leg)} == found
    assert referee.steps(leg.mode, 5)[-1] == 40


def unworded(updates):
    """The sentences, in either language, that these updates leave with a hole or a bare code."""
    script = Path(__file__).parents[1] / "js/word-updates.js"
    worded = subprocess.run(
        ["node", script], input=json.dumps(updates).encode(), capture_output=True, check=True
    )
    hole = re.compile(r"undefined|null|NaN|FOULEE|[{_–]|^[a-z]+( [+−]?\d+)?$|^$|\(\)|  |^A: \w+$")
    return {sentence for sentence in json.loads(worded.stdout) if hole.search(sentence)}


def invent(table, rng):
    leg = {
        "mode": rng.choice(d6.MODES),
        "metres": rng.choice([0, 3, 8, 15, 30]),
        "terrain": rng.choice([0, 5, 15, 15]),
        "turn": rng.choice([0, 0, 50, 180]),
        "stunts": rng.choice([[], [], ["brake"], ["ram"]]),
        **rng.choice([{}, {}, {"height": 6}, {"across": 0, "rise": -4}]),
    }
    notice = rng.choice([None, *table.notices.values()])
    choices = [
        lambda: table.move(leg, *rng.sample([4, ("swim", 2, 10), ("run", 6, 10)], rng.randrange(3))),
        lambda: table.prompt and table.roll(rng.randint(1, 25)),
        lambda: table.round(max(1, table.token["round"] + rng.choice([1, 1, 1, -1]))),
        lambda: table.send(
            "declare", token="a", **rng.choice([{"actions": 1}, {"stunts": ["land"]}, {"stunts": []}])
        ),
        lambda: (
            notice
            and table.answer(notice["code"], rng.choice(table.notices[notice["code"]]["choices"]), total=7)
        ),
        lambda: table.undo(forget_roll=rng.random() < 0.5),
        lambda: table.overrule(rng.choice([*table.token["offers"], "restart"])),
        lambda: (
            table.token["rolls"]
            and table.overrule("amend", roll=table.token["rolls"][0]["id"], to=rng.randint(1, 25))
        ),
        lambda: table.send("token", token="a", sheet={**SHEET, "kind": rng.choice(["creature", "vehicle"])}),
    ]
    return rng.choices(choices, [10, 10, 5, 2, 4, 2, 1, 1, 0.3])[0]


@pytest.mark.parametrize(("ruleset", "kind"), MOVERS)
def test_random_play_adds_up_and_is_worded(ruleset, kind, monkeypatch):
    """The `Table` itself checks the replay and the mirror after every request."""
    rng = Random(f"{ruleset} {kind}")
    table = start({**SHEET, "kind": kind}, ruleset=ruleset, terrain_rule="reached", flying_stunts=True)
    updates, follow = [], table._follow
    monkeypatch.setattr(table, "_follow", lambda update: (updates.append(update), follow(update)))
    for _ in range(120):
        with suppress(Refusal):
            invent(table, rng)()
        if prompt := table.prompt:
            assert sum(reason["value"] for reason in prompt["reasons"]) == prompt[prompt["goal"]]
        assert all(0 < metres < 200 for metres in table.token["covered"].values())
    assert sum(entry["code"] == "roll" for entry in table.entries) > 2
    assert unworded(updates) == set()
